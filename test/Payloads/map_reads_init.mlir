// The body reads the init element, so the init must be treated as read. Prints (11,22,33).
// MLIR 22 bufferizes the map itself wrongly, so only its generic is run.

// RUN: %opt %s %apply=generalize | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup_and_generalize | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK: linalg.generic
// PRINTS: ( 11, 22, 33 )
// PRINTS-EMPTY:

func.func @main() {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %a = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %o = arith.constant dense<[10, 20, 30]> : tensor<3xi32>
  %r = linalg.map ins(%a : tensor<3xi32>) outs(%o : tensor<3xi32>) (%x: i32, %init: i32) {
    %s = arith.addi %x, %init : i32
    linalg.yield %s : i32
  }
  %v = vector.transfer_read %r[%c0], %z : tensor<3xi32>, vector<3xi32>
  vector.print %v : vector<3xi32>
  return
}
