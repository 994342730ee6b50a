// A kernel that writes to an input is reported. Baton would give any write that it can see a copy to work on,
// so this script adds one after the entry is exported.
// RUN: not baton run %s --time=0 2>&1 | FileCheck %s
// CHECK: error: the kernel wrote to argument 0, which is an input

func.func private @ignores(%buffer: memref<4xf32>, %value: f32) {
  return
}
func.func private @fills(%buffer: memref<4xf32>, %value: f32) {
  linalg.fill ins(%value : f32) outs(%buffer : memref<4xf32>)
  return
}
func.func @f(%buffer: memref<4xf32>, %value: f32) -> f32 {
  call @ignores(%buffer, %value) {redirect} : (memref<4xf32>, f32) -> ()
  return %value : f32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !op {transform.readonly}) {
    transform.baton.export_c %module
    %call = transform.structured.match attributes {redirect} in %module : (!op) -> !op
    %fills = transform.param.constant @fills -> !transform.any_param
    transform.annotate %call "callee" = %fills : !op, !transform.any_param
    transform.yield
  }
}
