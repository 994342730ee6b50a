// Both maps become generics with no results.

// RUN: %opt %s %apply=generalize | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: {{^ *}}linalg.generic {{.*}} iterator_types = []
// CHECK: {{^ *}}linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]

func.func @f(%a: memref<f32>, %o: memref<f32>, %b: memref<?x4xf16, strided<[?, 2], offset: ?>>, %p: memref<?x4xf32>) {
  linalg.map { math.exp } ins(%a : memref<f32>) outs(%o : memref<f32>)
  linalg.map ins(%b : memref<?x4xf16, strided<[?, 2], offset: ?>>) outs(%p : memref<?x4xf32>) (%x: f16, %i: f32) {
    %e = arith.extf %x : f16 to f32
    linalg.yield %e : f32
  }
  return
}
