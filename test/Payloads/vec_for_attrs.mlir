// The loop carries vector<4xf32>; my.tag stays on the loop and my.op on the add.

// RUN: %opt %s %apply=drop | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s

// CHECK: scf.for {{.*}} -> (vector<4xf32>)
// CHECK-NEXT: arith.addf {{.*}} fastmath<fast> {my.op} : vector<4xf32>
// CHECK-NEXT: scf.yield
// CHECK-NEXT: } {my.tag}

func.func @f(%v: vector<1x4xf32>, %n: index) -> vector<1x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v) -> vector<1x4xf32> {
    %s = arith.addf %a, %a fastmath<fast> {my.op} : vector<1x4xf32>
    scf.yield %s : vector<1x4xf32>
  } {my.tag}
  return %r : vector<1x4xf32>
}
