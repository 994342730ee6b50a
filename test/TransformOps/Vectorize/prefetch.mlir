// RUN: split-file --leading-lines %s %t
// DEFINE: %{apply} = %opt %t/payload.mlir --transform-preload-library=transform-library-paths=%t/script.mlir

// RUN: %{apply} --transform-interpreter -o %t/named.mlir
// RUN: FileCheck %s --implicit-check-not=prefetch < %t/named.mlir
// RUN: baton run %t/payload.mlir -s %t/script.mlir --time=0

// The flat lists say the same.
// RUN: %{apply} --transform-interpreter=entry-point=flat | diff - %t/named.mlir

// With no operand or no distance, there is no prefetch.
// RUN: %{apply} --transform-interpreter=entry-point=none | FileCheck %s --check-prefix=NONE --implicit-check-not=prefetch
// NONE: vector<8xf32>

//--- payload.mlir
// Each row of C and A prefetches the row two below it, and each row of B what is 64 columns on.
// CHECK-LABEL: func @f
// CHECK-SAME:  (%[[A:.*]]: memref<2x12xf32>, %[[B:.*]]: memref<12x8xf32>, %[[C:.*]]: memref<2x8xf32>)
// CHECK:       memref.prefetch %[[C]][%c2{{[_0-9]*}}, %c0{{[_0-9]*}}]
// CHECK:       memref.prefetch %[[C]][%c3{{[_0-9]*}}, %c0{{[_0-9]*}}]
// CHECK:       scf.for %[[K:[^ ]*]] =
// CHECK:         memref.prefetch %[[B]][%[[K]], %c64{{[_0-9]*}}]
// CHECK:         memref.prefetch %[[A]][%c2{{[_0-9]*}}, %[[K]]]
// CHECK:         memref.prefetch %[[A]][%c3{{[_0-9]*}}, %[[K]]]
func.func @f(%a: memref<2x12xf32>, %b: memref<12x8xf32>, %c: memref<2x8xf32>) {
  linalg.matmul ins(%a, %b : memref<2x12xf32>, memref<12x8xf32>) outs(%c : memref<2x8xf32>)
  return
}

//--- script.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %panel, %columns = transform.baton.eval 1, 64
    transform.baton.vectorize %op along 1 lanes 8
        prefetch operand %panel ahead "{1: %columns}" prefetch operand "[0, 2]" ahead "{0: 2}"
    transform.yield
  }
  transform.named_sequence @flat(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.baton.vectorize %op along 1 lanes 8 prefetch "[1, [0, 64, 0], 0, [2, 0, 0], 2, [2, 0, 0]]"
    transform.yield
  }
  transform.named_sequence @none(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.baton.vectorize %op along 1 lanes 8
        prefetch operand "[]" ahead "{1: 64}" prefetch operand 1 ahead "{1: 0}" prefetch operand 0 ahead "[]"
    transform.yield
  }
}
