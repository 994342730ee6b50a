// RUN: %opt %s --split-input-file --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @guard
// CHECK: %[[RUNS:.*]] = arith.cmpi ult, %arg0,
// CHECK: scf.if %[[RUNS]] -> (i32)
// CHECK-NEXT: scf.yield %arg0
// CHECK-NEXT: else
// CHECK-NEXT: scf.yield %arg1
// CHECK-NEXT: } {followed, my.tag}
func.func @guard(%n: i32, %x: i32) -> i32 {
  %c1 = arith.constant 1 : i32
  %end = arith.addi %n, %c1 : i32
  %r = scf.for unsigned %i = %n to %end step %c1 iter_args(%a = %x) -> i32 : i32 {
    scf.yield %i : i32
  } {my.tag}
  return %r : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.baton.promote_for %loop {guard, strict} : !op
    transform.annotate %loop "followed" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @mapped
// CHECK: scf.forall (%{{[a-z0-9]+}}) in (8)
// CHECK: } {followed, mapping = [#gpu.thread<x>]}
// CHECK-NOT: scf.forall
// CHECK: return
func.func @mapped() {
  scf.forall (%i, %j) in (1, 8) {
    vector.print %i : index
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  scf.forall (%i) in (1) {
    vector.print %i : index
  } {mapping = [#gpu.thread<x>]}
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.baton.promote_forall %loops {promote_mapped} : !op
    transform.annotate %loops "followed" : !op
    transform.yield
  }
}

// -----

// A refusal leaves even the loops that could have been promoted.
// CHECK-LABEL: func @refused
// CHECK-COUNT-2: scf.forall
func.func @refused() {
  scf.forall (%i) in (1) {
    scf.forall (%j) in (2) {
      vector.print %j : index
    }
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
    ^bb0(%scope: !op):
      %loops = transform.structured.match ops{["scf.forall"]} in %scope : (!op) -> !op
      transform.baton.promote_forall %loops {strict} : !op
    }
    transform.yield
  }
}
