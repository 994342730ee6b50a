// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

func.func @f(%a: memref<4x4xf32>) {
  // expected-note @below {{}}
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot measure this op: the extent to assume must be positive}}
    %reductions, %own, %shared, %work = transform.baton.measure_group %op assuming -1
    transform.yield
  }
}

// -----

func.func @f(%a: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{expected one integer, but got}}
    %reductions, %own, %shared, %work = transform.baton.measure_group %op assuming "[]"
    transform.yield
  }
}
