// Both loops are promoted, whichever order the handle lists them in. Prints 3 then 5.

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=promote | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK-LABEL: func.func
// CHECK-NOT: scf.forall
// PRINTS: 3
// PRINTS-NEXT: 5
// PRINTS-EMPTY:

func.func @main() {
  scf.forall (%i) = (3) to (4) step (1) {
    scf.forall (%j) = (5) to (6) step (1) {
      vector.print %i : index
      vector.print %j : index
    }
  }
  return
}
