// RUN: %opt %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @last_tile
// CHECK: scf.for
// CHECK-NOT: scf.for
func.func @last_tile(%n: index) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %n step %c8 {
    %size = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%n]
    scf.for %j = %c0 to %size step %c8 {
      vector.print %j : index
    }
  }
  return
}

// A sum of small numbers cannot wrap, though it has no flag.
// CHECK-LABEL: func @small_sum
// CHECK: scf.forall
// CHECK-NOT: scf.for
func.func @small_sum() {
  %c2 = arith.constant 2 : index
  scf.forall (%i) in (16) {
    %end = arith.addi %i, %c2 : index
    scf.forall (%j) = (%i) to (%end) step (2) {
      vector.print %j : index
    }
  }
  return
}

// Were integers unbounded, the loop would never run.
// CHECK-LABEL: func @may_wrap
// CHECK: scf.forall
func.func @may_wrap(%n: index) {
  %c1 = arith.constant 1 : index
  %end = arith.subi %n, %c1 : index
  scf.forall (%j) = (%n) to (%end) step (1) {
    vector.print %j : index
  }
  return
}

// Three levels of tiles: each has at least one element.
// CHECK-LABEL: func @nested_tiles
// CHECK-COUNT-3: scf.for
// CHECK-NOT: scf.for
func.func @nested_tiles(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c64 = arith.constant 64 : index
  %c512 = arith.constant 512 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  scf.for %i = %c0 to %n step %c512 {
    %large = affine.min affine_map<(d0)[s0] -> (512, s0 - d0)>(%i)[%n]
    scf.for %j = %c0 to %large step %c64 {
      %medium = affine.min affine_map<(d0, d1) -> (64, d1 - d0)>(%j, %large)
      scf.for %k = %c0 to %medium step %c8 {
        %small = affine.min affine_map<(d0, d1) -> (8, d1 - d0)>(%k, %medium)
        scf.for %l = %c0 to %small step %c8 {
          vector.print %l : index
        }
      }
    }
  }
  return
}

// CHECK-LABEL: func @never
// CHECK-NOT: scf.for
// CHECK-NOT: vector.print
func.func @never(%n: index, %m: index) {
  %below = arith.minsi %n, %m : index
  scf.forall (%i, %j) = (0, %n) to (%m, %below) step (1, 1) {
    vector.print %j : index
  }
  return
}

// CHECK-LABEL: func @extremes
// CHECK: arith.constant 9223372036854775806
// CHECK-NEXT: vector.print
// CHECK-NEXT: scf.forall
func.func @extremes(%n: index) {
  scf.forall (%i) = (9223372036854775806) to (9223372036854775807) step (1) {
    vector.print %i : index
  }
  scf.forall (%i) = (-9223372036854775807) to (%n) step (9223372036854775807) {
    vector.print %i : index
  }
  return
}

// 100 to 200 is one trip if unsigned, and none if signed.
// CHECK-LABEL: func @signedness
// CHECK-NOT: scf.for
// CHECK: vector.print %c100_i8
// CHECK-NEXT: return
func.func @signedness() {
  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  scf.for unsigned %i = %from to %to step %from : i8 {
    vector.print %i : i8
  }
  scf.for %i = %from to %to step %from : i8 {
    vector.print %i : i8
  }
  return
}

// CHECK-LABEL: func @affine
// CHECK-SAME: (%[[N:.*]]: index, %[[X:.*]]: index)
// CHECK: %[[I:.*]] = affine.apply #{{.*}}()[%[[N]]]
// CHECK-NEXT: return %[[I]], %[[X]]
func.func @affine(%n: index, %x: index) -> (index, index) {
  %r:2 = affine.for %i = affine_map<()[s0] -> (s0 * 2)>()[%n] to affine_map<()[s0] -> (s0 * 2 + 3)>()[%n] step 4
      iter_args(%a = %x, %b = %n) -> (index, index) {
    affine.yield %i, %a : index, index
  }
  return %r#0, %r#1 : index, index
}

// CHECK-LABEL: func @semi_affine
// CHECK: scf.forall
func.func @semi_affine(%n: index, %m: index) {
  %end = affine.apply affine_map<()[s0, s1] -> (s0 * s1 + s0 mod s1)>()[%n, %m]
  scf.forall (%i) = (0) to (%end) step (%m) {
    vector.print %i : index
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %foralls = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.baton.promote_forall %foralls : !op
    %fors = transform.structured.match ops{["scf.for", "affine.for"]} in %root : (!op) -> !op
    transform.baton.promote_for %fors : !op
    transform.yield
  }
}
