// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[X:.*]]: f32)
// CHECK-DAG:   %[[LARGEST:.*]] = arith.constant 3.40282347E+38
// CHECK-DAG:   %[[LOW:.*]] = arith.constant 2.5
// CHECK-DAG:   %[[HIGH:.*]] = arith.constant 7.5
// CHECK:       %[[ABOVE:.*]] = arith.maximumf %[[X]], %[[LOW]]
// CHECK-NEXT:  arith.minimumf %[[ABOVE]], %[[HIGH]]
// CHECK-NEXT:  %[[SIZE:.*]] = math.absf %[[X]]
// CHECK-NEXT:  arith.cmpf ogt, %[[SIZE]], %[[LARGEST]]
func.func @f(%x: f32) -> (f32, i1) {
  %low = arith.constant 0.25 : f32
  %high = arith.constant 0.75 : f32
  %clamped = math.clampf %x to [%low, %high] : f32
  %infinite = math.isinf %x : f32
  return %clamped, %infinite : f32, i1
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.expand_arithmetic
    } {no_fold}
    transform.yield
  }
}
