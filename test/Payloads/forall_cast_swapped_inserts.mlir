// Two trips; folding the casts into the loop must keep each insert on its own shared_out. Prints (1,1) then (2,2).

// RUN: cat %s | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: %opt %s %apply=promote | tee %t | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines
// RUN: FileCheck %s < %t
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | %execute | FileCheck %s --check-prefix=PRINTS --match-full-lines

// CHECK: scf.forall
// PRINTS: ( 1, 1 )
// PRINTS-NEXT: ( 2, 2 )
// PRINTS-EMPTY:

func.func @f(%a: tensor<1xi32>, %b: tensor<1xi32>, %x: tensor<2xi32>, %y: tensor<2xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %dx = tensor.cast %x : tensor<2xi32> to tensor<?xi32>
  %dy = tensor.cast %y : tensor<2xi32> to tensor<?xi32>
  %r:2 = scf.forall (%i) in (2) shared_outs(%p = %dx, %q = %dy) -> (tensor<?xi32>, tensor<?xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %b into %q[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
      tensor.parallel_insert_slice %a into %p[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
    }
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %a = arith.constant dense<1> : tensor<1xi32>
  %b = arith.constant dense<2> : tensor<1xi32>
  %x = arith.constant dense<7> : tensor<2xi32>
  %y = arith.constant dense<9> : tensor<2xi32>
  %r:2 = func.call @f(%a, %b, %x, %y) : (tensor<1xi32>, tensor<1xi32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  %v = vector.transfer_read %r#0[%c0], %z : tensor<?xi32>, vector<2xi32>
  %w = vector.transfer_read %r#1[%c0], %z : tensor<?xi32>, vector<2xi32>
  vector.print %v : vector<2xi32>
  vector.print %w : vector<2xi32>
  return
}
