// The generic keeps my.tag.

// RUN: %opt %s %apply=generalize | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: linalg.generic {{.*}} attrs = {my.tag = 3 : i32}

func.func @f(%a: tensor<4xf32>, %o: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.map { math.exp } ins(%a : tensor<4xf32>) outs(%o : tensor<4xf32>) {my.tag = 3 : i32}
  return %r : tensor<4xf32>
}
