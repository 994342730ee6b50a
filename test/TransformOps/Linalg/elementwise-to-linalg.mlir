// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// CHECK-LABEL: func.func @f(
// CHECK:       linalg.generic {{.*}} outs(%{{.*}} : tensor<2x3xi1>)
// CHECK:         arith.cmpf olt, %{{.*}} : f32
// CHECK:       linalg.generic {{.*}} outs(%{{.*}} : tensor<2x3xf32>)
// CHECK:         arith.select %{{.*}} : f32
!t = tensor<2x3xf32>
func.func @f(%a: !t, %b: !t) -> !t {
  %less = arith.cmpf olt, %a, %b : !t
  %r = arith.select %less, %a, %b : tensor<2x3xi1>, !t
  return %r : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.elementwise_to_linalg
    } {no_fold}
    transform.yield
  }
}
