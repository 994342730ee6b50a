// RUN: %opt %s -transform-interpreter -split-input-file -verify-diagnostics | FileCheck %s

// Each loop keeps its result, whether it was left whole, needed no loop or got one.
// CHECK-LABEL: func @f
// CHECK:       scf.for
// CHECK-NOT:     scf.for
// CHECK:         linalg.matmul {{.*}} tensor<8x4xf32>, tensor<4x16xf32>
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiles, %i, %j, %k, %beyond = transform.baton.tile %op sizes "[0, 16, 4]"
    %ni = transform.baton.query count of %i
    %nj = transform.baton.query count of %j
    %nb = transform.baton.query count of %beyond
    %old = transform.baton.query count of %op
    %trips = transform.baton.query trip_counts of %k
    transform.baton.require "equal([%ni, %nj, %nb, %old, %trips], [0, 0, 0, 0, 3])"
    transform.yield
  }
}

// -----

// A remainder has a static shape, and one full tile needs no loop.
// CHECK-LABEL: func @f
// CHECK-NOT:   scf.for
// CHECK:       linalg.matmul {{.*}} -> tensor<6x16xf32>
// CHECK:       linalg.matmul {{.*}} -> tensor<2x16xf32>
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %twice = transform.merge_handles %op, %op : !transform.any_op
    %tiles = transform.baton.tile %twice sizes 6
    %extents = transform.baton.query extents of %tiles
    transform.baton.require "equal(%extents, [6, 16, 12, 2, 16, 12])"
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @f
// CHECK:       scf.forall
// CHECK:         affine.min
// CHECK:         linalg.matmul {{.*}} -> tensor<?x16xf32>
// CHECK-NOT:   linalg.matmul
// CHECK:       return
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tiles = transform.baton.tile %op sizes 3 masked parallel
    %bounds = transform.baton.query max_extents of %tiles
    transform.baton.require "equal(%bounds, [3, 16, 12])"
    transform.yield
  }
}

// -----

// The fill and the consumer move into the inner loop. The producer of A moves
// into the loop over rows only: in the other it would be computed again.
// CHECK-LABEL: func @f
// CHECK:       scf.for
// CHECK:         linalg.exp {{.*}} -> tensor<2x4xf32>
// CHECK:         scf.for
// CHECK:           linalg.fill {{.*}} -> tensor<2x8xf32>
// CHECK:           linalg.matmul
// CHECK:           linalg.abs {{.*}} -> tensor<2x8xf32>
func.func @f(%x: tensor<8x4xf32>, %b: tensor<4x16xf32>, %zero: f32) -> tensor<8x16xf32> {
  %e = tensor.empty() : tensor<8x16xf32>
  %a = linalg.exp ins(%x : tensor<8x4xf32>) outs(%x : tensor<8x4xf32>) -> tensor<8x4xf32>
  %c = linalg.fill ins(%zero : f32) outs(%e : tensor<8x16xf32>) -> tensor<8x16xf32>
  %p = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  %r = linalg.abs ins(%p : tensor<8x16xf32>) outs(%e : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %roots = transform.baton.get_roots %root
    transform.match.operation_name %roots ["linalg.abs"] : !transform.any_op
    %reductions, %own, %shared, %work = transform.baton.measure_group %roots
    transform.baton.require "equal([%reductions, %own, %shared], [1, 1, 64, 32, 256, 128])"
    %tiles = transform.baton.tile %op sizes "[2, 8]" producers
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the tiles of loop 2 write the same elements}}
    %tiles = transform.baton.tile %op sizes "[2, 0, 4]" parallel
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  // expected-note @below {{the payload op is this}}
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{4 sizes were given for 3 loops}}
    %tiles = transform.baton.tile %op sizes "[1, 1, 1, 1]"
    transform.yield
  }
}

// -----

// One target is refused, so the other stays as it is.
// CHECK-LABEL: func @f
// CHECK-NEXT:  linalg.matmul
func.func @f(%a: tensor<8x12xf32>, %b: tensor<12x16xf32>, %c: tensor<8x16xf32>) -> tensor<8x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x16xf32>) outs(%c : tensor<8x16xf32>) -> tensor<8x16xf32>
  return %r : tensor<8x16xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul", "func.return"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.sequence %ops : !transform.any_op failures(suppress) {
    ^bb0(%both: !transform.any_op):
      %tiles = transform.baton.tile %both sizes 2
    }
    transform.yield
  }
}

// -----

// A dynamic loop gets both cases, and a static one only its own.
// CHECK-LABEL: func @f
// CHECK:       scf.if
// CHECK:         affine.min
// CHECK:         linalg.matmul
// CHECK:       else
// CHECK:         linalg.matmul
func.func @f(%a: tensor<?x4xf32>, %b: tensor<4x8xf32>, %c: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x4xf32>, tensor<4x8xf32>) outs(%c : tensor<?x8xf32>) -> tensor<?x8xf32>
  return %r : tensor<?x8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %few, %many = transform.baton.specialize %op loop 0 at_most 3
    %narrow, %wide = transform.baton.specialize %many loop 1 at_most 3
    %bounds = transform.baton.query max_extents of %few
    %none = transform.baton.query count of %narrow
    %rest = transform.baton.query max_extents of %wide
    transform.baton.require "equal([%bounds, %none, %rest], [3, 8, 4, 0, dynamic, 8, 4])"
    transform.yield
  }
}

// -----

// The bias keeps the last loop apart.
// CHECK-LABEL: func @f
// CHECK:       linalg.generic {{.*}} tensor<20x3xf32>, tensor<3xf32>
func.func @f(%x: tensor<4x5x3xf32>, %bias: tensor<3xf32>) -> tensor<4x5x3xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (k)>,
                       affine_map<(i, j, k) -> (i, j, k)>],
      iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x, %bias : tensor<4x5x3xf32>, tensor<3xf32>) outs(%x : tensor<4x5x3xf32>) {
  ^bb0(%a: f32, %b: f32, %out: f32):
    %sum = arith.addf %a, %b : f32
    linalg.yield %sum : f32
  } -> tensor<4x5x3xf32>
  return %r : tensor<4x5x3xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %merged = transform.baton.merge_loops %op
    %extents = transform.baton.query extents of %merged
    transform.baton.require "equal(%extents, [20, 3])"
    transform.yield
  }
}
