// All dims are unit: the loop carries vector<1xf32> (or a scalar) and rewriting terminates.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.for {{.*}} -> (vector<1xf32>)
// CHECK-NOT: shape_cast
// CHECK: scf.yield

func.func @f(%v: vector<1x1xf32>, %n: index) -> vector<1x1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v) -> vector<1x1xf32> {
    %s = arith.addf %a, %a : vector<1x1xf32>
    scf.yield %s : vector<1x1xf32>
  }
  return %r : vector<1x1xf32>
}
