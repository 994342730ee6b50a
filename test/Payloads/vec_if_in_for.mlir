// The loop and the scf.if both carry vector<4xf32>, with no casts left inside the loop.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.for {{.*}} -> (vector<4xf32>)
// CHECK-NEXT: scf.if {{.*}} -> (vector<4xf32>)
// CHECK-NOT: shape_cast
// CHECK: {{^    }}}

func.func @f(%v: vector<1x4xf32>, %n: index, %c: i1) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v) -> vector<1x4xf32> {
    %t = scf.if %c -> vector<1x4xf32> {
      %s = arith.addf %a, %a : vector<1x4xf32>
      scf.yield %s : vector<1x4xf32>
    } else {
      scf.yield %a : vector<1x4xf32>
    }
    scf.yield %t : vector<1x4xf32>
  }
  return %r : vector<1x4xf32>
}
