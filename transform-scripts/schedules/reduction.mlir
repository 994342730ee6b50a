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
            %parts = transform.include @split_columns failures(propagate) (%case) : (!op) -> !op
            transform.foreach %parts : !op {
            ^bb0(%part: !op):
              transform.include @schedule failures(propagate) (%part) : (!op) -> ()
            }
          }
        }
      }
    }
    transform.yield
  }

  // A matmul with very few rows, or few, wants another schedule than one with
  // many. If their number is dynamic, it gets all three. A depthwise convolution
  // gets one for a batch that may stay in cache, and one for any other.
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
      %is_batch = transform.baton.eval "len(%rows) > 1 and equal(where(%extents == dynamic), [0]) and"
          " all(%strides[where(1 - %kinds)] != 0)"
      %batches = transform.baton.if %is_batch -> !op {
        %small, %large = transform.baton.specialize %op loop 0 at_most 2
        %both = transform.merge_handles %small, %large : !op
        transform.yield %both : !op
      } else {
        transform.yield %op : !op
      }
      transform.yield %batches : !op
    }
    transform.yield %cases : !op
  }

  // The last few columns of a result cost as much as a whole vector of them,
  // unless they are cut off and get a lane loop of their own.
  transform.named_sequence private @split_columns(%op: !op {transform.readonly}) -> !op {
    %sizes, %lanes = transform.include @measure failures(propagate) (%op) : (!op) -> (!int, !int)
    %extents, %kinds, %written, %bits, %l2 =
        transform.baton.query extents, iterators, strides(-1), element_bits, l2 of %op
    %column = transform.baton.eval
        "where((%written == 1) * (%extents == %sizes) * (%sizes > %lanes) * (%sizes % %lanes > 0))[:1]"
    %parts = transform.baton.if "len(%column) > 0" -> !op {
      %left, %most = transform.baton.eval "%sizes[%column] % %lanes", "%sizes[%column] / %lanes * %lanes"
      %most_sizes, %left_sizes = transform.baton.eval "replace(%sizes, %column, %most)", "replace(%sizes, %column, %left)"
      %legal, %whole_costs = transform.include @price_lane_loops failures(propagate) (%op, %sizes, %lanes)
          : (!op, !int, !int) -> (!int, !int)
      %most_legal, %most_costs = transform.include @price_lane_loops failures(propagate) (%op, %most_sizes, %lanes)
          : (!op, !int, !int) -> (!int, !int)
      %left_legal, %left_costs = transform.include @price_lane_loops failures(propagate) (%op, %left_sizes, %lanes)
          : (!op, !int, !int) -> (!int, !int)
      %percent = transform.baton.eval
          "100 * (%most * min(%most_costs) + %left * min(%left_costs)) / (%sizes[%column] * min(%whole_costs))"
      // The other input is then read twice, which must not take it from memory twice.
      %apart = transform.baton.choose "apart" for %op from "%percent < 100 ? [0, %left] : 0"
          default "let others = replace(%sizes, %column, 1) in %percent <= 96 and"
                  " (%most > %lanes or %legal[argmin(%whole_costs)] == %column) and"
                  " product(others[where(1 - %kinds)]) >= 16 and product(others) * %bits / 8 <= %l2 ? %left : 0"
      %both = transform.baton.tile %op sizes "(%apart > 0) * %most * (range(len(%sizes)) == %column)" fuse
      transform.yield %both : !op
    } else {
      transform.yield %op : !op
    }
    transform.yield %parts : !op
  }

  // The extents of %op that decisions go by, and how many lanes a vector has.
  // Beyond some size, an extent decides nothing more.
  transform.named_sequence private @measure(%op: !op {transform.readonly}) -> (!int, !int) {
    %extents = transform.baton.query max_extents of %op
    %sizes = transform.baton.eval "[n == dynamic ? 768 : clamp(n, 1, 65536) for n in %extents]"
    %lanes = transform.include @baton_count_lanes failures(propagate) (%op) : (!op) -> !int
    transform.yield %sizes, %lanes : !int, !int
  }

  transform.named_sequence private @schedule(%op: !op {transform.readonly}) {
    %sizes, %lanes = transform.include @measure failures(propagate) (%op) : (!op) -> (!int, !int)
    %legal, %costs = transform.include @price_lane_loops failures(propagate) (%op, %sizes, %lanes)
        : (!op, !int, !int) -> (!int, !int)
    %lane = transform.baton.choose "lane_loop" for %op
        from "%legal[where(%costs <= 2 * min(%costs))]" default "%legal[argmin(%costs)]"
    %kinds = transform.baton.query iterators of %op
    transform.baton.if "%kinds[%lane]" {
      transform.include @baton_reduce_across_lanes failures(propagate) (%op, %sizes, %lane, %lanes)
          : (!op, !int, !int, !int) -> ()
    } else {
      transform.include @baton_reduce_within_lanes failures(propagate) (%op, %sizes, %lane, %lanes)
          : (!op, !int, !int, !int) -> ()
    }
    transform.yield
  }

  // The loops that can fill the lanes, and what each costs for a term: empty
  // lanes, inputs to transpose, and results to transpose or add up across lanes.
  transform.named_sequence private @price_lane_loops(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %lanes: !int {transform.readonly}) -> (!int, !int) {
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
    transform.yield %legal, %costs : !int, !int
  }
}
