// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// Only the op whose operands were hidden outlives canonicalization, and it gets them back.
// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[X:.*]]: i32)
// CHECK-NEXT:  %[[ZERO:.*]] = arith.constant 0
// CHECK-NEXT:  %[[KEPT:.*]] = arith.subi %[[X]], %[[X]] {fragile}
// CHECK-NEXT:  return %[[KEPT]], %[[ZERO]]
func.func @f(%x: i32) -> (i32, i32) {
  %kept = arith.subi %x, %x {fragile} : i32
  %folded = arith.subi %x, %x : i32
  return %kept, %folded : i32, i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %fragile = transform.structured.match attributes {fragile} in %root : (!op) -> !op
    transform.baton.hide_operands %fragile
    transform.baton.apply_pipeline "cse, canonicalize" to %function
    transform.baton.reveal_operands %function
    transform.yield
  }
}
