// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// Every element of a row subtracts the first product. The second belongs to one element, and may be contracted.
// CHECK-LABEL: func.func @f(
// CHECK:       %[[SHARED:.*]] = arith.mulf
// CHECK-NEXT:  %[[ROUNDED:.*]] = llvm.call_intrinsic "llvm.arithmetic.fence"(%[[SHARED]])
// CHECK-NEXT:  %[[OWN:.*]] = arith.mulf
// CHECK-NEXT:  arith.subf %[[OWN]], %[[ROUNDED]]
func.func @f(%rows: memref<4xf32>, %a: memref<4x8xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%rows : memref<4xf32>) outs(%a : memref<4x8xf32>) {
  ^bb0(%row: f32, %x: f32):
    %shared = arith.mulf %row, %row : f32
    %own = arith.mulf %x, %x : f32
    %r = arith.subf %own, %shared : f32
    linalg.yield %r : f32
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.round_shared_products
    } {no_fold}
    transform.yield
  }
}
