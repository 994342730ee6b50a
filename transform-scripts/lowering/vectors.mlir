// Lowers vector ops on buffers to those that LLVM has.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Lowers the contractions, reductions, transposes and n-d transfers in a bufferized %module to simple vector ops.
  transform.named_sequence @baton_lower_vectors(%module: !op {transform.readonly}) {
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.expand_vectors
      transform.apply_patterns.baton.expand_accesses
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.vector.lower_contraction lowering_strategy = outerproduct
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
      transform.apply_patterns.vector.transfer_permutation_patterns
    }
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.expand_vectors
      transform.apply_patterns.vector.transfer_to_scf max_transfer_rank = 1 full_unroll = true
      transform.apply_patterns.vector.lower_outerproduct
      transform.apply_patterns.vector.lower_transpose
      transform.apply_patterns.baton.canonicalization
    }
    // Canonicalization would turn some of the pieces back into casts.
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.vector.lower_shape_cast
    }
    transform.yield
  }
}
