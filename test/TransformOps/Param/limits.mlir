// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics
// RUN: %python %S/Inputs/deep.py | %opt - --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{the result overflows 64 bits}}
    %x = transform.baton.eval "9223372036854775807 + 1"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{the result overflows 64 bits}}
    %x = transform.baton.eval "(-9223372036854775807 - 1) / -1"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{division by zero}}
    %x = transform.baton.eval "mod(1, 0)"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{index -3 is outside a list of 2}}
    %x = transform.baton.eval "[1, 2][-3]"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{lists of 2 and 3 cannot be combined}}
    %x = transform.baton.eval "[1, 2] + [1, 2, 3]"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{a list is longer than 1048576}}
    %x = transform.baton.eval "range(9223372036854775807)"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{a list is longer than 1048576}}
    %x = transform.baton.eval "repeat([1, 2], 9223372036854775807)"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{a list is longer than 1048576}}
    %x = transform.baton.eval "[range(2000) for x in range(2000)]"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{the evaluation takes more than 33554432 steps}}
    %x = transform.baton.eval "let n = range(100000) in [[] for x in n for y in n]"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{the evaluation takes more than 33554432 steps}}
    %x = transform.baton.eval "divisors(9223372036854775807)"
    transform.yield
  }
}
