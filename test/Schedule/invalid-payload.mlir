// RUN: not baton apply %S/Inputs/matmul.mlir -s %s 2>&1 | FileCheck %s --implicit-check-not=func.func

// CHECK: matmul.mlir:2:8: error:
// CHECK: invalid-payload.mlir:[[@LINE+1]]:1: note: the script left the payload invalid
transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
  %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!transform.any_op) -> !transform.any_op
  transform.annotate %matmul "gpu.container_module" : !transform.any_op
  transform.yield
}
