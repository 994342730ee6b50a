// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// The lanes that the mask leaves out cannot win the maximum.
// CHECK-LABEL: func.func @f(
// CHECK:       %[[LOWEST:.*]] = arith.constant dense<0xFF800000>
// CHECK:       %[[FILLED:.*]] = arith.select %{{.*}}, %{{.*}}, %[[LOWEST]]
// CHECK-NOT:   vector.mask
// CHECK:       vector.reduction <maximumf>, %[[FILLED]]
func.func @f(%a: memref<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %v = vector.load %a[%c0] : memref<4xf32>, vector<4xf32>
  %mask = vector.constant_mask [3] : vector<4xi1>
  %r = vector.mask %mask { vector.reduction <maximumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.expand_vectors
    } {no_fold}
    transform.yield
  }
}
