// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// The first 16 uses keep the tensor, and the other 4 get a copy.
// CHECK-LABEL:    func.func @f(
// CHECK:          %[[COPY:.*]] = tensor.empty()
// CHECK-NEXT:     %[[EMPTY:.*]] = tensor.empty()
// CHECK-NOT:      tensor.empty
// CHECK-COUNT-16: linalg.negf {{.*}} outs(%[[EMPTY]] :
// CHECK-COUNT-4:  linalg.negf {{.*}} outs(%[[COPY]] :
// CHECK-NOT:      linalg.negf
!t = tensor<4xf32>
func.func @f(%a: !t) -> !t {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %empty = tensor.empty() : !t
  %r = scf.for %i = %c0 to %c20 step %c1 iter_args(%x = %a) -> !t {
    %next = linalg.negf ins(%x : !t) outs(%empty : !t) -> !t
    scf.yield %next : !t
  }
  return %r : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!op) -> !op
    transform.loop.unroll %loop {factor = 20} : !op
    transform.baton.split_empties %root
    transform.yield
  }
}
