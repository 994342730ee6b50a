// ub = lb + 1 (no nsw flag) is one trip unless the add wraps. Prints (7,1,2,7).

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=promote | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=guard | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s --check-prefix=GUARD < %t
// RUN: %opt %s %apply=cleanup | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK: scf.forall
// GUARD: scf.if
// GUARD-NOT: scf.forall
// PRINTS: ( 7, 1, 2, 7 )
// PRINTS-EMPTY:

func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>, %x: tensor<4xi32>, %y: tensor<4xi32>, %n: index) -> (tensor<4xi32>) {
  %c1 = arith.constant 1 : index
  %u = arith.addi %n, %c1 : index
  %r:1 = scf.forall (%i) = (%n) to (%u) step (1) shared_outs(%o0 = %x) -> (tensor<4xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %o0[%i] [2] [1] : tensor<2xi32> into tensor<4xi32>
    }
  }
  return %r#0 : tensor<4xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %n = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %b = arith.constant dense<[3, 4]> : tensor<2xi32>
  %x = arith.constant dense<7> : tensor<4xi32>
  %y = arith.constant dense<9> : tensor<4xi32>
  %r:1 = func.call @f(%a, %b, %x, %y, %n) : (tensor<2xi32>, tensor<2xi32>, tensor<4xi32>, tensor<4xi32>, index) -> (tensor<4xi32>)
  %v0 = vector.transfer_read %r#0[%c0], %z : tensor<4xi32>, vector<4xi32>
  vector.print %v0 : vector<4xi32>
  return
}
