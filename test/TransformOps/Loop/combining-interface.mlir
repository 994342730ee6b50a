// RUN: %opt --load-dialect-plugin=%build/lib/BatonTestDialect.so %s --transform-interpreter | FileCheck %s

// CHECK-LABEL: func @joins_in
// CHECK-SAME: (%[[E:.*]]: f32, %[[S:.*]]: tensor<2xf32>, %[[X:.*]]: tensor<4xf32>, %[[Y:.*]]: tensor<4xf32>)
// CHECK: %[[A:.*]] = tensor.insert_slice %[[S]] into %[[Y]]
// CHECK-NEXT: %[[B:.*]] = tensor.insert %[[E]] into %[[A]]
// CHECK-NEXT: return %[[X]], %[[B]]
func.func @joins_in(%e: f32, %s: tensor<2xf32>, %x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%p = %x, %q = %y) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %q[2] [2] [1] : tensor<2xf32> into tensor<4xf32>
      "baton_test.insert"(%e, %q, %i) : (f32, tensor<4xf32>, index) -> ()
    }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

// CHECK-LABEL: func @keeps_its_loop
// CHECK: scf.forall
// CHECK: baton_test.opaque_insert
// CHECK: scf.forall
// CHECK: parallel_only
func.func @keeps_its_loop(%e: f32, %x: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%p = %x) -> tensor<4xf32> {
    scf.forall.in_parallel {
      "baton_test.opaque_insert"(%e, %p, %i) : (f32, tensor<4xf32>, index) -> ()
    }
  }
  %s = scf.forall (%i) in (1) shared_outs(%p = %r) -> tensor<4xf32> {
    scf.forall.in_parallel {
      "baton_test.insert"(%e, %p, %i) {parallel_only} : (f32, tensor<4xf32>, index) -> ()
    }
  }
  return %s : tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.baton.promote_forall %loops : !op
    transform.yield
  }
}
