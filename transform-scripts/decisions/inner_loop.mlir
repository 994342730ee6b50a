// Unrolling and prefetching in a register tile's reduction.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the `inner` record for the microkernel: the reduction `loop` and its `unroll` factor, the panel's prefetch
  // distance (`columns_ahead`), and the other operands to prefetch (`next_rows`).
  transform.named_sequence @baton_choose_inner_loop(%op: !op {transform.readonly}, %nest: !record {transform.readonly},
      %panel: !record {transform.readonly}, %tile: !record {transform.readonly},
      %cache: !record {transform.readonly}) -> !record {
    %extent = transform.baton.eval "%nest->sizes[%nest->reductions[-1]]"
    %unroll = transform.baton.choose "unroll" for %op means "the steps of the innermost reduction in one trip"
        from "[@baton_unroll_options, min(%extent, @baton_unrolled_depthwise_window)]"
        default "%extent <= @widest_unrolled_window(%panel, %tile) ? %extent : 1"
    %strips_ahead = transform.baton.choose "prefetch" for %op means "how many strips ahead the panel is prefetched"
        from "%panel->bytes > %nest->l1 and not %cache->packs ? @baton_strips_ahead_options : 0"
        default "@baton_strips_ahead(%panel, %tile, %cache)"
    %next = transform.baton.choose "stream" for %op
        means "what is prefetched of the next rows: 1 results, 2 other inputs, 3 both"
        from "cases(len(%panel->row) == 0: 0, len(%panel->varying_inputs) > 1: [0, 1, 2, 3], else: [0, 1])"
        default 0
    %inner = transform.baton.record
        loop = "%nest->reductions[-1]",
        unroll = %unroll,
        columns_ahead = "%strips_ahead * %tile->columns",
        // The operands whose rows for the next tile are prefetched.
        next_rows = "[%next in [1, 3] ? %nest->outputs[0] : [],"
                    " [i for i in %panel->varying_inputs if %next in [2, 3] and i != %panel->input]]"
    transform.yield %inner : !record
  }

  // How many strips ahead to prefetch the panel, or 0. Only a panel that is read in place from beyond L2 is prefetched.
  transform.baton.function @baton_strips_ahead(panel, tile, cache) =
      "cases(not panel->is_far or cache->packs: 0,"
      "      panel->reuse <= @baton_very_few_rows or cache->strip->takes_one_pass: 0,"
      "      cache->strip->is_thin: @baton_thin_strips_ahead,"
      "      panel->reuse <= tile->rows: @baton_one_tile_strips_ahead,"
      "      else: 1)"

  // The largest extent at which the innermost reduction loop is fully unrolled by default.
  transform.baton.function private @widest_unrolled_window(panel, tile) =
      "cases(len(panel->varying_inputs) > 1: tile->vectors == 1 ? @baton_unrolled_depthwise_window : 0,"
      "      panel->reuse > 1: @baton_unrolled_window,"
      "      else: 0)"
}
