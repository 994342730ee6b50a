// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// A fill stays. The matmul's attribute and its handle go to the generic.
// CHECK-LABEL: func.func @f(
// CHECK:       linalg.generic
// CHECK:         linalg.index 1
// CHECK:       linalg.fill
// CHECK:       linalg.generic {{.*}} "reduction"]} {{.*}} attrs = {followed, mine}
!t = tensor<4x4xf32>
func.func @f(%a: !t, %x: f32) -> !t {
  %ramp = tensor.generate {
  ^bb0(%i: index, %j: index):
    %integer = arith.index_cast %j : index to i32
    %float = arith.sitofp %integer : i32 to f32
    tensor.yield %float : f32
  } : !t
  %init = linalg.fill ins(%x : f32) outs(%a : !t) -> !t
  %r = linalg.matmul {mine} ins(%a, %ramp : !t, !t) outs(%init : !t) -> !t
  return %r : !t
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.generalize
    } {no_fold}
    transform.annotate %matmul "followed" : !op
    transform.yield
  }
}
