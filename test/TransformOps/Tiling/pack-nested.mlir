// Packing the outer op replaces it, and with it the op in its body.

// RUN: %opt %s --transform-interpreter | FileCheck %s

#same = affine_map<(i, j) -> (i, j)>
!t = tensor<4x8xf32>
module attributes {transform.with_named_sequence} {
  // CHECK-LABEL: func.func @nested
  // CHECK: tensor<8x4xf32>
  func.func @nested(%a: !t, %b: !t) -> !t {
    %outer = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"], outer}
        ins(%a : !t) outs(%b : !t) {
    ^bb0(%x: f32, %old: f32):
      %inner = linalg.exp {inner} ins(%a : !t) outs(%b : !t) -> !t
      %zero = arith.constant 0 : index
      %y = tensor.extract %inner[%zero, %zero] : !t
      %sum = arith.addf %x, %y : f32
      linalg.yield %sum : f32
    } -> !t
    return %outer : !t
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %outer = transform.structured.match attributes {outer} in %root : (!transform.any_op) -> !transform.any_op
    %inner = transform.structured.match attributes {inner} in %root : (!transform.any_op) -> !transform.any_op
    %both = transform.merge_handles %outer, %inner : !transform.any_op
    %packed, %copies = transform.baton.pack %both operand 0 along 0
    %count = transform.baton.query count of %packed
    transform.baton.require "%count == 1"
    transform.yield
  }
}
