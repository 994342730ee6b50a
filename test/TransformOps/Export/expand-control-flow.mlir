// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// In 8 bits, 100 + 50 would wrap, and the loop would go on.
// CHECK-LABEL: func.func @f(
// CHECK:       scf.for %[[I:[^ ]*]] = {{.*}} : i64 {
// CHECK-NEXT:    %[[NARROW:.*]] = arith.trunci %[[I]] : i64 to i8
// CHECK-NEXT:    arith.xori %{{.*}}, %[[NARROW]]
// CHECK:       arith.cmpi eq, %{{.*}}, %c4294967296
// CHECK:       scf.index_switch
// CHECK-NEXT:  case 0 {
func.func @f(%x: i8) -> i8 {
  %c0 = arith.constant 0 : i8
  %c50 = arith.constant 50 : i8
  %c120 = arith.constant 120 : i8
  %mixed = scf.for %i = %c0 to %c120 step %c50 iter_args(%own = %x) -> i8 : i8 {
    %next = arith.xori %own, %i : i8
    scf.yield %next : i8
  }
  %key = arith.index_cast %x : i8 to index
  %r = scf.index_switch %key -> i8
  case 4294967296 {
    scf.yield %c50 : i8
  }
  default {
    scf.yield %mixed : i8
  }
  return %r : i8
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.expand_control_flow
    } {no_fold}
    transform.yield
  }
}
