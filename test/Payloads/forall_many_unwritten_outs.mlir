// Twelve shared_outs and no inserts: every result is its init.

// RUN: %opt %s %apply=promote | FileCheck %s
// RUN: %opt %s %apply=patterns | FileCheck %s
// RUN: %opt %s %apply=cleanup | FileCheck %s

// CHECK: func.func @f(%[[X:.*]]: tensor
// CHECK-NEXT: return {{(%arg0, )+}}%[[X]] :

func.func @f(%x: tensor<4xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %r:12 = scf.forall (%i) in (1) shared_outs(%o0 = %x, %o1 = %x, %o2 = %x, %o3 = %x, %o4 = %x, %o5 = %x, %o6 = %x, %o7 = %x, %o8 = %x, %o9 = %x, %o10 = %x, %o11 = %x) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
    scf.forall.in_parallel {}
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7, %r#8, %r#9, %r#10, %r#11 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}
