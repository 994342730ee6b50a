// Reductions whose lanes hold terms of one result: row sums, dot products.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Vectorizes %op along its reduction loop %lane. %sizes are its extents, with
  // a guess for each dynamic one.
  transform.named_sequence @baton_reduce_across_lanes(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %lane: !int {transform.readonly},
      %lanes: !int {transform.readonly}) {
    %extents, %kinds, %strides, %inputs, %registers =
        transform.baton.query extents, iterators, strides, inputs, registers of %op
    // Several results at once share their last steps, and any input that does
    // not move with them. The two innermost such loops span the tile.
    %long = transform.baton.eval "where((1 - %kinds) * (%sizes > 1))"
    %sharing = transform.baton.eval "let n = len(%sizes) in"
        "[l for l in %long if any([%strides[i * n + l] == 0 and %strides[i * n + %lane] != 0"
        "                          for i in range(%inputs)])]"
    %spanning = transform.baton.eval
        "len(%sharing) > 0 ? %sharing[max(0, len(%sharing) - 2):] : %long[max(0, len(%long) - 1):]"
    // Long rows that share nothing are best read one after the other.
    %vectors = transform.baton.eval "ceildiv(%sizes[%lane], %lanes)"
    %rows = transform.baton.choose "results" for %op
        from "len(%spanning) > 0 ? min([1, 2, 4, 8, 16], %sizes[%spanning[-1]]) : 1"
        default "len(%spanning) == 0 ? 1 : min(%sizes[%spanning[-1]], len(%spanning) > 1 ? 4 :"
                "%vectors == 1 ? max(%registers / 2, 1) : %extents[%lane] == dynamic or %vectors < 16 ? 4 :"
                "len(%sharing) > 0 ? max(%registers / 4, 1) : 1)"
    %columns = transform.baton.eval
        "len(%spanning) > 1 ? clamp((%registers - 4) / (%rows + 1), 1, %sizes[%spanning[0]]) : 1"
    // Enough independent sums to hide the latency of one.
    %partials = transform.baton.choose "partials" for %op from "[1, 2, 4, 8]"
        default "pow2floor(clamp(8 / (%rows * %columns), 1, max(1, %vectors / 6)))"

    // A strided input that several rows share is transposed once.
    %strided = transform.baton.eval
        "let n = len(%sizes) in [i for i in range(%inputs) if abs(%strides[i * n + %lane]) > 1 and"
        "                        any((1 - %kinds) * (%sizes > 1) * (%strides[i * n:i * n + n] == 0))][:1]"
    %pack = transform.baton.eval "len(%strided)"
    %batches = transform.baton.tile %op
        sizes "[not %kinds[l] and l not in %spanning for l in range(len(%sizes))]" fuse
    %ready = transform.include @baton_pack_if failures(propagate) (%batches, %pack, %strided, %lane)
        : (!op, !int, !int, !int) -> !op
    %tiles = transform.baton.tile %ready
        sizes "replace(1 - %kinds, %spanning, [%columns, %rows][2 - len(%spanning):])" fuse
    transform.baton.vectorize %tiles along %lane lanes %lanes
        unroll "%partials * (range(len(%sizes)) == %lane)" fuse
    transform.yield
  }
}
