// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// The window leaves the last two elements of the input unread.
// CHECK-LABEL: func.func @f(
// CHECK:       linalg.generic {{.*}} iterator_types = ["reduction"]
// CHECK-SAME:  tensor<3xf32>) outs(%{{.*}} : tensor<f32>)
func.func @f(%a: tensor<1x5xf32>, %w: tensor<3xf32>, %c: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(n, i, k) -> (n, 3 * i + k)>, affine_map<(n, i, k) -> (k)>,
                                        affine_map<(n, i, k) -> (n, i)>],
                       iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %w : tensor<1x5xf32>, tensor<3xf32>) outs(%c : tensor<1x1xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  } -> tensor<1x1xf32>
  return %r : tensor<1x1xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.drop_unit_loops
    } {no_fold}
    transform.yield
  }
}
