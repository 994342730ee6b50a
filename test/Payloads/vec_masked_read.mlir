// A vector.mask region must hold exactly one op: put no casts inside it. The loop carries vector<4xf32>.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.for {{.*}} -> (vector<4xf32>)
// CHECK-NEXT: vector.mask %{{.*}} { vector.transfer_read {{.*}}, vector<1x4xf32> }
// CHECK-NEXT: vector.shape_cast
// CHECK-NEXT: arith.addf {{.*}} : vector<4xf32>

func.func @f(%v: vector<1x4xf32>, %m: vector<1x4xi1>, %n: index, %b: memref<?x?xf32>, %p: f32) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v) -> vector<1x4xf32> {
    %l = vector.mask %m { vector.transfer_read %b[%i, %c0], %p : memref<?x?xf32>, vector<1x4xf32> } : vector<1x4xi1> -> vector<1x4xf32>
    %s = arith.addf %a, %l : vector<1x4xf32>
    scf.yield %s : vector<1x4xf32>
  }
  return %r : vector<1x4xf32>
}
