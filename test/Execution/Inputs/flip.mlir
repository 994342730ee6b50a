// Turns each `arith.constant {test.flip} false` true, so that a payload can say
// what its scheduled version does differently.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %flags = transform.structured.match attributes {test.flip} in %module
        : (!transform.any_op) -> !transform.any_op
    %true = transform.param.constant true -> !transform.any_param
    transform.annotate %flags "value" = %true : !transform.any_op, !transform.any_param
    transform.yield
  }
}
