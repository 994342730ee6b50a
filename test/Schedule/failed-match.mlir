// A failed match names the payload op. Printing it would take time in the size of its function.

// RUN: not baton apply %S/Inputs/matmul.mlir -s %s 2>&1 | FileCheck %s

transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
  %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!transform.any_op) -> !transform.any_op
  // CHECK: error: could not find a producer for operand number: 0 of 'linalg.matmul'{{$}}
  // CHECK: matmul.mlir:2:8: note: target op
  %producer = transform.get_producer_of_operand %matmul[0] : (!transform.any_op) -> !transform.any_op
  transform.yield
}
