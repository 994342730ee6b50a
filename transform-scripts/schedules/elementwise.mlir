// The schedule for elementwise ops, broadcasts, transposes and copies.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Tiles and vectorizes each of %ops along the rows of its result. An op with no vector form is left alone.
  transform.named_sequence @baton_schedule_elementwise(%ops: !op {transform.readonly}) {
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      %vector_loops = transform.baton.get_vector_loops %op
      %extents = transform.baton.query extents of %op
      transform.baton.if "len(%vector_loops) > 0" {
        %flat = transform.baton.merge_loops %op
        transform.baton.call @schedule(%flat)
      } else if "len(%extents) == 0" {
        // A single element needs no loops, but may still have no vector form.
        transform.sequence %op : !op failures(suppress) {
        ^bb0(%scalar: !op):
          transform.baton.vectorize %scalar along "[]"
        }
      }
    }
    transform.yield
  }

  transform.named_sequence private @schedule(%op: !op) {
    %nest = transform.baton.call @baton_describe(%op)
    %tile = transform.baton.call @baton_choose_elementwise_tile(%op, %nest)
    %counts = transform.baton.call @baton_thread_counts(%op, "%nest->loops")

    %shares = transform.baton.tile %op sizes %counts counts parallel
    %tiles = transform.baton.tile %shares sizes "%tile->sizes" order "%tile->order"
    transform.foreach %tiles : !op {
    ^bb0(%one: !op):
      // A ragged edge of dynamic height is computed one row at a time, which takes less code.
      %extents = transform.baton.query extents of %one
      %pieces = transform.baton.tile %one sizes "{where(%extents == dynamic): 1, %tile->lane_loop: 0}"
      transform.baton.vectorize %pieces along "%tile->lane_loop" lanes "%nest->lanes"
          prefetch operand "%tile->next_rows" ahead "{%tile->row: %tile->block[%tile->row]}"
          prefetch operand "%tile->next_columns" ahead "{%tile->lane_loop: %tile->block[%tile->lane_loop]}"
    }
    transform.yield
  }
}
