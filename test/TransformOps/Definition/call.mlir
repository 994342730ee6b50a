// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.baton.constant @rows = 6
  transform.named_sequence private @divide(%a: !int, %b: !int) -> (!int, !int) {
    %quotient, %remainder = transform.baton.eval "%a / %b", "%a % %b"
    transform.yield %quotient, %remainder : !int, !int
  }
  transform.named_sequence private @widen(%tile: !record, %factor: !int) -> !record {
    %wide = transform.baton.record %tile with columns = "%tile->columns * %factor"
    transform.yield %wide : !record
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %extent = transform.baton.eval 100
    %tiles, %left = transform.baton.call @divide(%extent, "@rows")
    %again:2 = transform.baton.call @divide("[%tiles, %left + %extent]", 5) -> (!int, !int)
    %all = transform.baton.eval "[%tiles, %left, %again#0, %again#1]"
    // expected-remark @below {{16 : i64, 4 : i64, 3 : i64, 20 : i64, 1 : i64, 4 : i64}}
    transform.debug.emit_param_as_remark %all : !int

    %none:2 = transform.baton.call @divide("[]", 5)
    transform.baton.require "len(%none#0) == 0"

    %tile = transform.baton.record rows = 6, columns = 16
    %plan = transform.baton.record tile = %tile
    %wide = transform.baton.call @widen(%tile, 2)
    %wider = transform.baton.call @widen("%plan->tile", "%wide->columns / 8")
    transform.baton.require "%wide->columns == 32 and %wider->columns == 64 and %wider->rows == 6"
    transform.yield
  }
}

// -----

// The sequence may rewrite the payload, and the caller's handles follow.
// CHECK-LABEL: func @rewritten
// CHECK:       scf.for
// CHECK:         linalg.matmul {tile} ins({{.*}} : tensor<2x4xf32>, tensor<4x4xf32>)
// CHECK:       } {loop}
func.func @rewritten(%a: tensor<8x4xf32>, %b: tensor<4x4xf32>) -> tensor<8x4xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x4xf32>, tensor<4x4xf32>) outs(%a : tensor<8x4xf32>) -> tensor<8x4xf32>
  return %r : tensor<8x4xf32>
}
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @cut(%op: !op, %rows: !transform.param<i64>) -> (!op, !op) {
    %tiles, %loop = transform.baton.tile %op sizes "{0: %rows}"
    transform.yield %tiles, %loop : !op, !op
  }
  transform.named_sequence private @producer(%value: !value) -> !op {
    %op = transform.get_defining_op %value : (!value) -> !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !transform.op<"linalg.matmul">
    %tiles, %loop = transform.baton.call @cut(%matmul, 2) -> (!op, !op)
    %result = transform.get_result %tiles[0] : (!op) -> !value
    %same = transform.baton.call @producer(%result) -> !op
    transform.annotate %same "tile" : !op
    transform.annotate %loop "loop" : !op
    transform.yield
  }
}

// -----

// A failure stops the sequence and its caller, and stays silenceable. The sequence can then run again.
// CHECK-LABEL: func private @failing
// CHECK-SAME:  attributes {entered, reached = 4 : i64}
func.func private @failing()
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @even(%op: !op, %n: !int) -> !int {
    transform.annotate %op "entered" : !op
    transform.baton.require "%n % 2 == 0" else "it is odd"
    transform.annotate %op "reached" = %n : !op, !int
    transform.yield %n : !int
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.sequence %function : !op failures(suppress) {
    ^bb0(%unused: !op):
      %three = transform.baton.call @even(%function, 3)
      transform.baton.require "len(%three) == 0"
    }
    %four = transform.baton.call @even(%function, 4)
    transform.yield
  }
}

// -----

// A matcher may call a sequence.
// CHECK-LABEL: func @matched
// CHECK:       linalg.fill ins
// CHECK:       linalg.fill {long}
func.func @matched(%x: f32, %short: memref<4xf32>, %long: memref<64xf32>) {
  linalg.fill ins(%x : f32) outs(%short : memref<4xf32>)
  linalg.fill ins(%x : f32) outs(%long : memref<64xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @longer_than(%op: !op, %least: !transform.param<i64>) {
    %nest = transform.baton.describe %op
    transform.baton.require "%nest->extents > %least"
    transform.yield
  }
  transform.named_sequence private @is_long(%op: !op {transform.readonly}) -> !op {
    transform.baton.call @longer_than(%op, 16)
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %long = transform.collect_matching @is_long in %root : (!op) -> !op
    transform.annotate %long "long" : !op
    transform.yield
  }
}
