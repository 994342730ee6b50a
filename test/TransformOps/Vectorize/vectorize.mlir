// RUN: %opt %s -transform-interpreter -split-input-file -verify-diagnostics | FileCheck %s

// The sums stay in registers, the last columns get a short masked vector, and
// other handles stay.
// CHECK-LABEL:   func @f
// CHECK:         vector.constant_mask [3] : vector<4xi1>
// CHECK:         scf.for {{.*}} -> (vector<8xf32>, vector<4xf32>, vector<8xf32>, vector<4xf32>)
// CHECK-COUNT-4:   vector.fma
// CHECK-NEXT:      scf.yield
// CHECK-COUNT-4: vector.transfer_write
func.func @f(%a: tensor<2x12xf32>, %b: tensor<12x11xf32>, %c: tensor<2x11xf32>) -> tensor<2x11xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2x12xf32>, tensor<12x11xf32>) outs(%c : tensor<2x11xf32>) -> tensor<2x11xf32>
  return %r : tensor<2x11xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %legal = transform.baton.get_vector_loops %op
    transform.baton.require "equal(%legal, [0, 1, 2])"
    transform.baton.vectorize %op along 1 lanes 8
    transform.baton.assert_vectorized %function
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<?x12xf32>, %b: tensor<12x8xf32>, %c: tensor<?x8xf32>) -> tensor<?x8xf32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.matmul ins(%a, %b : tensor<?x12xf32>, tensor<12x8xf32>) outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{parallel loop 0 has no bound; tile it first}}
    transform.baton.vectorize %op along 1
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<1024x12xf32>, %b: tensor<12x1024xf32>, %c: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.matmul ins(%a, %b : tensor<1024x12xf32>, tensor<12x1024xf32>) outs(%c : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  return %r : tensor<1024x1024xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{its body would be repeated 65536 times, and the limit is 4096}}
    transform.baton.vectorize %op along 1 lanes 16
    transform.yield
  }
}

// -----

func.func @f(%x: tensor<64xf32>, %start: tensor<f32>) -> tensor<f32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.reduce { arith.subf } ins(%x : tensor<64xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{result 0 depends on the order of its terms}}
    transform.baton.vectorize %op along 0
    transform.yield
  }
}
