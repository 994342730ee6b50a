// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@absent' is not a sequence}}
    transform.baton.call @absent(%root)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.baton.function @twice(n) = "2 * n"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@twice' is not a sequence}}
    %x = transform.baton.call @twice(2)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step(%op: !transform.any_op, %n: !transform.param<i64>) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@step' takes 2 arguments, but is given 1}}
    transform.baton.call @step(%root)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step() {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@step' has 0 results, but the call names 1}}
    %x = transform.baton.call @step()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step(%op: !transform.any_op) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@step' takes a handle to ops as argument 0, but is given a param}}
    transform.baton.call @step(4)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step(%n: !transform.param<i64>) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@step' takes a param as argument 0, but is given a handle to ops}}
    transform.baton.call @step(%root)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step(%value: !transform.any_value) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@step' takes a handle to values as argument 0, but is given a handle to ops}}
    transform.baton.call @step(%root)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step(%n: !transform.param<i64>) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{uses a handle}}
    transform.baton.call @step("%root + 1")
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @same(%op: !transform.any_op) -> !transform.any_op {
    transform.yield %op : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@same' gives a handle to ops; write the result types after the call}}
    %x = transform.baton.call @same(%root)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step(%op: !transform.any_op {transform.consumed}) {
    %generic = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@step' consumes argument 0; call it with 'transform.include'}}
    transform.baton.call @step(%root)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @step(%n: !transform.param<i64>) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{division by zero}}
    transform.baton.call @step("1 / 0")
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @elsewhere(!transform.any_op {transform.readonly})
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@elsewhere' has no body}}
    transform.baton.call @elsewhere(%root)
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @ping() {
    transform.baton.call @pong()
    transform.yield
  }
  transform.named_sequence @pong() {
    // expected-error @below {{recursion: '@ping' is already running}}
    transform.baton.call @ping()
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.baton.call @ping()
    transform.yield
  }
}

// -----

// A narrower type is checked against the payload.
// expected-note @below {{payload operation}}
module attributes {transform.with_named_sequence} {
  // expected-error @below {{incompatible payload operation name}}
  transform.named_sequence @loops_only(%loop: !transform.op<"scf.for">) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.baton.call @loops_only(%root)
    transform.yield
  }
}
