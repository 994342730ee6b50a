// Both results survive and the output verifies.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: arith.addui_extended {{.*}} : vector<4xi32>, vector<4xi1>
// CHECK-COUNT-2: vector.shape_cast

func.func @f(%a: vector<1x4xi32>, %b: vector<1x4xi32>) -> (vector<1x4xi32>, vector<1x4xi1>) {
  %s, %o = arith.addui_extended %a, %b : vector<1x4xi32>, vector<1x4xi1>
  return %s, %o : vector<1x4xi32>, vector<1x4xi1>
}
