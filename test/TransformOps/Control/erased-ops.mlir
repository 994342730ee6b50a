// A loop over payload ops skips those that an earlier iteration erased.
// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @under_foreach
// CHECK:       scf.for
// CHECK:         linalg.matmul
// CHECK:         linalg.add
// CHECK-NOT:   scf.for
!m = tensor<8x8xf32>
func.func @under_foreach(%a: !m, %b: !m, %c: !m) -> !m {
  // expected-remark @below {{visited}}
  %product = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  %empty = tensor.empty() : !m
  %sum = linalg.add ins(%product, %a : !m, !m) outs(%empty : !m) -> !m
  return %sum : !m
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul", "linalg.add"]} in %root : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      transform.debug.emit_remark_at %op, "visited" : !op
      %tiles = transform.baton.tile %op sizes "[4]" fuse
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @under_foreach_match
// CHECK:       scf.for
// CHECK:         linalg.matmul
// CHECK:         linalg.add
// CHECK-NOT:   scf.for
!m = tensor<8x8xf32>
func.func @under_foreach_match(%a: !m, %b: !m, %c: !m) -> !m {
  // expected-remark @below {{visited}}
  %product = linalg.matmul ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  %empty = tensor.empty() : !m
  %sum = linalg.add ins(%product, %a : !m, !m) outs(%empty : !m) -> !m
  return %sum : !m
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["linalg.matmul", "linalg.add"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @tile(%op: !op {transform.readonly}) {
    transform.debug.emit_remark_at %op, "visited" : !op
    %tiles = transform.baton.tile %op sizes "[4]" fuse
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.foreach_match in %function @match -> @tile : (!op) -> !op
    transform.yield
  }
}

// -----

// What an iteration yielded is dropped from the result if a later one erases it.
// CHECK-LABEL: func @yielded
!v = tensor<8xf32>
func.func @yielded(%a: !v) -> !v {
  %empty = tensor.empty() : !v
  %first = linalg.exp ins(%a : !v) outs(%empty : !v) -> !v
  %second = linalg.abs ins(%first : !v) outs(%empty : !v) -> !v
  return %second : !v
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %kept = transform.foreach %ops : !op -> !op {
    ^bb0(%op: !op):
      %last, %others = transform.baton.filter %op named ["linalg.abs"]
      %tiles = transform.baton.tile %last sizes "[4]" fuse producers
      transform.yield %others : !op
    }
    %count = transform.baton.query count of %kept
    transform.baton.require "%count == 0" else "the exponential was fused and erased"
    transform.yield
  }
}
