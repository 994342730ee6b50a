// Either the init, result and reduction block all become vector<4xf32> together, or the loop is left alone.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.parallel {{.*}} -> vector<1x4xf32>
// CHECK: scf.reduce.return {{.*}} : vector<1x4xf32>

func.func @f(%v: vector<1x4xf32>, %n: index) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%v) -> vector<1x4xf32> {
    scf.reduce(%v : vector<1x4xf32>) {
    ^bb0(%x: vector<1x4xf32>, %y: vector<1x4xf32>):
      %s = arith.addf %x, %y : vector<1x4xf32>
      scf.reduce.return %s : vector<1x4xf32>
    }
  }
  return %r : vector<1x4xf32>
}
