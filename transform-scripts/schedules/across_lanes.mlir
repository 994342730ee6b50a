// The schedule for reductions across lanes, such as row sums and dot products.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Vectorizes %op along its reduction loop %loop. %sizes are its extents, with a guess for each dynamic one.
  transform.named_sequence @baton_reduce_across_lanes(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %loop: !int {transform.readonly}, %lanes: !int {transform.readonly}) {
    %described = transform.baton.call @baton_describe(%op)
    %nest = transform.baton.record %described with sizes = %sizes, lanes = %lanes
    %tile = transform.baton.call @baton_choose_sum_tile(%op, %nest, %loop)

    %batches = transform.baton.tile %op sizes "{%tile->batch_loops: 1}" fuse
    %transposed = transform.baton.call
        @baton_pack_if(%batches, "len(%tile->transposed_input)", "%tile->transposed_input", %loop) -> !op
    %tiles = transform.baton.tile %transposed sizes "%tile->sizes" fuse
    transform.baton.vectorize %tiles along %loop lanes %lanes unroll "{%loop: %tile->partial_sums}" fuse
    transform.yield
  }
}
