// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.baton.if 0 {
    // expected-error @below {{expected one integer, but got}}
    } else if "[1, 1]" {
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.baton.if 0 {
    // expected-error @below {{expected a value before the expression ends}}
    } else if "1 <" {
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %x = transform.baton.if 0 -> !transform.any_op {
      transform.yield %root : !transform.any_op
    } else if 1 {
      // expected-error @below {{needs this to yield ('!transform.any_op')}}
      transform.yield
    }
    transform.yield
  }
}
