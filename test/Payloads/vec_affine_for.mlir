// The affine.for carries vector<4xf32>.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: affine.for {{.*}} -> (vector<4xf32>)
// CHECK-NOT: shape_cast
// CHECK: affine.yield

func.func @f(%v: vector<1x4xf32>) -> vector<1x4xf32> {
  %r = affine.for %i = 0 to 8 iter_args(%a = %v) -> vector<1x4xf32> {
    %s = arith.addf %a, %a : vector<1x4xf32>
    affine.yield %s : vector<1x4xf32>
  }
  return %r : vector<1x4xf32>
}
