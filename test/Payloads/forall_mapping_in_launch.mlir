// Only thread 0 of the 32 may do the atomic add. Promotion must leave this mapped loop alone (or add a guard).

// RUN: %opt %s %apply=promote | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | FileCheck %s

// CHECK: scf.forall
// CHECK: {mapping = [#gpu.thread<x>]}

func.func @f(%m: memref<4xi32>, %v: i32) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%i) in (1) {
      %old = memref.atomic_rmw addi %v, %m[%i] : (i32, memref<4xi32>) -> i32
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
