// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// Only the op that writes a diagonal gets a read of its init.
// CHECK-LABEL: func.func @f(
// CHECK:       ^bb0(%[[X:.*]]: f32, %[[KEPT:.*]]: f32):
// CHECK-NEXT:    unrealized_conversion_cast %[[KEPT]]
// CHECK-NEXT:    linalg.yield %[[X]]
// CHECK:       ^bb0
// CHECK-NEXT:    linalg.yield
func.func @f(%v: tensor<4xf32>, %init: tensor<4x4xf32>) -> (tensor<4x4xf32>, tensor<4x4xf32>) {
  %diagonal = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%x: f32, %kept: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  %whole = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                           iterator_types = ["parallel", "parallel"]}
      ins(%v : tensor<4xf32>) outs(%init : tensor<4x4xf32>) {
  ^bb0(%x: f32, %lost: f32):
    linalg.yield %x : f32
  } -> tensor<4x4xf32>
  return %diagonal, %whole : tensor<4x4xf32>, tensor<4x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.read_kept_elements %root
    transform.yield
  }
}
