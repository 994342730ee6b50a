// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

// Three matmuls that nothing but their order tells apart.
func.func @three(%a: memref<8x8xf32>) {
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%a : memref<8x8xf32>) loc(unknown)
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%a : memref<8x8xf32>) loc(unknown)
  linalg.matmul ins(%a, %a : memref<8x8xf32>, memref<8x8xf32>) outs(%a : memref<8x8xf32>) loc(unknown)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.baton.fix_choices {rows = 2, "rows@matmul.1" = 4, "k@matmul.2" = 8, "k@matmul.2.2" = 3}
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %all_rows, %all_k, %again, %other = transform.foreach %ops : !transform.any_op
        -> !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64> {
    ^bb0(%op: !transform.any_op):
      %extents = transform.baton.query extents of %op
      %rows = transform.baton.choose "rows" for %op from "divisors(%extents[0])" default 1
      // An op keeps its key when it is replaced.
      %generic = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
      %tile, %loop = transform.structured.tile_using_for %generic tile_sizes [%rows]
        : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
      %k = transform.baton.choose "k" for %tile from "[4, 8]" default 5
      %same = transform.baton.choose "k" for %tile from "[4, 8]" default 5
      %variant = transform.baton.choose "k" for %tile from "[3]" default 1
      transform.yield %rows, %k, %same, %variant
        : !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>
    }
    transform.baton.require "%all_rows == [2, 4, 2]"
    transform.baton.require "%all_k == [5, 5, 8] and %again == %all_k and %other == [1, 1, 3]"

    // No op, no choice.
    %none = transform.baton.select %root at "[]"
    %default = transform.baton.choose "rows" for %none from "[2]" default 7
    %global = transform.baton.choose "rows" from "[2]" default 7
    transform.baton.require "[%default, %global] == [7, 2]"
    transform.yield
  }
}

// -----

// expected-note @below {{the choice is about this 'func.func'}}
func.func private @payload()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.baton.fix_choices {rows = 5}
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // The mistake is the user's, so no fallback may hide it.
    transform.sequence %op : !transform.any_op failures(suppress) {
    ^bb0(%same: !transform.any_op):
      // expected-error @below {{'rows@func.0' is fixed at 5, which is not among its options: [2, 3, 4]}}
      %rows = transform.baton.choose "rows" for %same from "[2, 4, 2]" default 3
    }
    transform.yield
  }
}
