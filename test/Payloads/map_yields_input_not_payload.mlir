// The body yields its input, not the add; printing must keep that. Prints (1,2).

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=generalize | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup_and_generalize | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK: linalg.generic
// PRINTS: ( 1, 2 )
// PRINTS-EMPTY:

func.func @main() {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %o = tensor.empty() : tensor<2xi32>
  %r = linalg.map ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%o : tensor<2xi32>) (%x: i32, %y: i32, %init: i32) {
    %s = arith.addi %x, %y : i32
    linalg.yield %x : i32
  }
  %v = vector.transfer_read %r[%c0], %z : tensor<2xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  return
}
