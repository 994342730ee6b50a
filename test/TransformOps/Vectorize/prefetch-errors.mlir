// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected 'ahead'}}
    transform.baton.vectorize %root along 1 prefetch operand 1 "{1: 64}"
    transform.yield
  }
}

// -----

func.func @f(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-note @below {{}}
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{operand 3}}
    transform.baton.vectorize %op along 1 prefetch operand 3 ahead "{1: 64}"
    transform.yield
  }
}

// -----

func.func @f(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-note @below {{}}
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{it has no loop 3 to prefetch along}}
    transform.baton.vectorize %op along 1 prefetch operand 1 ahead "{3: 64}"
    transform.yield
  }
}

// -----

func.func @f(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{division by zero}}
    transform.baton.vectorize %op along 1 prefetch operand 1 ahead "{1: 64 / 0}"
    transform.yield
  }
}
