// An all-unit elementwise op is rewritten on vector<1xf32> without a crash.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: arith.mulf {{.*}} : vector<1xf32>

func.func @f(%a: vector<1x1x1xf32>, %b: vector<1x1x1xf32>) -> vector<1x1x1xf32> {
  %r = arith.mulf %a, %b : vector<1x1x1xf32>
  return %r : vector<1x1x1xf32>
}
