// The steps that prepare a payload for a schedule, and that finish it afterwards.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Rewrites what front ends emit as linalg.generic ops, and fuses them as far as possible without computing anything
  // twice.
  transform.named_sequence @baton_normalize(%module: !op {transform.readonly}) {
    transform.baton.call @baton_decompose(%module)
    transform.baton.call @remark_on_scalar_loops(%module)
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.generalize
    } {no_fold}

    // Unit dimensions, and the reshapes that add them, hide what can be fused.
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.splat_to_fill
      transform.apply_patterns.baton.drop_unit_loops
      transform.apply_patterns.baton.canonicalization
    }
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.fuse_elementwise
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    }
    transform.yield
  }

  // Emits a remark for each loop that accesses single elements, because schedules work only on structured ops.
  transform.named_sequence private @remark_on_scalar_loops(%module: !op) {
    %accesses = transform.structured.match ops{["tensor.extract", "tensor.insert", "memref.load",
        "memref.store", "affine.load", "affine.store"]} in %module : (!op) -> !op
    %owners = transform.baton.get_parent %accesses {deduplicate} : (!op) -> !op
    %loops = transform.baton.filter %owners is "loop"
    transform.foreach %loops : !op {
    ^bb0(%loop: !op):
      // Code that was vectorized by hand reads single elements too, to broadcast them.
      %inside = transform.structured.match in %loop : (!op) -> !op
      %vector_ops = transform.baton.filter %inside named ["vector.*"]
      %count = transform.baton.query count of %vector_ops
      transform.baton.if "%count == 0" {
        transform.baton.remark "this loop is not a structured op; it runs as it is written" at %loop
      }
    }
    transform.yield
  }

  // Expands math functions into polynomials, and hoists loop-invariant sizes and addresses, which lets temporary
  // buffers be hoisted later.
  transform.named_sequence @baton_finish(%scope: !op {transform.readonly}) {
    transform.baton.apply_patterns to %scope {
      transform.apply_patterns.baton.polynomial_math
    }
    transform.baton.hoist_invariants %scope
    transform.apply_cse to %scope : !op
    transform.yield
  }
}
