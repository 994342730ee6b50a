// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[X:.*]]: f32)
// CHECK:       %[[EMPTY:.*]] = tensor.empty(%c5) : tensor<3x?xf32>
// CHECK-NEXT:  linalg.fill ins(%[[X]] : f32) outs(%[[EMPTY]] :
func.func @f(%x: f32) -> tensor<3x5xf32> {
  %c5 = arith.constant 5 : index
  %splat = tensor.splat %x[%c5] : tensor<3x?xf32>
  %r = tensor.cast %splat : tensor<3x?xf32> to tensor<3x5xf32>
  return %r : tensor<3x5xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.splat_to_fill
    } {no_fold}
    transform.yield
  }
}
