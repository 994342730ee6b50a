// The 1st and 3rd add are in an scf.for, the 2nd is not. Asking for the scf.for parent with allow_empty_results
// must give an empty handle (as documented), or both loops if skipping is asked for; never only the first loop.

// RUN: %opt %s %apply=parents | FileCheck %s

// CHECK: IR printer: none
// CHECK-NEXT: IR printer: both
// CHECK-COUNT-2: scf.for
// CHECK-NOT: scf.for
// CHECK: module

func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    %a = arith.addi %i, %i : index
  }
  %b = arith.addi %n, %n : index
  scf.for %i = %n to %n step %n {
    %c = arith.addi %i, %i : index
    %d = arith.muli %i, %c : index
    %e = arith.muli %i, %d : index
  }
  return
}
