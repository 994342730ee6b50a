// The schedule for contractions, convolutions, pooling and plain reductions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// All of them keep a tile of accumulators in registers while the reduction loops run. They differ in which loops span
// that tile, and the operands' strides decide that.

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Tiles and vectorizes each of %ops, with its initializer and epilogue. An op with no vector form is left alone.
  transform.named_sequence @baton_schedule_reductions(%ops: !op {transform.readonly}) {
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      %vector_loops = transform.baton.get_vector_loops %op
      transform.baton.if "len(%vector_loops) > 0" {
        %nest = transform.baton.call @baton_describe(%op)
        %counts = transform.baton.call @baton_thread_counts(%op, "%nest->parallel")
        %shares = transform.baton.tile %op sizes %counts counts fuse parallel
        transform.foreach %shares : !op {
        ^bb0(%share: !op):
          %versions = transform.baton.call @make_versions(%share) -> !op
          transform.foreach %versions : !op {
          ^bb0(%version: !op):
            transform.baton.call @schedule_version(%version)
          }
        }
      }
    }
    transform.yield
  }

  // Branches at run time on a dynamic extent, where that pays.
  transform.named_sequence private @make_versions(%op: !op) -> !op {
    %nest = transform.baton.call @baton_describe(%op)
    %plan = transform.baton.call @baton_choose_versions(%nest)
    %versions = transform.baton.if "len(%plan->limits) == 0" -> !op {
      transform.yield %op : !op
    } else if "len(%plan->limits) == 1" {
      %small, %large = transform.baton.specialize %op loop "%plan->loop" at_most "%plan->limits"
      %both = transform.merge_handles %small, %large : !op
      transform.yield %both : !op
    } else {
      %small, %larger = transform.baton.specialize %op loop "%plan->loop" at_most "%plan->limits[0]"
      %medium, %large = transform.baton.specialize %larger loop "%plan->loop" at_most "%plan->limits[1]"
      %all = transform.merge_handles %small, %medium, %large : !op
      transform.yield %all : !op
    }
    transform.yield %versions : !op
  }

  // Splits off the last few columns if that pays, and schedules each part.
  transform.named_sequence private @schedule_version(%op: !op) {
    %nest = transform.baton.call @baton_describe(%op)
    %split = transform.baton.call @baton_choose_column_split(%op, %nest)
    %parts = transform.baton.tile %op sizes %split fuse
    transform.foreach %parts : !op {
    ^bb0(%part: !op):
      transform.baton.call @schedule_part(%part)
    }
    transform.yield
  }

  // Picks the lane loop, which decides between the two schedules for reductions.
  transform.named_sequence private @schedule_part(%op: !op) {
    %nest = transform.baton.call @baton_describe(%op)
    %loop = transform.baton.call @baton_choose_lane_loop(%op, %nest)
    transform.baton.if "%loop in %nest->reductions" {
      transform.baton.call @baton_reduce_across_lanes(%op, "%nest->sizes", %loop, "%nest->lanes")
    } else {
      transform.baton.call @baton_reduce_within_lanes(%op, "%nest->sizes", %loop, "%nest->lanes")
    }
    transform.yield
  }
}
