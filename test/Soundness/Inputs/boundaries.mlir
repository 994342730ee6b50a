// Bufferizes with function boundaries, which lets the function write to its tensor arguments.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.baton.apply_pipeline "empty-tensor-to-alloc-tensor, one-shot-bufferize{bufferize-function-boundaries "
        "function-boundary-type-conversion=identity-layout-map}" to %module
    transform.yield
  }
}
