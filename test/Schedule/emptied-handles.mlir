// Using a handle whose ops an earlier step replaced does nothing, so every command warns of it.
// RUN: baton check %s 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: baton apply %s 2>&1 >/dev/null | FileCheck %s --implicit-check-not=warning:
// RUN: baton run %s --time=0 2>&1 >/dev/null | FileCheck %s --implicit-check-not=warning:

!m = tensor<8x8xf32>
func.func @f(%a: !m, %b: !m) -> (!m, !m, !m) {
  %product = linalg.matmul ins(%a, %b : !m, !m) outs(%a : !m) -> !m
  %sum = linalg.add ins(%a, %b : !m, !m) outs(%a : !m) -> !m
  %size = linalg.abs ins(%a : !m) outs(%a : !m) -> !m
  return %product, %sum, %size : !m, !m, !m
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(%op: !op {transform.readonly}) {
    %tiles = transform.baton.tile %op sizes "[4]"
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tiles = transform.baton.tile %matmul sizes "[4, 8]"
    // CHECK-DAG: [[@LINE+2]]:5: warning: operand #0 no longer holds the ops {{.*}}; use that step's result
    // CHECK-DAG: [[@LINE-2]]:14: note: replaced here
    transform.baton.vectorize %matmul along 1

    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    transform.include @tile failures(propagate) (%add) : (!op) -> ()
    // CHECK-DAG: [[@LINE+1]]:5: warning: {{.*}}; move this before that step
    transform.baton.vectorize %add along 1

    // Counting what is left is no mistake.
    %abs = transform.structured.match ops{["linalg.abs"]} in %root : (!op) -> !op
    %rows = transform.baton.tile %abs sizes "[1]"
    %left = transform.baton.query count of %abs
    transform.baton.vectorize %rows along 1
    transform.yield
  }
}
