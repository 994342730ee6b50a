// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

// Each op is known by its first extent.
func.func @payload(%a: memref<1x1xf32>, %b: memref<2x2xf32>, %c: memref<3xf32>, %d: memref<4xf32>, %s: memref<f32>) {
  linalg.matmul {level = 1} ins(%a, %a : memref<1x1xf32>, memref<1x1xf32>) outs(%a : memref<1x1xf32>)
  linalg.matmul {level = 2, hot} ins(%b, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%b : memref<2x2xf32>)
  linalg.exp {hot} ins(%c : memref<3xf32>) outs(%c : memref<3xf32>)
  linalg.reduce { arith.addf } ins(%d : memref<4xf32>) outs(%s : memref<f32>) dimensions = [0]
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @expect(%ops: !transform.any_op {transform.readonly},
                                   %wanted: !transform.param<i64> {transform.readonly}) {
    %found = transform.foreach %ops : !transform.any_op -> !transform.param<i64> {
    ^bb0(%op: !transform.any_op):
      %extents = transform.baton.query extents of %op
      %first = transform.baton.eval "%extents[0]"
      transform.yield %first : !transform.param<i64>
    }
    transform.baton.require "equal(%found, %wanted)"
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match in %root : (!transform.any_op) -> !transform.any_op
    %ops = transform.baton.filter %all is "linalg"

    %last = transform.baton.select %ops at -1
    %some = transform.baton.select %ops at "[2, 0, 9, 2, -5]" or_empty
    %selected = transform.merge_handles %last, %some : !transform.any_op
    %0 = transform.baton.eval "[4, 3, 1, 3]"
    transform.include @expect failures(propagate) (%selected, %0) : (!transform.any_op, !transform.param<i64>) -> ()

    %named, %rest = transform.baton.filter %ops named ["linalg.exp", "linalg.red*"]
    %contractions = transform.baton.filter %ops is "contraction"
    %elementwise = transform.baton.filter %ops is "elementwise"
    %by_kind = transform.merge_handles %named, %rest, %contractions, %elementwise : !transform.any_op
    %1 = transform.baton.eval "[3, 4,  1, 2,  1, 2,  3]"
    transform.include @expect failures(propagate) (%by_kind, %1) : (!transform.any_op, !transform.param<i64>) -> ()

    %hot = transform.baton.filter %ops has ["hot"]
    %level = transform.baton.filter %ops with {level = 1}
    %inputs = transform.baton.query inputs of %ops
    %masked = transform.baton.filter %ops is "reduction" where "%inputs == 1"
    %odd = transform.baton.filter %ops if {
    ^bb0(%op: !transform.any_op):
      %extents = transform.baton.query extents of %op
      transform.baton.require "%extents[0] % 2"
    }
    %by_test = transform.merge_handles %hot, %level, %masked, %odd : !transform.any_op
    %2 = transform.baton.eval "[2, 3,  1,  4,  1, 3]"
    transform.include @expect failures(propagate) (%by_test, %2) : (!transform.any_op, !transform.param<i64>) -> ()

    %operands = transform.get_operand %last[all] : (!transform.any_op) -> !transform.any_value
    %init = transform.baton.select %operands : !transform.any_value at 1
    %type = transform.get_type %init : (!transform.any_value) -> !transform.type
    // expected-remark @below {{memref<f32>}}
    transform.debug.emit_param_as_remark %type : !transform.type

    // expected-error @below {{the handle has 4 ops, but there are 2 elements in "[1, 0]"}}
    %bad = transform.baton.filter %ops where "[1, 0]"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{index 1 is outside a handle of 1}}
    %bad = transform.baton.select %root at 1
    transform.yield
  }
}
