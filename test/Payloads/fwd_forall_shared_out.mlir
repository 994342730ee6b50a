// Backwards, the extract_slice source is the linalg.fill result, through the shared_out.
// The forall result is tied to the same init.

// RUN: %opt %s %apply=flow_of_forall | FileCheck %s

// CHECK: IR printer: sources
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: IR printer: sources
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: module

func.func @f(%e: tensor<4xf32>, %z: f32) -> tensor<4xf32> {
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<4xf32>) -> tensor<4xf32>
  %r = scf.forall (%i) in (4) shared_outs(%o = %f) -> tensor<4xf32> {
    %s = tensor.extract_slice %o[%i] [1] [1] : tensor<4xf32> to tensor<1xf32>
    %t = math.exp %s : tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r : tensor<4xf32>
}
