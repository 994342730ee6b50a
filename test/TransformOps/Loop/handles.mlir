// RUN: %opt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope | FileCheck %s

// Repeated and nested targets, with handles to results, arguments and the body.
// CHECK-LABEL: func @nested
// CHECK-NOT: scf.forall
// CHECK: math.exp {{.*}} {body}
// CHECK: tensor.insert_slice {{.*}} {my.tag, result} {{.*}} loc("insert")
// expected-remark @below {{shared_out}}
// expected-note @below {{block argument #0}}
func.func @nested(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = scf.forall (%i) in (1) shared_outs(%o = %x) -> tensor<4xf32> {
    %e = math.exp %o : tensor<4xf32>
    scf.forall (%j) in (0) {
      scf.forall (%k) in (1) {
        vector.print %k : index
      }
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %e into %o[0] [4] [1] {my.tag} : tensor<4xf32> into tensor<4xf32> loc("insert")
    }
  } {outer}
  return %r : tensor<4xf32>
}

!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %outer = transform.structured.match attributes{outer} in %root : (!op) -> !op
    %exp = transform.structured.match ops{["math.exp"]} in %root : (!op) -> !op
    %print = transform.structured.match ops{["vector.print"]} in %root : (!op) -> !op
    %result = transform.get_result %outer[0] : (!op) -> !value
    %shared = transform.get_operand %exp[0] : (!op) -> !value
    %targets = transform.merge_handles %outer, %loops, %loops : !op
    transform.baton.promote_forall %targets : !op
    transform.baton.promote_forall %targets {strict} : !op
    %gone = transform.merge_handles %loops, %outer, %print : !op
    transform.debug.emit_remark_at %gone, "still in a handle" : !op
    transform.debug.emit_remark_at %shared, "shared_out" : !value
    transform.annotate %exp "body" : !op
    %insert = transform.get_defining_op %result : (!value) -> !op
    transform.annotate %insert "result" : !op
    transform.yield
  }
}

// -----

// Under canonicalization, the handle does not move to the inner loop.
// CHECK-LABEL: func @canonicalized
// CHECK: scf.for
// CHECK-NOT: scf.for
// CHECK-NOT: followed
// CHECK: return
func.func @canonicalized(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %x) -> f32 {
    %s = scf.for %j = %c0 to %n step %c1 iter_args(%b = %a) -> f32 {
      %e = math.exp %b : f32
      scf.yield %e : f32
    }
    scf.yield %s : f32
  } {outer}
  return %r : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %outer = transform.structured.match attributes{outer} in %root : (!op) -> !op
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.baton.canonicalization
    } : !op
    transform.annotate %outer "followed" : !op
    transform.yield
  }
}
