// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  // expected-error @below {{a definition cannot use a param}}
  transform.baton.function @twice(n) = "2 * %n"
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{unknown name 'm'}}
  transform.baton.function @twice(n) = "2 * m"
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{'n' is named twice}}
  transform.baton.function @add(n, n) = "n + n"
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{'dynamic' cannot be a name in an expression}}
  transform.baton.function @f(dynamic) = 1
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{expected a value before the expression ends}}
  transform.baton.constant @rows = "6 +"
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{see existing symbol definition here}}
  transform.baton.constant @rows = 6
  // expected-error @below {{redefinition of symbol named 'rows'}}
  transform.baton.constant @rows = 4
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{symbol's parent must have the SymbolTable trait}}
    transform.baton.constant @rows = 6
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@absent' is no constant or function}}
    %x = transform.baton.eval "@absent"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@__transform_main' is no constant or function}}
    %x = transform.baton.eval "@__transform_main(1)"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.baton.constant @rows = 6
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@rows' is a constant, and takes no arguments}}
    %x = transform.baton.eval "@rows()"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.baton.function @add(a, b) = "a + b"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@add' is a function, which takes (a, b)}}
    %x = transform.baton.eval "@add(1)"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.baton.function @add(a, b) = "a + b"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'@add' is a function, which takes (a, b)}}
    %x = transform.baton.eval "@add"
    transform.yield
  }
}

// -----

// The message names the innermost definition.
module attributes {transform.with_named_sequence} {
  transform.baton.function @inner(n) = "8 / n"
  transform.baton.function @outer(n) = "@inner(n) + 1"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{division by zero, in @inner}}
    %x = transform.baton.eval "@outer(0)"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.baton.function @height(tile) = "tile->rows"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'->rows' needs a record, but got 6, in @height}}
    %x = transform.baton.eval "@height(6)"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.baton.constant @egg = "@hen"
  transform.baton.constant @hen = "@egg"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{definitions use each other too deeply}}
    %x = transform.baton.eval "@egg"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.baton.function @forever(n) = "@forever(n + 1)"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{definitions use each other too deeply}}
    %x = transform.baton.eval "@forever(0)"
    transform.yield
  }
}

// -----

// The limit on steps counts those of all calls together.
module attributes {transform.with_named_sequence} {
  transform.baton.function @tree(n) = "n == 0 ? 1 : @tree(n - 1) + @tree(n - 1)"
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{the evaluation takes more than}}
    %x = transform.baton.eval "@tree(40)"
    transform.yield
  }
}
