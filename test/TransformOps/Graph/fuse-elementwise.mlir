// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// The transpose merges into both its users, and the negation into its only one. The exp has two, and stays.
// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[A:.*]]: tensor<4x4xf32>)
// CHECK:       %[[EXP:.*]] = linalg.generic {{.*}} ins(%[[A]] :
// CHECK-NEXT:  ^bb0
// CHECK-NEXT:    arith.negf
// CHECK-NEXT:    math.exp
// CHECK:       linalg.generic {{.*}} ins(%[[EXP]], %[[A]] :
// CHECK-NEXT:  ^bb0
// CHECK-NEXT:    arith.addf
// CHECK-NOT:   linalg.generic
!t = tensor<4x4xf32>
func.func @f(%a: !t) -> (!t, !t) {
  %empty = tensor.empty() : !t
  %turned = linalg.transpose ins(%a : !t) outs(%empty : !t) permutation = [1, 0]
  %negated = linalg.negf ins(%turned : !t) outs(%empty : !t) -> !t
  %exp = linalg.exp ins(%negated : !t) outs(%empty : !t) -> !t
  %sum = linalg.add ins(%exp, %turned : !t, !t) outs(%empty : !t) -> !t
  return %exp, %sum : !t, !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.generalize
    } {no_fold}
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.fuse_elementwise
    } {no_fold}
    transform.yield
  }
}
