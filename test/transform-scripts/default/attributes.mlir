// An attribute that a user puts on an op stays on the op that does its work, through every rewrite.
// RUN: baton apply %s | FileCheck %s

// Generalizing, dropping unit loops and merging elementwise ops.
// CHECK-LABEL: func @normalized
// CHECK: linalg.generic {{.*}}"reduction"{{.*}}attrs = {product = 1 : i64}
// CHECK: linalg.generic {{.*}}attrs = {bias, relu}
!row = tensor<1x16xf32>
func.func @normalized(%a: tensor<1x32xf32>, %b: tensor<32x16xf32>, %c: !row, %d: !row) -> !row {
  %e = tensor.empty() : !row
  %p = linalg.matmul {product = 1} ins(%a, %b : tensor<1x32xf32>, tensor<32x16xf32>) outs(%c : !row) -> !row
  %s = linalg.add {bias} ins(%p, %d : !row, !row) outs(%e : !row) -> !row
  %r = linalg.max {relu} ins(%s, %c : !row, !row) outs(%e : !row) -> !row
  return %r : !row
}

// No one op could stand for both.
// CHECK-LABEL: func @told_apart
// CHECK: attrs = {stage = 1 : i64}
// CHECK: attrs = {stage = 2 : i64}
!v = tensor<16xf32>
func.func @told_apart(%a: !v) -> !v {
  %e = tensor.empty() : !v
  %x = linalg.exp {stage = 1} ins(%a : !v) outs(%e : !v) -> !v
  %y = linalg.abs {stage = 2} ins(%x : !v) outs(%e : !v) -> !v
  return %y : !v
}

// CHECK-LABEL: func @decomposed
// CHECK-DAG: attrs = {scores}
// CHECK-DAG: attrs = {whole_tensors}
// CHECK-DAG: border
!m = tensor<4x8xf32>
func.func @decomposed(%a: !m, %b: !m, %v: f32) -> (!m, !m, tensor<6x8xf32>) {
  %s = linalg.softmax {scores} dimension(1) ins(%a : !m) outs(%b : !m) -> !m
  %t = arith.mulf %a, %b {whole_tensors} : !m
  %p = tensor.pad %a low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } {border} : !m to tensor<6x8xf32>
  return %s, %t, %p : !m, !m, tensor<6x8xf32>
}

// Merging loops, tiling with fusion, packing and unrolling.
// CHECK-LABEL: func @scheduled
// CHECK: attrs = {tiled}
// CHECK: attrs = {epilogue}
// CHECK-COUNT-3: attrs = {tiled}
// CHECK: linalg.generic {{.*}}iterator_types = ["parallel"]{{.*}}attrs = {merged}
!s = tensor<16x16xf32>
func.func @scheduled(%a: !s, %b: !s) -> (!s, !s) {
  %e = tensor.empty() : !s
  %p = linalg.matmul {tiled} ins(%a, %b : !s, !s) outs(%a : !s) -> !s
  %q = linalg.abs {epilogue} ins(%p : !s) outs(%e : !s) -> !s
  %r = linalg.add {merged} ins(%a, %b : !s, !s) outs(%e : !s) -> !s
  return %q, %r : !s, !s
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.include @baton_normalize failures(propagate) (%root) : (!op) -> ()
    %add = transform.structured.match attributes {merged} in %root : (!op) -> !op
    %flat = transform.baton.merge_loops %add
    %matmul = transform.structured.match attributes {tiled} in %root : (!op) -> !op
    %tiles, %loop = transform.baton.tile %matmul sizes "[4]" fuse
    %packed, %copies = transform.baton.pack %tiles operand 1
    transform.baton.unroll %loop
    transform.include @baton_cleanup failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
}
