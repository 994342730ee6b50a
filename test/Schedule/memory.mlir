// The shell's limit stands in for Baton's own, which is half of the machine.

// UNSUPPORTED: asan
// RUN: not sh -c 'ulimit -d 200000; exec "$@"' sh baton apply %s 2>&1 | FileCheck %s

func.func @kernel(%buffer: memref<?xf32>, %value: f32) {
  affine.for %i = 0 to 2000000000 {
    affine.store %value, %buffer[%i] : memref<?xf32>
  }
  return
}

transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
  %loop = transform.structured.match ops{["affine.for"]} in %module : (!transform.any_op) -> !transform.any_op
  // CHECK: memory.mlir:[[@LINE+1]]:3: error: 'transform.loop.unroll' crashed: it ran out of memory
  transform.loop.unroll %loop {factor = 1000000000} : !transform.any_op
  transform.yield
}
