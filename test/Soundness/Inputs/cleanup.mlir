// Canonicalizes the payload as it was written, before any op is decomposed.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.include @baton_cleanup failures(propagate) (%module) : (!transform.any_op) -> ()
    transform.yield
  }
}
