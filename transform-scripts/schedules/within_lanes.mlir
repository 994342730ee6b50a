// The schedule for reductions within lanes, such as matmuls, convolutions and pooling.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Vectorizes %op along its parallel loop %column. %sizes are its extents, with a guess for each dynamic one.
  transform.named_sequence @baton_reduce_within_lanes(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %column: !int {transform.readonly}, %lanes: !int {transform.readonly}) {
    %described = transform.baton.call @baton_describe(%op)
    %nest = transform.baton.record %described with sizes = %sizes, lanes = %lanes
    %panel = transform.baton.call @baton_find_panel(%nest, %column)
    %tile = transform.baton.call @baton_choose_register_tile(%op, %nest, %panel)
    %cache = transform.baton.call @baton_choose_blocking(%op, %nest, %panel, %tile)
    %inner = transform.baton.call @baton_choose_inner_loop(%op, %nest, %panel, %tile, %cache)

    // The loops, from the outermost in.
    %batches = transform.baton.tile %op sizes "{%panel->batch_loops: 1}" fuse
    %blocks = transform.baton.tile %batches sizes "{%panel->depth_loop: %cache->depth}"
    %transposed = transform.baton.call
        @baton_pack_if(%blocks, "%cache->transposes", "%cache->transposed_input", "%panel->depth_loop") -> !op
    %strips = transform.baton.tile %transposed sizes "{%column: %cache->columns}" fuse
    %packed = transform.baton.call @baton_pack_if(%strips, "%cache->packs", "%panel->input", %column) -> !op
    %tiles = transform.baton.tile %packed
        sizes "{%nest->parallel: 1, %panel->row: %tile->rows, %column: %tile->columns}"
        order "[[l for l in %panel->other_loops if l not in %panel->row], %panel->row, %column]" fuse

    transform.foreach %tiles : !op {
    ^bb0(%one: !op):
      %pieces = transform.baton.call @cut_edge(%one, %nest, %panel, %tile) -> !op
      transform.baton.vectorize %pieces along %column lanes %lanes unroll "{%inner->loop: %inner->unroll}"
          prefetch operand "%panel->input" ahead "{%column: %inner->columns_ahead}"
          prefetch operand "%inner->next_rows" ahead "{%panel->row: %tile->rows}" fuse
    }
    transform.yield
  }

  // Splits a ragged tile of dynamic size as @baton_choose_edge plans. A tile of static size is returned unchanged.
  transform.named_sequence private @cut_edge(%op: !op, %nest: !record, %panel: !record, %tile: !record) -> !op {
    %edge = transform.baton.call @baton_choose_edge(%op, %nest, %panel, %tile)
    %pieces = transform.baton.if "%edge->stays_whole" -> !op {
      %low, %high = transform.baton.specialize %op loop "%panel->row" at_most "%edge->half_height"
      %both = transform.merge_handles %low, %high : !op
      transform.yield %both : !op
    } else {
      %steps = transform.baton.tile %op sizes "{%edge->loops: %edge->steps}" masked fuse
      transform.yield %steps : !op
    }
    transform.yield %pieces : !op
  }
}
