// Finds the panel of a reduction within lanes, which keeps one result in each lane.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The panel is the input that varies along the lane loop and that the most rows share: a matmul's B, or a convolution's
// filter. A strip is the columns of the panel that one register tile reads.

!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the `panel` record, which describes the op as if it were a matmul whose columns are the loop %column.
  transform.named_sequence @baton_find_panel(
      %nest: !record {transform.readonly}, %column: !int {transform.readonly}) -> !record {
    %panel = transform.baton.record
        column = %column,
        other_loops = "[l for l in %nest->parallel if l != column]",
        varying_inputs = "@baton_inputs_varying(%nest, column)",
        exists = "len(varying_inputs) > 0",
        input = "exists ? varying_inputs[argmax([@reuse(%nest, i, other_loops) for i in varying_inputs])] : 0",
        stride = "abs(%nest->stride[input])",
        // How many rows use each element of the panel.
        reuse = "@reuse(%nest, input, other_loops)",
        // The loop over the rows of a register tile, if there is one.
        row = "@pick_row(%nest, @baton_loops_reusing(%nest, input, other_loops), other_loops)",
        // The parallel loops along which the panel changes, such as a batch.
        batch_loops = "[l for l in other_loops if stride[l] != 0 and l not in row]",
        // The reduction loop with the largest stride through the panel. It is the one that is blocked.
        depth_loop = "%nest->reductions[argmax(stride[%nest->reductions])]",
        column_bytes = "exists * @baton_terms(%nest) * max(@baton_bytes(%nest, 1), 1)",
        bytes = "column_bytes * %nest->sizes[column]",
        repays_packing = "@baton_repays_packing(%nest, reuse, bytes)",
        // A far panel is too large for its share of L2, and is not reused enough for packing to pay.
        is_far = "bytes > @baton_panel_bytes_in_l2(%nest) and not repays_packing"
    transform.yield %panel : !record
  }

  // Whether a panel of this many bytes is reused by enough rows for packing to pay.
  transform.baton.function @baton_repays_packing(nest, reuse, bytes) =
      "let vector_bits = nest->lanes * max(nest->element_bits, @baton_narrowest_lane_bits),"
      "    weight = vector_bits < @baton_widest_vector_bits ? @baton_short_vector_reuse_factor : 1,"
      "    needed = bytes > @baton_panel_bytes_in_l3(nest) ? @baton_reuse_that_repays_packing_from_memory"
      "                                                    : @baton_reuse_that_repays_packing"
      "in reuse * weight >= needed"

  // The number of iterations of `loops` that use each element of `input`.
  transform.baton.function private @reuse(nest, input, loops) =
      "product(nest->sizes[@baton_loops_reusing(nest, input, loops)])"

  // The loop that supplies the register tile's rows: the innermost that is long enough, or else the longest. Loops that
  // reuse the panel are preferred.
  transform.baton.function private @pick_row(nest, reusing, others) =
      "let candidates = reverse(len(reusing) > 0 ? reusing : others)"
      "in len(candidates) == 0 ? [] : candidates[argmax(min(nest->sizes[candidates], @baton_enough_rows))]"
}
