// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// The maximum starts from minus infinity. The second softmax is on buffers, and in place.
// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[BUFFER:[^ ]*]]: memref<3x5xf32>
// CHECK:       arith.constant 0xFF800000
// CHECK:       math.exp
// CHECK:       arith.divf
// CHECK:       bufferization.to_tensor %[[BUFFER]]
// CHECK:       math.exp
// CHECK:       arith.divf
// CHECK:       memref.copy %{{.*}}, %[[BUFFER]]
!t = tensor<3x5xf32>
func.func @f(%a: !t, %buffer: memref<3x5xf32>) -> !t {
  %r = linalg.softmax dimension(1) ins(%a : !t) outs(%a : !t) -> !t
  linalg.softmax dimension(0) ins(%buffer : memref<3x5xf32>) outs(%buffer : memref<3x5xf32>)
  return %r : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.decompose_softmax
    } {no_fold}
    transform.yield
  }
}
