// The steps before and after a schedule's own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Rewrites what front ends emit into as few generics as can be had without
  // computing anything twice.
  transform.named_sequence @baton_normalize(%module: !op {transform.readonly}) {
    transform.include @baton_decompose failures(propagate) (%module) : (!op) -> ()
    %maps = transform.structured.match ops{["linalg.map"]} in %module : (!op) -> !op
    %mapped = transform.baton.generalize_map %maps : (!op) -> !op
    %ops = transform.structured.match interface{LinalgOp} in %module : (!op) -> !op
    %done, %named = transform.baton.filter %ops named ["linalg.generic", "linalg.fill"]
    %generics = transform.structured.generalize %named : (!op) -> !op

    // Unit dimensions, and the reshapes that add them, hide what can be fused.
    transform.apply_patterns to %module {
      transform.apply_patterns.baton.drop_unit_loops
      transform.apply_patterns.baton.canonicalization
    } : !op
    transform.apply_patterns to %module {
      transform.apply_patterns.baton.fuse_elementwise
      transform.apply_patterns.linalg.erase_unnecessary_inputs
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !op
    transform.yield
  }

  // Expands math functions, and moves sizes and addresses out of the loops, so
  // that temporaries can be allocated outside them too.
  transform.named_sequence @baton_finish(%scope: !op {transform.readonly}) {
    transform.apply_patterns to %scope {
      transform.apply_patterns.baton.polynomial_math
    } : !op
    %loops = transform.structured.match ops{["scf.for"]} in %scope : (!op) -> !op
    transform.apply_licm to %loops : !op
    transform.apply_cse to %scope : !op
    transform.yield
  }
}
