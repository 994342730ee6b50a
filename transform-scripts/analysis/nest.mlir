// Describes a structured op's loops and operands, for the decisions to use.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the record that the decisions call `nest`. It has the fields of transform.baton.describe, with `sizes`
  // clamped so that their product cannot overflow, and adds `lanes`.
  transform.named_sequence @baton_describe(%op: !op {transform.readonly}) -> !record {
    %plain = transform.baton.describe %op assuming "@baton_dynamic_extent"
    %lanes = transform.baton.call @baton_count_lanes(%op)
    %nest = transform.baton.record %plain with
        sizes = "clamp(%plain->sizes, 1, @baton_largest_extent)",
        lanes = %lanes
    transform.yield %nest : !record
  }

  // Gives the number of lanes in a vector for %op, or a list of them for several ops.
  transform.named_sequence @baton_count_lanes(%op: !op {transform.readonly}) -> !int {
    %element_bits, %vector_bits = transform.baton.query element_bits, vector_bits of %op
    %lanes = transform.baton.eval
        "pow2floor(max(1, %vector_bits / max(%element_bits, @baton_narrowest_lane_bits)))"
    transform.yield %lanes : !int
  }

  // The size in bytes of this many elements of the op's widest type.
  transform.baton.function @baton_bytes(nest, elements) = "elements * nest->element_bits / 8"

  // The number of terms that are reduced into one result: K for a matmul.
  transform.baton.function @baton_terms(nest) = "product(nest->sizes[nest->reductions])"

  // The loops among `loops` that reuse the same elements of `operand`, because its stride along them is 0.
  transform.baton.function @baton_loops_reusing(nest, operand, loops) =
      "[l for l in loops if nest->stride[operand, l] == 0]"

  // The inputs whose elements change along `loop`.
  transform.baton.function @baton_inputs_varying(nest, loop) =
      "[i for i in nest->inputs if nest->stride[i, loop] != 0]"

  // Whether the op reduces over two or more inputs, as a matmul or a convolution does.
  transform.baton.function @baton_is_contraction(nest) =
      "len([i for i in nest->inputs if any(nest->stride[i, nest->reductions] != 0)]) > 1"
}
