// RUN: %opt %s --split-input-file --transform-interpreter --verify-diagnostics

// expected-note @below {{the payload op is this 'func.func'}}
func.func private @f()

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{expected an scf.forall}}
    transform.baton.promote_forall %function : !op
    transform.yield
  }
}

// -----

func.func @f() {
  // expected-note @below {{the payload op is this 'scf.forall'}}
  scf.forall (%i) in (1) {}
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{expected an scf.for or affine.for}}
    transform.baton.promote_for %loop : !op
    transform.yield
  }
}

// -----

func.func @f() {
  // expected-note @below {{the payload op}}
  scf.forall (%i) in (1) {} {mapping = [#gpu.thread<x>]}
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    // expected-error @below {{cannot promote the loop: it has a mapping; 'promote_mapped' overrides that}}
    transform.baton.promote_forall %loop {strict} : !op
    transform.yield
  }
}

// -----

func.func @f(%n: index) {
  // expected-note @below {{the payload op}}
  affine.for %i = 0 to min affine_map<()[s0] -> (s0, 1)>()[%n] {}
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    // expected-error @below {{it may not run at all; 'guard' would make it an scf.if}}
    transform.baton.promote_for %loop {strict} : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{has no attribute 'gaurd'; did you mean 'guard'?}}
    transform.baton.promote_forall %root {gaurd} : !op
    transform.yield
  }
}
