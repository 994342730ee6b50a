// Both inserts are chained into the one result. Prints (1,2,3,4).

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=promote | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK-LABEL: func.func
// CHECK-NOT: scf.forall
// PRINTS: ( 1, 2, 3, 4 )
// PRINTS-EMPTY:

func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>, %x: tensor<4xi32>, %y: tensor<4xi32>, %n: index) -> (tensor<4xi32>) {
  %r:1 = scf.forall (%i) in (1) shared_outs(%o0 = %x) -> (tensor<4xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %o0[0] [2] [1] : tensor<2xi32> into tensor<4xi32>
      tensor.parallel_insert_slice %b into %o0[2] [2] [1] : tensor<2xi32> into tensor<4xi32>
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
