// The store is done by one GPU thread only; do not drop the mapped loop unless the user asks for it.

// RUN: %opt %s %apply=promote | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | FileCheck %s

// CHECK: scf.forall
// CHECK: {mapping = [#gpu.thread<x>]}

func.func @f(%m: memref<4xi32>, %v: i32) {
  scf.forall (%i) in (1) {
    %old = memref.atomic_rmw addi %v, %m[%i] : (i32, memref<4xi32>) -> i32
  } {mapping = [#gpu.thread<x>]}
  return
}
