// RUN: %opt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[ROWS:[^ ]*]]: index, %[[COLUMNS:[^ ]*]]: index
// CHECK:       memref.reinterpret_cast {{.*}} sizes: [%[[ROWS]], %[[COLUMNS]]], strides: [%{{.*}}, 1]
// CHECK:       memref.expand_shape {{.*}} into memref<2x3xf32>
func.func @f(%any: memref<?xf32>, %six: memref<6xf32>, %rows: index, %columns: index) -> (memref<?x?xf32>, memref<2x3xf32>) {
  %dynamic = memref.expand_shape %any [[0, 1]] output_shape [%rows, %columns] : memref<?xf32> into memref<?x?xf32>
  %static = memref.expand_shape %six [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  return %dynamic, %static : memref<?x?xf32>, memref<2x3xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.lower_expansions
    } {no_fold}
    transform.yield
  }
}
