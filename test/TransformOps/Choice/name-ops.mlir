// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

// An op keeps the name that it had at the first name_ops.
func.func @f(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %0 = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  // expected-remark @below {{4 : i64}}
  %1 = linalg.matmul ins(%0, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %1 : tensor<4x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.fix_choices {"rows@matmul.1" = 4, "rows@generic.0" = 2}
    transform.baton.name_ops
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %second = transform.baton.select %matmuls at 1
    %generic = transform.structured.generalize %second : (!op) -> !op
    transform.baton.name_ops
    %rows = transform.baton.choose "rows" for %generic means "the rows of a tile" from "[2, 4]" default 1
    transform.debug.emit_param_as_remark %rows at %generic : !transform.param<i64>, !op
    transform.yield
  }
}

// -----

// Without it, the ops get their names at the first choice.
func.func @f(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  // expected-remark @below {{2 : i64}}
  %0 = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%a : tensor<4x4xf32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.fix_choices {"rows@matmul.0" = 4, "rows@generic.0" = 2}
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %generic = transform.structured.generalize %matmul : (!op) -> !op
    %rows = transform.baton.choose "rows" for %generic from "[2, 4]" default 1
    transform.debug.emit_param_as_remark %rows at %generic : !transform.param<i64>, !op
    transform.yield
  }
}

// -----

// Each form of tag names its op. A tag of one op outranks a shared one, and any tag a bare name.
func.func @f(%x: f32, %a: memref<4xf32>) {
  // expected-remark @below {{1 : i64}}
  linalg.fill {unit} ins(%x : f32) outs(%a : memref<4xf32>)
  // expected-remark @below {{2 : i64}}
  linalg.fill {tag = "layer-2"} ins(%x : f32) outs(%a : memref<4xf32>)
  // expected-remark @below {{3 : i64}}
  linalg.fill {transform.target_tag = "target"} ins(%x : f32) outs(%a : memref<4xf32>)
  // expected-remark @below {{4 : i64}}
  linalg.fill {shared} ins(%x : f32) outs(%a : memref<4xf32>)
  // expected-remark @below {{5 : i64}}
  linalg.fill {shared, tag = "own"} ins(%x : f32) outs(%a : memref<4xf32>)
  // expected-remark @below {{6 : i64}}
  linalg.fill {shared} ins(%x : f32) outs(%a : memref<4xf32>)
  // expected-remark @below {{7 : i64}}
  linalg.fill {tag = "two words"} ins(%x : f32) outs(%a : memref<4xf32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.fix_choices {"n@unit" = 1, "n@layer-2" = 2, "n@target" = 3, "n@shared" = 4, "n@own" = 5,
                                 "n@fill.5" = 6, n = 7, "n@two words" = 8}
    %fills = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    transform.foreach %fills : !op {
    ^bb0(%fill: !op):
      %n = transform.baton.choose "n" for %fill from "range(9)" default 0
      transform.debug.emit_param_as_remark %n at %fill : !transform.param<i64>, !op
    }
    transform.yield
  }
}
