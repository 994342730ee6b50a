// RUN: split-file --leading-lines %s %t
// RUN: %opt %t/payload.mlir --transform-preload-library=transform-library-paths=%t/script.mlir --transform-interpreter \
// RUN:   | FileCheck %s
// RUN: baton run %t/payload.mlir -s %t/script.mlir --time=0

//--- payload.mlir
// The sum starts from the caller's buffer, and the product from a copy of its init there.
// CHECK:      %[[A:.*]] = bufferization.to_tensor %arg0 restrict :
// CHECK:      %[[FIRST:.*]] = bufferization.to_tensor %arg2 restrict writable
// CHECK-NEXT: linalg.add {{.*}} outs(%[[FIRST]] :
// CHECK:      %[[SECOND:.*]] = bufferization.to_tensor %arg3 restrict writable
// CHECK-NEXT: %[[COPY:.*]] = bufferization.materialize_in_destination %[[A]] in %[[SECOND]]
// CHECK-NEXT: linalg.matmul {{.*}} outs(%[[COPY]] :
!t = tensor<4x4xf32>
func.func @f(%a: !t, %b: !t) -> (!t, !t) {
  %empty = tensor.empty() : !t
  %sum = linalg.add ins(%a, %b : !t, !t) outs(%empty : !t) -> !t
  %product = linalg.matmul ins(%a, %b : !t, !t) outs(%a : !t) -> !t
  return %sum, %product : !t, !t
}

//--- script.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.export_c %root
    transform.baton.apply_pipeline "inline, symbol-dce" to %root
    transform.baton.compute_results_in_place %root
    transform.yield
  }
}
