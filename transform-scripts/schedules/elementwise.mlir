// The schedule for elementwise ops, broadcasts, transposes and copies.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Vectorizes each of %ops that can be, along the rows of its result.
  transform.named_sequence @baton_schedule_elementwise(%ops: !op {transform.readonly}) {
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      %legal = transform.baton.get_vector_loops %op
      %extents = transform.baton.query max_extents of %op
      transform.baton.if "len(%legal) > 0" {
        %flat = transform.baton.merge_loops %op
        transform.include @schedule failures(propagate) (%flat) : (!op) -> ()
      } else {
        // A single element needs no loops, but may still have no vector form.
        %single = transform.baton.filter %op where "len(%extents) == 0"
        transform.sequence %single : !op failures(suppress) {
        ^bb0(%scalar: !op):
          transform.baton.vectorize %scalar along "[]"
        }
      }
    }
    transform.yield
  }

  transform.named_sequence private @schedule(%op: !op {transform.readonly}) {
    %extents, %strides, %written = transform.baton.query max_extents, strides, strides(-1) of %op
    %lanes = transform.include @baton_count_lanes failures(propagate) (%op) : (!op) -> !int
    %loops = transform.baton.eval "range(len(%extents))"
    %lane = transform.baton.eval "argmin([%extents[l] == 1 ? 1000000000000000 : %written[l] for l in %loops])"
    // A transposed input is read in square blocks, across the loop that walks it.
    %across = transform.baton.eval
        "let n = len(%loops) in [[l for l in %loops if %strides[i * n + l] == 1 and %extents[l] != 1]"
        "                        for i in range(len(%strides) / n) if %strides[i * n + %lane] > 4][:1]"
    %vectors = transform.baton.choose "width" for %op from "len(%across) > 0 ? [1, 2] : [1, 2, 4, 8]"
        default "len(%across) > 0 ? 1 : 4"
    // A stage on a block of rows fetches the next block while it computes. The
    // bits of the choice: the result's next block, the first input's, and that
    // input's next columns.
    %stage = transform.baton.filter %op if {
    ^bb0(%candidate: !op):
      %slice = transform.get_producer_of_operand %candidate[0] : (!op) -> !op
      transform.match.operation_name %slice ["tensor.extract_slice"] : !op
    }
    %is_stage = transform.baton.query count of %stage
    %inputs = transform.baton.query inputs of %op
    %stream = transform.baton.choose "fetch" for %op from "%is_stage and len(%loops) > 1 ? range(5) : 0"
        default "2 * (%is_stage and len(%loops) > 1 and %inputs > 1)"
    %prefetches = transform.baton.eval
        "let below = max(%extents, 0) * (%loops == len(%loops) - 2), beside = max(%extents, 0) * (%loops == %lane) in"
        "[%stream % 2 ? [%inputs, below] : [], %stream / 2 % 2 ? [0, below] : [], %stream / 4 ? [0, beside] : []]"

    %counts = transform.include @baton_thread_counts failures(propagate) (%op, %loops) : (!op, !int) -> !int
    %shares = transform.baton.tile %op sizes %counts counts parallel
    %tiles = transform.baton.tile %shares
        sizes "[l == %lane ? %vectors * %lanes : len(%across) > 0 and l in %across ? %lanes : 1 for l in %loops]"
        order "[[l for l in %loops if %written[l] == stride] for stride in reverse(sort(unique(%written)))]"
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      // An edge of unknown height is gathered a row at a time, which takes less code.
      %own = transform.baton.query extents of %tile
      %pieces = transform.baton.tile %tile sizes "(%own == dynamic) * (%loops != %lane)"
      transform.baton.vectorize %pieces along %lane lanes %lanes prefetch %prefetches
    }
    transform.yield
  }
}
