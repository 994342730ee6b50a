// The tile of an elementwise op, a broadcast, a transpose or a copy.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the tile for an elementwise op: its `lane_loop`, its `sizes` and loop `order`, and the operands to prefetch
  // (`next_rows`, `next_columns`).
  transform.named_sequence @baton_choose_elementwise_tile(
      %op: !op {transform.readonly}, %nest: !record {transform.readonly}) -> !record {
    %walk = transform.baton.record
        written = "%nest->stride[-1]",
        long_loops = "[l for l in %nest->loops if %nest->max_extents[l] != 1]",
        // The lanes run along the rows of the result.
        lane_loop = "len(long_loops) == 0 ? 0 : long_loops[argmin(written[long_loops])]",
        // A transposed operand is accessed in square blocks. This is the loop along which it is contiguous.
        across = "[l for i in [%nest->inputs, %nest->outputs]"
                 "   if %nest->stride[i, lane_loop] > @baton_longest_shuffled_stride"
                 "   for l in long_loops if %nest->stride[i, l] == 1][:1]",
        transposes = "len(across) > 0"
    %vectors = transform.baton.choose "width" for %op
        means "the vectors in one step of an elementwise op or a packing copy"
        from "%walk->transposes ? @baton_transposing_vectors_options : @baton_elementwise_vectors_options"
        default "%walk->transposes ? 1 : @baton_elementwise_vectors"

    // A stage of a chain works on a block of rows, and can prefetch the next block meanwhile.
    %is_stage = transform.baton.call @reads_slice(%op)
    %has_next = transform.baton.eval "%is_stage and len(%nest->loops) > 1"
    %next = transform.baton.choose "fetch" for %op
        means "what that op or copy prefetches: 1 result rows, 2 input rows, 3 both, 4 input columns"
        from "%has_next ? [0, 1, 2, 3, 4] : 0" default "%has_next and len(%nest->inputs) > 1 ? 2 : 0"

    %tile = transform.baton.record
        lane_loop = "%walk->lane_loop",
        sizes = "{%nest->loops: 1, %walk->across: %nest->lanes, lane_loop: %vectors * %nest->lanes}",
        // The loops are nested in the order of the result's dimensions.
        order = "[l for stride in reverse(sort(unique(%walk->written))) for l in where(%walk->written == stride)]",
        block = "max(%nest->max_extents, 0)",
        row = "%nest->loops[-2:-1]",
        next_rows = "[%next in [1, 3] ? %nest->outputs[0] : [], %next in [2, 3] ? 0 : []]",
        next_columns = "%next == 4 ? 0 : []"
    transform.yield %tile : !record
  }

  // Whether %op's first operand is a slice.
  transform.named_sequence private @reads_slice(%op: !op) -> !int {
    %passed = transform.baton.filter %op if {
    ^bb0(%candidate: !op):
      %operand = transform.get_operand %candidate[0] : (!op) -> !transform.any_value
      %producer = transform.get_defining_op %operand : (!transform.any_value) -> !op
      transform.match.operation_name %producer ["tensor.extract_slice"] : !op
    }
    %count = transform.baton.query count of %passed
    transform.yield %count : !int
  }
}
