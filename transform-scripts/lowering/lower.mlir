// From a payload at any stage to the LLVM dialect, with the C interface.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Lowers %module to the LLVM dialect with its C interface, from whatever stage the schedule left it in.
  transform.named_sequence @baton_lower(%module: !op {transform.readonly}) {
    transform.baton.assert_vector_bits %module at_most "@baton_largest_vector_bits"
    transform.baton.call @baton_bufferize(%module)
    transform.baton.lower_foralls %module
    transform.baton.call @baton_lower_vectors(%module)
    // The passes from here on would fold these wrongly, or crash on them.
    %fragile = transform.structured.match ops{["complex.add", "complex.sub", "complex.mul", "complex.div",
        "complex.log", "complex.exp", "math.atan2", "scf.reduce.return",
        "vector.extract_strided_slice", "vector.bitcast"]} in %module : (!op) -> !op
    transform.baton.hide_operands %fragile
    transform.baton.call @lower_buffers(%module)
    transform.baton.merge_buffers %module
    transform.baton.call @convert_to_llvm(%module)
    transform.yield
  }

  // Lowers %module to plain loops, for the reference that kernels are checked against. Nothing is canonicalized,
  // no arithmetic is folded, and each result is copied out.
  transform.named_sequence @baton_lower_reference(%module: !op {transform.readonly}) {
    transform.baton.call @baton_export(%module)
    %ops = transform.structured.match in %module : (!op) -> !op
    %arithmetic = transform.baton.filter %ops
        named ["arith.*", "math.*", "complex.*", "index.*", "scf.reduce.return", "vector.extract_strided_slice",
               "vector.bitcast"]
    transform.baton.hide_operands %arithmetic
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.vector.lower_masked_transfers
    } {no_fold}
    transform.baton.split_empties %module
    transform.baton.call @baton_bufferize_as_is(%module)
    transform.baton.lower_foralls %module
    // Only a payload that came with vectors has any here.
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.expand_vectors
      transform.apply_patterns.baton.expand_accesses
      transform.apply_patterns.vector.lower_multi_reduction
    } {no_fold}
    transform.baton.apply_pipeline "func.func(convert-vector-to-scf)" to %module
    transform.baton.call @lower_buffers(%module)
    transform.baton.call @convert_to_llvm(%module)
    transform.yield
  }

  transform.named_sequence private @lower_buffers(%module: !op) {
    transform.baton.apply_pipeline "expand-realloc{emit-deallocs=false}" to %module
    transform.baton.place_buffers %module
    transform.baton.outline_kernels %module
    transform.baton.apply_pipeline "bufferization-lower-deallocations, convert-bufferization-to-memref" to %module
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.lower_copies
      transform.apply_patterns.baton.expand_accesses
      transform.apply_patterns.baton.lower_expansions
      transform.apply_patterns.baton.expand_control_flow
      transform.apply_patterns.baton.round_shared_products
      // The conversion to LLVM would compute exp(x) - 1, which is inexact near 0.
      transform.apply_patterns.baton.call_libm ["math.expm1"]
    }
    transform.yield
  }

  transform.named_sequence private @convert_to_llvm(%module: !op) {
    transform.baton.apply_pipeline "convert-linalg-to-loops, expand-strided-metadata, lower-affine, cse,"
        // LLVM has no integer power, and would call a support library for some other functions.
        "convert-complex-to-standard, convert-math-to-funcs,"
        // With rollback, the pass would record all the ops that follow each loop, which is slow.
        "convert-scf-to-cf{allow-pattern-rollback=false},"
        "convert-vector-to-llvm{vector-contract-lowering=outerproduct reassociate-fp-reductions},"
        "convert-math-to-llvm{approximate-log1p=false}, convert-math-to-libm, convert-to-llvm" to %module
    transform.baton.reveal_operands %module
    transform.yield
  }
}
