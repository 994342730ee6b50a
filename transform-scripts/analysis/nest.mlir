// What a structured op is like.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // The record that decisions call `nest`: that of transform.baton.describe, with
  // sizes that are safe to multiply, and the lanes of a vector.
  transform.named_sequence @baton_describe(%op: !op {transform.readonly}) -> !record {
    %plain = transform.baton.describe %op assuming "@baton_dynamic_extent"
    %lanes = transform.baton.call @baton_count_lanes(%op)
    %nest = transform.baton.record %plain with
        sizes = "clamp(%plain->sizes, 1, @baton_largest_extent)",
        lanes = %lanes
    transform.yield %nest : !record
  }

  // The lanes of a vector for %op, or for each of several ops.
  transform.named_sequence @baton_count_lanes(%op: !op {transform.readonly}) -> !int {
    %element_bits, %vector_bits = transform.baton.query element_bits, vector_bits of %op
    %lanes = transform.baton.eval
        "pow2floor(max(1, %vector_bits / max(%element_bits, @baton_narrowest_lane_bits)))"
    transform.yield %lanes : !int
  }

  // The bytes that so many elements take.
  transform.baton.function @baton_bytes(nest, elements) = "elements * nest->element_bits / 8"

  // The terms that go into one result.
  transform.baton.function @baton_terms(nest) = "product(nest->sizes[nest->reductions])"

  // Those of `loops` that come back to the same elements of `operand`.
  transform.baton.function @baton_loops_reusing(nest, operand, loops) =
      "[l for l in loops if nest->stride[operand, l] == 0]"

  // The inputs whose elements change along `loop`.
  transform.baton.function @baton_inputs_varying(nest, loop) =
      "[i for i in nest->inputs if nest->stride[i, loop] != 0]"

  // A contraction reduces over two inputs or more, as a matmul or a convolution does.
  transform.baton.function @baton_is_contraction(nest) =
      "len([i for i in nest->inputs if any(nest->stride[i, nest->reductions] != 0)]) > 1"
}
