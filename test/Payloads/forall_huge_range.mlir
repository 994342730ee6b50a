// The range is wider than INT64_MAX and makes 3 trips, so the loop must stay. Prints three values.

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=promote | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK: scf.forall
// PRINTS: -6000000000000000000
// PRINTS-NEXT: -2000000000000000000
// PRINTS-NEXT: 2000000000000000000
// PRINTS-EMPTY:

func.func @main() {
  scf.forall (%i) = (-6000000000000000000) to (6000000000000000000) step (4000000000000000000) {
    %v = arith.index_cast %i : index to i64
    vector.print %v : i64
  }
  return
}
