// A 0-d vector has no dims to drop: leave the loop as it is.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.for {{.*}} -> (vector<f32>)
// CHECK-NOT: shape_cast
// CHECK: scf.yield

func.func @f(%v: vector<f32>, %n: index) -> vector<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v) -> vector<f32> {
    %s = arith.addf %a, %a : vector<f32>
    scf.yield %s : vector<f32>
  }
  return %r : vector<f32>
}
