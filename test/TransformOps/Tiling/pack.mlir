// RUN: %opt %s -transform-interpreter -split-input-file -verify-diagnostics | FileCheck %s

// B's strip is copied once for all rows, with its rows aligned.
// CHECK-LABEL: func @f
// CHECK:       scf.for
// CHECK:         bufferization.alloc_tensor() : tensor<12x8xf32>
// CHECK:         %[[COPY:.*]] = linalg.generic
// CHECK:         scf.for
// CHECK:           linalg.matmul ins(%{{.*}}, %[[COPY]] : tensor<2x12xf32>, tensor<12x5xf32>)
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x20xf32>, %c: tensor<8x20xf32>) -> tensor<8x20xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x20xf32>) outs(%c : tensor<8x20xf32>) -> tensor<8x20xf32>
  return %r : tensor<8x20xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiles, %i, %j = transform.baton.tile %op sizes "[2, 5]" order 1
    %packed, %copy = transform.baton.pack %tiles operand 1 align 8 at %j
    transform.yield
  }
}

// -----

// Transposing A makes a generic, which the old handle follows.
// CHECK-LABEL: func @f
// CHECK:       bufferization.alloc_tensor() : tensor<12x8xf32>
// CHECK:       linalg.generic {{.*}} ins(%{{.*}} : tensor<12x8xf32>, tensor<12x20xf32>)
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x20xf32>, %c: tensor<8x20xf32>) -> tensor<8x20xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x20xf32>) outs(%c : tensor<8x20xf32>) -> tensor<8x20xf32>
  return %r : tensor<8x20xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %packed, %copy = transform.baton.pack %op operand 0 along 0
    %strides = transform.baton.query strides(0) of %op
    transform.baton.require "equal(%strides, [1, 0, 8])"
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x20xf32>, %c: tensor<8x20xf32>) -> tensor<8x20xf32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x20xf32>) outs(%c : tensor<8x20xf32>) -> tensor<8x20xf32>
  return %r : tensor<8x20xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot pack this op: it has no input 2}}
    %packed, %copy = transform.baton.pack %op operand 2
    transform.yield
  }
}
