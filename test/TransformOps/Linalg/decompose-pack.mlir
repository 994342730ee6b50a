// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// CHECK-LABEL: func.func @f(
// CHECK:       tensor.pad {{.*}} low[0, 0] high[0, 2]
// CHECK:       tensor.expand_shape {{.*}} into tensor<3x2x4xf32>
// CHECK:       linalg.transpose {{.*}} outs(%{{.*}} : tensor<2x3x4xf32>) permutation = [1, 0, 2]
// CHECK:       linalg.transpose {{.*}} outs(%{{.*}} : tensor<3x2x4xf32>) permutation = [1, 0, 2]
// CHECK:       tensor.collapse_shape {{.*}} into tensor<3x8xf32>
// CHECK:       tensor.extract_slice {{.*}} to tensor<3x6xf32>
!flat = tensor<3x6xf32>
!strips = tensor<2x3x4xf32>
func.func @f(%a: !flat, %x: f32) -> (!strips, !flat) {
  %empty = tensor.empty() : !strips
  %packed = linalg.pack %a padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4]
      into %empty : !flat -> !strips
  %back = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [4] into %a : !strips -> !flat
  return %packed, %back : !strips, !flat
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.decompose_pack
    } {no_fold}
    transform.yield
  }
}
