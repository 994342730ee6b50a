// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'rows' is named twice}}
    %tile = transform.baton.record rows = 6, rows = 4
    transform.yield
  }
}

// -----

// A field sees only those before it.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{unknown name 'columns'}}
    %tile = transform.baton.record rows = "96 / columns", columns = 16
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'in' cannot be a name in an expression}}
    %tile = transform.baton.record in = 6
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{expected 'with'}}
    %taller = transform.baton.record %tile rows = 8
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %six = transform.baton.eval 6
    // expected-error @below {{expected a record to copy, but got 6}}
    %tile = transform.baton.record %six with rows = 8
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{division by zero}}
    %tile = transform.baton.record rows = 0, columns = "96 / rows"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{the record has no field 'colums'; did you mean 'columns'?}}
    %x = transform.baton.eval "%tile->colums"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{the record has no field 'depth'; it has columns, rows}}
    %x = transform.baton.eval "%tile->depth"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{expected a field's name, found '0'}}
    %x = transform.baton.eval "%tile->0"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{'->first' needs a record, but got 6}}
    %x = transform.baton.eval "%tile->rows->first"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{expected integers, but got a record}}
    %x = transform.baton.eval "%tile + 1"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{expected integers, but got a record}}
    %x = transform.baton.eval "[%tile]"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %tile = transform.baton.record rows = 6, columns = 16
    // expected-error @below {{expected integers, but got a record}}
    %x = transform.baton.eval "%tile"
    transform.yield
  }
}
