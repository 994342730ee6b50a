// The keys that a user types, and the script that stores their values.
// RUN: baton apply %s 2>&1 | FileCheck %s -DFIRST=1 -DSECOND=1
// RUN: baton apply %s --set rows=2 2>&1 | FileCheck %s -DFIRST=2 -DSECOND=2
// RUN: baton apply %s --set rows=2 --set rows@matmul.1=4 2>&1 | FileCheck %s -DFIRST=2 -DSECOND=4
// RUN: baton apply %s --set rows@matmul.1=4 --emit=script -o %t.mlir
// RUN: baton apply %s -s %t.mlir 2>&1 | FileCheck %s -DFIRST=1 -DSECOND=4
// RUN: baton apply %s -s %t.mlir --set rows=2 2>&1 | FileCheck %s -DFIRST=2 -DSECOND=2
// RUN: sed '/^module/,$d' %s | %stock-opt --transform-preload-library=transform-library-paths=%t.mlir \
// RUN:   --transform-interpreter 2>&1 | FileCheck %s -DFIRST=1 -DSECOND=4
// RUN: not baton apply %s --set rows=3 2>&1 | FileCheck %s --check-prefix=OUTSIDE

// CHECK: remark: [[FIRST]] : i64
// CHECK: remark: [[SECOND]] : i64
// OUTSIDE: error: 'rows@matmul.0' is fixed at 3, which is not among its options: [1, 2, 4]

func.func @two(%a: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>) loc("same":1:1)
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>) loc("same":1:1)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.foreach %ops : !transform.any_op {
    ^bb0(%op: !transform.any_op):
      %rows = transform.baton.choose "rows" for %op from "divisors(4)" default 1
      transform.debug.emit_param_as_remark %rows : !transform.param<i64>
    }
    transform.yield
  }
}
