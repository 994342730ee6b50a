// The shell's limit stands in for Baton's own, which is half of the machine.

// UNSUPPORTED: asan
// RUN: not sh -c 'ulimit -d 200000; exec "$@"' sh baton apply %s 2>&1 | FileCheck %s

func.func @kernel() {
  return
}

!op = !transform.any_op
transform.named_sequence @__transform_main(%m: !op {transform.readonly}) {
  %four = transform.merge_handles %m, %m, %m, %m : !op
  %a = transform.replicate num(%four) %four : !op, !op
  %b = transform.replicate num(%a) %a : !op, !op
  %c = transform.replicate num(%b) %b : !op, !op
  // CHECK: memory.mlir:[[@LINE+1]]:{{[0-9]+}}: error: 'transform.replicate' crashed: it ran out of memory
  %d:8 = transform.replicate num(%b) %c, %c, %c, %c, %c, %c, %c, %c : !op, !op, !op, !op, !op, !op, !op, !op, !op
  transform.yield
}
