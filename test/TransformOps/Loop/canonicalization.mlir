// RUN: %opt %s --transform-interpreter | FileCheck %s

// Upstream deletes these loops: their ranges overflow.
// CHECK-LABEL: func @wide_ranges
// CHECK: scf.for
// CHECK: scf.parallel
func.func @wide_ranges() {
  %low = arith.constant -100 : i8
  %high = arith.constant 100 : i8
  %ten = arith.constant 10 : i8
  scf.for %i = %low to %high step %ten : i8 {
    vector.print %i : i8
  }
  %from = arith.constant -6000000000000000000 : index
  %to = arith.constant 6000000000000000000 : index
  %step = arith.constant 4000000000000000000 : index
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    vector.print %i : index
  }
  return
}

// The other upstream patterns are there, the guarded ones too.
// CHECK-LABEL: func @simplifies
// CHECK-NEXT: %[[THREE:.*]] = arith.constant 3
// CHECK-NEXT: vector.print %[[THREE]]
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %arg0, %[[THREE]]
// CHECK-NEXT: return %[[SUM]]
func.func @simplifies(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c3) to (%c3) step (%c1) {
    vector.print %i : index
  }
  vector.print %c3 : index
  %a = arith.addi %n, %c1 : index
  %b = arith.addi %a, %c2 : index
  return %b : index
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.baton.canonicalization
    } : !op
    transform.yield
  }
}
