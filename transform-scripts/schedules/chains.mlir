// The schedule for chains of stages: softmax, normalization, attention.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // If %root ends a chain, fuses all its stages into one loop over blocks of rows. If %with_contraction is 1, only a
  // chain that has a contraction is taken; if it is 0, only one that has none.
  transform.named_sequence @baton_share_loops(
      %root: !op {transform.readonly}, %with_contraction: !int {transform.readonly}) {
    %nest = transform.baton.call @baton_describe(%root)
    %chain = transform.baton.call @baton_find_chain(%root, %nest)
    transform.baton.if "len(%chain->loops) > 0 and %chain->has_contraction == %with_contraction" {
      %rows = transform.baton.call @baton_choose_chain_rows(%root, %nest, %chain)
      %counts = transform.baton.call @baton_thread_counts(%root, "%chain->loops")

      %shares = transform.baton.tile %root sizes %counts counts producers parallel
      %blocks = transform.baton.tile %shares sizes "{%chain->loops: 1, %chain->row: %rows}" producers
    }
    transform.yield
  }
}
