// From tensors to buffers, behind the C interface.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!empty = !transform.op<"tensor.empty">

module attributes {transform.with_named_sequence} {
  // Exports the entry and bufferizes the module, so that each result is computed in the caller's buffer. Temporary
  // buffers are not yet hoisted or freed.
  transform.named_sequence @baton_bufferize(%module: !op {transform.readonly}) {
    transform.baton.call @baton_export(%module)
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.canonicalization
      transform.apply_patterns.baton.expand_accesses
      transform.apply_patterns.vector.lower_masked_transfers
    }
    transform.baton.bundle_writes %module
    transform.baton.compute_results_in_place %module
    transform.baton.split_empties %module
    transform.baton.apply_pipeline "eliminate-empty-tensors" to %module
    transform.baton.call @baton_bufferize_as_is(%module)
    transform.baton.unbundle_writes %module
    // Bufferization leaves loops that carry unchanging buffers, and tiles that are copied onto themselves.
    // Canonicalization removes those copies once CSE has merged the equal views.
    transform.baton.call @baton_cleanup(%module)
    transform.yield
  }

  // Gives the entry function its C interface, inlines calls, and decomposes compound ops.
  transform.named_sequence @baton_export(%module: !op {transform.readonly}) {
    transform.baton.export_c %module
    transform.baton.call @baton_decompose(%module)
    %ops = transform.structured.match in %module : (!op) -> !op
    %tosa = transform.baton.filter %ops named ["tosa.*"]
    %count = transform.baton.query count of %tosa
    transform.baton.require "%count == 0" else
        "the payload has TOSA ops; convert them with mlir-opt's tosa-to-linalg passes first"
    transform.yield
  }

  // Runs one-shot bufferization, without optimizing before it or cleaning up after it.
  transform.named_sequence @baton_bufferize_as_is(%module: !op {transform.readonly}) {
    // Upstream's pass for this would also fold every op, including those that it folds wrongly.
    %empties = transform.structured.match ops{["tensor.empty"]} in %module : (!op) -> !empty
    transform.bufferization.empty_tensor_to_alloc_tensor %empties
        : (!empty) -> !transform.op<"bufferization.alloc_tensor">
    transform.baton.read_kept_elements %module
    transform.baton.apply_pipeline
        "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops "
        "function-boundary-type-conversion=identity-layout-map}" to %module
    transform.yield
  }
}
