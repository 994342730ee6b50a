// A rank-0 map has no loops: generalizing gives a generic with no iterators, and tiling should be a no-op or a clean error.

// RUN: %opt %s %apply=generalize | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: linalg.generic {{.*}} iterator_types = []

func.func @f(%a: tensor<f32>, %o: tensor<f32>) -> tensor<f32> {
  %r = linalg.map { math.exp } ins(%a : tensor<f32>) outs(%o : tensor<f32>)
  return %r : tensor<f32>
}
