// Bufferizes with function boundaries, and goes on to the LLVM dialect.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.baton.apply_pipeline "empty-tensor-to-alloc-tensor, one-shot-bufferize{bufferize-function-boundaries "
        "function-boundary-type-conversion=identity-layout-map},"
        "convert-bufferization-to-memref, convert-linalg-to-loops, expand-strided-metadata, lower-affine,"
        "convert-scf-to-cf, convert-to-llvm, reconcile-unrealized-casts" to %module
    transform.yield
  }
}
