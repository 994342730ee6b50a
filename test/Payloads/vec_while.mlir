// Init, both regions and the result all carry vector<4xf32>, with casts only outside the loop.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.while {{.*}} : (vector<4xf32>) -> vector<4xf32>
// CHECK-NOT: shape_cast
// CHECK: scf.yield {{.*}} : vector<4xf32>

func.func private @go() -> i1
func.func @f(%v: vector<1x4xf32>) -> vector<1x4xf32> {
  %r = scf.while (%a = %v) : (vector<1x4xf32>) -> vector<1x4xf32> {
    %c = func.call @go() : () -> i1
    scf.condition(%c) %a : vector<1x4xf32>
  } do {
  ^bb0(%b: vector<1x4xf32>):
    %s = arith.addf %b, %b : vector<1x4xf32>
    scf.yield %s : vector<1x4xf32>
  }
  return %r : vector<1x4xf32>
}
