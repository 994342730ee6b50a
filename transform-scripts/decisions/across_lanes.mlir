// Chooses the tile of a reduction across lanes, where the lanes hold partial sums of one result.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the tile for a reduction across lanes along %loop: its `sizes`, the `partial_sums` for each result, the
  // `batch_loops` outside it, and the `transposed_input`, if any, to copy first.
  transform.named_sequence @baton_choose_sum_tile(%op: !op {transform.readonly},
      %nest: !record {transform.readonly}, %loop: !int {transform.readonly}) -> !record {
    %sum = transform.baton.record
        vectors = "ceildiv(%nest->sizes[%loop], %nest->lanes)",
        long_loops = "[l for l in %nest->parallel if %nest->sizes[l] > 1]",
        // The loops along which neighbouring results read the same elements of an input.
        sharing_loops = "[l for l in long_loops if any(%nest->stride[@baton_inputs_varying(%nest, %loop), l] == 0)]",
        // The tile spans the two innermost sharing loops. If there are none, it spans the innermost long loop.
        tile_loops = "len(sharing_loops) > 0 ? sharing_loops[-2:] : long_loops[-1:]",
        extent = "product(%nest->sizes[tile_loops[-1:]])"
    %results = transform.baton.choose "results" for %op means "the results that are summed at once, along one loop"
        from "min(@baton_results_at_once_options, %sum->extent)"
        default "min(@results_at_once(%nest, %loop, %sum), %sum->extent)"
    // That many results make a group. A tile of two loops has several groups, and each takes a register for every
    // result's sums, and one for its own input.
    %groups = transform.baton.eval "len(%sum->tile_loops) < 2 ? 1 :"
        "clamp((%nest->registers - @baton_spare_registers) / (%results + 1), 1, %nest->sizes[%sum->tile_loops[0]])"
    %partials = transform.baton.choose "partials" for %op means "the vectors of partial sums for each result"
        from "@baton_partial_sums_options"
        default "pow2floor(clamp(@baton_independent_sums / (%results * %groups),"
                "                1, max(1, %sum->vectors / @baton_vectors_per_partial_sum)))"
    %tile = transform.baton.record
        batch_loops = "[l for l in %nest->parallel if l not in %sum->tile_loops]",
        sizes = "{%nest->parallel: 1, %sum->tile_loops[:-1]: %groups, %sum->tile_loops[-1:]: %results}",
        partial_sums = %partials,
        // A strided input that several results share is transposed once.
        transposed_input = "[i for i in %nest->inputs if abs(%nest->stride[i, %loop]) > 1"
                           "    and len(@baton_loops_reusing(%nest, i, %sum->long_loops)) > 0][:1]"
    transform.yield %tile : !record
  }

  // The default number of results to compute together along the tile's innermost loop.
  transform.baton.function private @results_at_once(nest, loop, sum) =
      "cases(len(sum->tile_loops) > 1: @baton_results_at_once,"
      "      sum->vectors == 1: @baton_one_vector_rows(nest),"
      "      nest->extents[loop] == dynamic or sum->vectors < @baton_long_row_vectors: @baton_results_at_once,"
      "      len(sum->sharing_loops) > 0: @baton_long_sharing_rows(nest),"
      "      else: 1)"
}
