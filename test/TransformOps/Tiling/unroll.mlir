// RUN: %opt %s -transform-interpreter -split-input-file -verify-diagnostics | FileCheck %s

// The outer loop is listed first.
// CHECK-LABEL:   func @f
// CHECK-NOT:     scf.for
// CHECK-COUNT-6: linalg.matmul
// CHECK-NOT:     linalg.matmul
// CHECK:         return
func.func @f(%a: tensor<8x4xf32>, %b: tensor<4x12xf32>, %c: tensor<8x12xf32>) -> tensor<8x12xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x12xf32>) outs(%c : tensor<8x12xf32>) -> tensor<8x12xf32>
  return %r : tensor<8x12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiles, %i, %j = transform.baton.tile %op sizes "[4, 4]"
    %loops = transform.merge_handles %i, %j, %i : !transform.any_op
    transform.baton.unroll %loops
    %left = transform.baton.query count of %loops
    transform.baton.require "%left == 0"
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<4000x4xf32>, %b: tensor<4x4000xf32>, %c: tensor<4000x4000xf32>) -> tensor<4000x4000xf32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.matmul ins(%a, %b : tensor<4000x4xf32>, tensor<4x4000xf32>) outs(%c : tensor<4000x4000xf32>) -> tensor<4000x4000xf32>
  return %r : tensor<4000x4000xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiles, %i, %j = transform.baton.tile %op sizes "[1, 1]"
    %loops = transform.merge_handles %i, %j : !transform.any_op
    // expected-error @below {{it would become more than 100000 ops}}
    transform.baton.unroll %loops
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<?x4xf32>, %b: tensor<4x12xf32>, %c: tensor<?x12xf32>) -> tensor<?x12xf32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x12xf32>) outs(%c : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %r : tensor<?x12xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiles, %i = transform.baton.tile %op sizes 1
    // expected-error @below {{its trip count is not a constant}}
    transform.baton.unroll %i
    transform.yield
  }
}
