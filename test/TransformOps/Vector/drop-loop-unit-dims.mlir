// RUN: %opt %s --split-input-file --transform-interpreter | FileCheck %s

// A register tile: casts remain only after the reads and around the nest.
// CHECK-LABEL: func @kernel
// CHECK: scf.for {{.*}} -> (vector<6x64xf32>)
// CHECK-NEXT: scf.for {{.*}} -> (vector<6x64xf32>)
// CHECK-NEXT: vector.transfer_read
// CHECK-NEXT: vector.shape_cast {{.*}} to vector<6xf32>
// CHECK-NEXT: vector.transfer_read
// CHECK-NEXT: vector.shape_cast {{.*}} to vector<64xf32>
// CHECK-NEXT: vector.broadcast {{.*}} : vector<6xf32> to vector<64x6xf32>
// CHECK-NEXT: vector.transpose {{.*}} [1, 0] : vector<64x6xf32> to vector<6x64xf32>
// CHECK-NEXT: vector.broadcast {{.*}} : vector<64xf32> to vector<6x64xf32>
// CHECK-NEXT: vector.fma {{.*}} {followed} : vector<6x64xf32>
// CHECK-NEXT: scf.yield
// CHECK-NEXT: } {followed}
// CHECK-NEXT: arith.constant dense<0.000000e+00> : vector<6x64xf32>
// CHECK-NEXT: arith.maximumf
// CHECK-NEXT: scf.yield
// CHECK-NEXT: } {followed}
// CHECK-NEXT: vector.shape_cast
// CHECK-NEXT: return
!tile = vector<1x1x6x64xf32>
func.func @kernel(%a: memref<?x6xf32>, %b: memref<?x64xf32>, %init: !tile, %n: index, %pad: f32) -> !tile {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %init) -> !tile {
    %s = scf.for %k = %c0 to %n step %c1 iter_args(%sum = %outer) -> !tile {
      %column = vector.transfer_read %a[%k, %c0], %pad : memref<?x6xf32>, vector<1x6xf32>
      %row = vector.transfer_read %b[%k, %c0], %pad : memref<?x64xf32>, vector<1x64xf32>
      %wide = vector.broadcast %column : vector<1x6xf32> to vector<1x64x1x6xf32>
      %left = vector.transpose %wide, [0, 2, 3, 1] : vector<1x64x1x6xf32> to !tile
      %right = vector.broadcast %row : vector<1x64xf32> to !tile
      %next = vector.fma %left, %right, %sum : !tile
      scf.yield %next : !tile
    }
    %zero = arith.constant dense<0.0> : !tile
    %relu = arith.maximumf %s, %zero : !tile
    scf.yield %relu : !tile
  }
  return %r : !tile
}

// CHECK-LABEL: func @branches
// CHECK-NEXT: vector.shape_cast
// CHECK-NEXT: scf.index_switch {{.*}} -> vector<4xf32>, index
// CHECK-NOT: shape_cast
// CHECK: scf.execute_region -> vector<4xf32>
// CHECK-NOT: {{shape_cast|transpose}}
// CHECK: vector.shape_cast {{.*}} : vector<4xf32> to vector<4x1xf32>
// CHECK-NEXT: return
func.func @branches(%v: vector<1x4xf32>, %n: index) -> vector<4x1xf32> {
  %r:2 = scf.index_switch %n -> vector<1x4xf32>, index
  case 0 {
    scf.yield %v, %n : vector<1x4xf32>, index
  }
  default {
    %negated = arith.negf %v : vector<1x4xf32>
    scf.yield %negated, %n : vector<1x4xf32>, index
  }
  %s = scf.execute_region -> vector<4x1xf32> {
    %t = vector.transpose %r#0, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
    scf.yield %t : vector<4x1xf32>
  }
  return %s : vector<4x1xf32>
}

// CHECK-LABEL: func @trivial_trip_counts
// CHECK-COUNT-2: affine.for {{.*}} -> (vector<4xf32>)
func.func @trivial_trip_counts(%v: vector<1x4xf32>) -> vector<1x4xf32> {
  %r = affine.for %i = 0 to 0 iter_args(%a = %v) -> vector<1x4xf32> {
    affine.yield %a : vector<1x4xf32>
  }
  %s = affine.for %i = 0 to 1 iter_args(%a = %r) -> vector<1x4xf32> {
    affine.yield %a : vector<1x4xf32>
  }
  return %s : vector<1x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %inner = transform.structured.match ops{["scf.for", "vector.fma"]} in %root : (!op) -> !op
    %targets = transform.merge_handles %inner, %root, %inner : !op
    transform.baton.drop_loop_unit_dims %targets : !op
    transform.annotate %inner "followed" : !op
    transform.yield
  }
}

// -----

// Only the target changes, and the cast of an invariant stays outside it.
// CHECK-LABEL: func @scope
// CHECK: arith.negf {{.*}} : vector<1x4xf32>
// CHECK-NEXT: vector.shape_cast
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.addf {{.*}} : vector<4xf32>
func.func @scope(%v: vector<1x4xf32>) -> vector<1x4xf32> {
  %invariant = arith.negf %v : vector<1x4xf32>
  %r = affine.for %i = 0 to 8 iter_args(%a = %v) -> vector<1x4xf32> {
    %s = arith.addf %a, %invariant : vector<1x4xf32>
    affine.yield %s : vector<1x4xf32>
  }
  return %r : vector<1x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %none = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.baton.drop_loop_unit_dims %none : !op
    %loop = transform.structured.match ops{["affine.for"]} in %root : (!op) -> !op
    transform.baton.drop_loop_unit_dims %loop : !op
    transform.yield
  }
}
