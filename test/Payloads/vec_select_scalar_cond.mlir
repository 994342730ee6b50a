// The select keeps its scalar condition and works on vector<4xf32>.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: arith.select %arg0, {{.*}} : vector<4xf32>

func.func @f(%c: i1, %a: vector<1x4xf32>, %b: vector<1x4xf32>) -> vector<1x4xf32> {
  %r = arith.select %c, %a, %b : vector<1x4xf32>
  return %r : vector<1x4xf32>
}
