// Tidies the payload between the steps of a schedule.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

module attributes {transform.with_named_sequence} {
  // Canonicalizes what is inside %scope, and merges common subexpressions.
  transform.named_sequence @baton_cleanup(%scope: !transform.any_op {transform.readonly}) {
    transform.baton.apply_patterns to %scope {
      transform.apply_patterns.baton.canonicalization
    } {apply_cse}
    transform.yield
  }
}
