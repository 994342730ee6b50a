// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// One row is added above, and the first column is removed.
// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[A:[^ ]*]]: tensor<3x5xf32>
// CHECK-NOT:   tensor.pad
// CHECK-DAG:   linalg.fill
// CHECK-DAG:   %[[KEPT:.*]] = tensor.extract_slice %[[A]][0, 1] [3, 4]
// CHECK:       tensor.insert_slice %[[KEPT]] into %{{.*}}[1, 0] [3, 4]
func.func @f(%a: tensor<3x5xf32>, %x: f32) -> tensor<4x6xf32> {
  %r = tensor.pad %a low[1, -1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<3x5xf32> to tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.decompose_pad
    } {no_fold}
    transform.yield
  }
}
