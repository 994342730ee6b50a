// The scalable [1] is not a unit dim: the loop carries vector<[1]x4xf32>.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.for {{.*}} -> (vector<[1]x4xf32>)
// CHECK-NOT: shape_cast
// CHECK: scf.yield

func.func @f(%v: vector<1x[1]x4xf32>, %n: index) -> vector<1x[1]x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v) -> vector<1x[1]x4xf32> {
    %s = arith.addf %a, %a : vector<1x[1]x4xf32>
    scf.yield %s : vector<1x[1]x4xf32>
  }
  return %r : vector<1x[1]x4xf32>
}
