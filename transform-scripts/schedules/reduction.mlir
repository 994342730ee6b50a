// The schedule for contractions, convolutions, pooling and plain reductions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// All of them keep a tile of results in registers while the reduction loops
// run. They differ in which loops span that tile, and the operands' strides
// decide that.

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Schedules each of %ops that can be vectorized, with its epilogue.
  transform.named_sequence @baton_schedule_reductions(%ops: !op {transform.readonly}) {
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      %legal = transform.baton.get_vector_loops %op
      transform.baton.if "len(%legal) > 0" {
        %kinds = transform.baton.query iterators of %op
        %parallel = transform.baton.eval "where(1 - %kinds)"
        %counts = transform.include @baton_thread_counts failures(propagate) (%op, %parallel)
            : (!op, !int) -> !int
        %shares = transform.baton.tile %op sizes %counts counts fuse parallel
        transform.foreach %shares : !op {
        ^bb0(%share: !op):
          %cases = transform.include @split_cases failures(propagate) (%share) : (!op) -> !op
          transform.foreach %cases : !op {
          ^bb0(%case: !op):
            transform.include @schedule failures(propagate) (%case) : (!op) -> ()
          }
        }
      }
    }
    transform.yield
  }

  // A matmul with very few rows, or few, wants another schedule than one with
  // many. If their number is dynamic, it gets all three.
  transform.named_sequence private @split_cases(%op: !op {transform.readonly}) -> !op {
    %extents, %kinds, %strides, %inputs = transform.baton.query max_extents, iterators, strides, inputs of %op
    %rows = transform.baton.eval
        "let n = len(%kinds) in %inputs != 2 or not any(%strides[n + where(%kinds)] != 0) ? [] :"
        "where((1 - %kinds) * (%strides[n:2 * n] == 0))"
    %cases = transform.baton.if "len(%rows) == 1 and all(%extents[%rows] == dynamic)" -> !op {
      %very_few, %more = transform.baton.specialize %op loop %rows at_most 4
      %few, %many = transform.baton.specialize %more loop %rows at_most 48
      %all = transform.merge_handles %very_few, %few, %many : !op
      transform.yield %all : !op
    } else {
      transform.yield %op : !op
    }
    transform.yield %cases : !op
  }

  transform.named_sequence private @schedule(%op: !op {transform.readonly}) {
    %extents, %kinds, %bits, %vector_bits =
        transform.baton.query max_extents, iterators, element_bits, vector_bits of %op
    // Beyond some size, an extent decides nothing more. Narrow elements are mostly
    // computed with in 32 bits.
    %sizes, %lanes = transform.baton.eval "[n == dynamic ? 768 : clamp(n, 1, 65536) for n in %extents]",
        "max(1, %vector_bits / max(%bits, 32))"
    %lane = transform.include @choose_lane_loop failures(propagate) (%op, %sizes, %lanes)
        : (!op, !int, !int) -> !int
    transform.baton.if "%kinds[%lane]" {
      transform.include @baton_reduce_across_lanes failures(propagate) (%op, %sizes, %lane, %lanes)
          : (!op, !int, !int, !int) -> ()
    } else {
      transform.include @baton_reduce_within_lanes failures(propagate) (%op, %sizes, %lane, %lanes)
          : (!op, !int, !int, !int) -> ()
    }
    transform.yield
  }

  // The loop that fills the lanes at the least cost for each term: empty lanes,
  // inputs to transpose, and results to transpose or add up across lanes.
  transform.named_sequence private @choose_lane_loop(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %lanes: !int {transform.readonly}) -> !int {
    %legal = transform.baton.get_vector_loops %op
    %kinds, %strides, %written, %inputs = transform.baton.query iterators, strides, strides(-1), inputs of %op
    %costs = transform.baton.eval
        "let n = len(%sizes), depth = product(%sizes[where(%kinds)]) in"
        "[let vectors = ceildiv(%sizes[l], %lanes),"
        "     reading = sum([let step = abs(%strides[i * n + l]),"
        "                        uses = product([%sizes[p] for p in where(1 - %kinds)"
        "                                        if p != l and %strides[i * n + p] == 0])"
        "                    in step <= 1 ? 0 : step <= 4 ? 1500 * step : 8000 / uses for i in range(%inputs)]),"
        "     writing = %kinds[l] ? 100 + 8000 * %sizes[l] / depth / vectors"
        "                         : %written[l] == 1 ? 0 : 12000 / depth"
        " in (1000 + reading + writing) * vectors * %lanes / %sizes[l] for l in %legal]"
    %lane = transform.baton.choose "lane_loop" for %op
        from "%legal[where(%costs <= 2 * min(%costs))]" default "%legal[argmin(%costs)]"
    transform.yield %lane : !int
  }
}
