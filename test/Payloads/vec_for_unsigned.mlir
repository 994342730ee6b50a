// The rebuilt loop must still compare unsigned: 100 to 200 step 50 in i8 is two trips. Prints ((4,4)).

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=drop | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK: scf.for unsigned {{.*}} -> (vector<2xi32>)
// CHECK-NOT: shape_cast
// CHECK: scf.yield
// PRINTS: ( ( 4, 4 ) )
// PRINTS-EMPTY:

func.func @f(%v: vector<1x2xi32>, %lb: i8, %ub: i8, %st: i8) -> vector<1x2xi32> {
  %r = scf.for unsigned %i = %lb to %ub step %st iter_args(%a = %v) -> vector<1x2xi32> : i8 {
    %s = arith.addi %a, %a : vector<1x2xi32>
    scf.yield %s : vector<1x2xi32>
  }
  return %r : vector<1x2xi32>
}
func.func @main() {
  %v = arith.constant dense<1> : vector<1x2xi32>
  %lb = arith.constant 100 : i8
  %ub = arith.constant 200 : i8
  %st = arith.constant 50 : i8
  %r = func.call @f(%v, %lb, %ub, %st) : (vector<1x2xi32>, i8, i8, i8) -> vector<1x2xi32>
  vector.print %r : vector<1x2xi32>
  return
}
