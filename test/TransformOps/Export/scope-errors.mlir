// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

func.func @f() {
  // expected-note @below {{}}
  scf.execute_region {
    scf.yield
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %region = transform.structured.match ops{["scf.execute_region"]} in %root : (!op) -> !op
    // expected-error @below {{expected a function or a module}}
    transform.baton.compute_results_in_place %region
    transform.yield
  }
}

// -----

func.func @f() {
  // expected-note @below {{}}
  scf.execute_region {
    scf.yield
  }
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %region = transform.structured.match ops{["scf.execute_region"]} in %root : (!op) -> !op
    // expected-error @below {{expected a function or a module}}
    transform.baton.reveal_operands %region
    transform.yield
  }
}
