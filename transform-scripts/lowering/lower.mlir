// From a payload at any stage to the LLVM dialect, with the C interface.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Finishes whatever a schedule left undone.
  transform.named_sequence @baton_lower(%module: !op {transform.readonly}) {
    // LLVM would take minutes over a larger vector: tile before vectorizing.
    transform.baton.assert_vector_bits %module at_most 4194304
    transform.include @baton_bufferize failures(propagate) (%module) : (!op) -> ()
    transform.baton.lower_foralls %module
    transform.include @baton_lower_vectors failures(propagate) (%module) : (!op) -> ()
    transform.include @lower_buffers failures(propagate) (%module) : (!op) -> ()
    transform.yield
  }

  // The code that schedules are checked against: scalar loops in the payload's
  // own order. Nothing is canonicalized, and each result is copied out.
  transform.named_sequence @baton_lower_reference(%module: !op {transform.readonly}) {
    transform.include @baton_export failures(propagate) (%module) : (!op) -> ()
    transform.baton.apply_pipeline "func.func(lower-vector-mask)" to %module
    transform.baton.split_empties %module
    transform.include @baton_bufferize_as_is failures(propagate) (%module) : (!op) -> ()
    transform.baton.lower_foralls %module
    // Only a payload that came with vectors has any here.
    transform.baton.apply_pipeline
        "func.func(lower-vector-multi-reduction, convert-vector-to-scf)" to %module
    transform.include @lower_buffers failures(propagate) (%module) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence private @lower_buffers(%module: !op {transform.readonly}) {
    transform.baton.apply_pipeline "expand-realloc{emit-deallocs=false}" to %module
    transform.baton.place_buffers %module
    transform.baton.outline_kernels %module
    transform.baton.apply_pipeline "bufferization-lower-deallocations,"
        "convert-bufferization-to-memref, convert-linalg-to-loops" to %module
    transform.apply_patterns to %module {
      transform.apply_patterns.baton.lower_copies
      transform.apply_patterns.baton.lower_expansions
      // The conversion to LLVM would compute exp(x) - 1, which is inexact near 0.
      transform.apply_patterns.baton.call_libm ["math.expm1"]
    } : !op
    transform.baton.apply_pipeline "expand-strided-metadata, lower-affine, cse, math-expand-ops{ops=clampf},"
        // LLVM has no integer power, and leaves others to a support library.
        "convert-complex-to-standard, convert-math-to-funcs,"
        // To be able to roll back, it would record every op after each loop.
        "convert-scf-to-cf{allow-pattern-rollback=false},"
        "convert-vector-to-llvm{vector-contract-lowering=outerproduct reassociate-fp-reductions},"
        "convert-math-to-llvm{approximate-log1p=false}, convert-math-to-libm,"
        "convert-to-llvm, reconcile-unrealized-casts" to %module
    transform.yield
  }
}
