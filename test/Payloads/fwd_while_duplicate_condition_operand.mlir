// One scf.if result is forwarded twice by scf.condition; both after-region arguments get the then value. Prints 5 5.

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=cleanup | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// PRINTS: 5
// PRINTS-NEXT: 5
// PRINTS-EMPTY:

func.func @main() {
  %c0 = arith.constant 0 : i32
  %c5 = arith.constant 5 : i32
  %c77 = arith.constant 77 : i32
  %r:2 = scf.while (%k = %c0) : (i32) -> (i32, i32) {
    %go = arith.cmpi eq, %k, %c0 : i32
    %t = scf.if %go -> i32 {
      %u = arith.addi %k, %c5 : i32
      scf.yield %u : i32
    } else {
      scf.yield %c77 : i32
    }
    scf.condition(%go) %t, %t : i32, i32
  } do {
  ^bb0(%p: i32, %q: i32):
    vector.print %p : i32
    vector.print %q : i32
    scf.yield %p : i32
  }
  return
}
