// RUN: %opt %s --transform-interpreter --verify-diagnostics

module attributes {baton.target = {cpu = "x86-64-v3", l2 = 1048576, cores = 6, threads = 3}} {
  func.func @matmuls(%a: tensor<5x7xf32>, %b: tensor<7x11xf32>, %turned: tensor<11x7xf32>, %c: tensor<5x11xf32>) {
    %0 = linalg.matmul {plain} ins(%a, %b : tensor<5x7xf32>, tensor<7x11xf32>) outs(%c : tensor<5x11xf32>) -> tensor<5x11xf32>
    %1 = linalg.matmul
        indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
        {transposed} ins(%a, %turned : tensor<5x7xf32>, tensor<11x7xf32>) outs(%c : tensor<5x11xf32>) -> tensor<5x11xf32>
    return
  }

  func.func @convolution(%image: tensor<1x9x9x3xi8>, %filter: tensor<3x3x3x8xi8>, %out: tensor<1x4x4x8xi16>) {
    %0 = linalg.conv_2d_nhwc_hwcf {convolution, strides = dense<2> : tensor<2xi64>}
        ins(%image, %filter : tensor<1x9x9x3xi8>, tensor<3x3x3x8xi8>) outs(%out : tensor<1x4x4x8xi16>) -> tensor<1x4x4x8xi16>
    return
  }

  func.func @buffers(%view: memref<4x6xf64, strided<[100, 2]>>, %dense: memref<4x6xf64>, %x: f64, %cell: memref<f64>) {
    linalg.copy {strided} ins(%view : memref<4x6xf64, strided<[100, 2]>>) outs(%dense : memref<4x6xf64>)
    linalg.fill {scalar} ins(%x : f64) outs(%cell : memref<f64>)
    return
  }

  func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x16xf32>, %c: tensor<?x16xf32>) -> tensor<?x16xf32> {
    %0 = linalg.matmul {unknown} ins(%a, %b : tensor<?x?xf32>, tensor<?x16xf32>) outs(%c : tensor<?x16xf32>) -> tensor<?x16xf32>
    return %0 : tensor<?x16xf32>
  }
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @matmuls(%root: !op) {
    %op = transform.structured.match attributes {plain} in %root : (!op) -> !op
    %n = transform.baton.describe %op
    transform.baton.require "equal(%n->loops, [0, 1, 2]) and equal(%n->parallel, [0, 1]) and equal(%n->reductions, [2])"
    transform.baton.require "equal([%n->extents, %n->max_extents, %n->sizes], repeat([5, 11, 7], 3))"
    transform.baton.require "equal(%n->inputs, [0, 1]) and equal(%n->outputs, [2]) and %n->element_bits == 32"
    transform.baton.require "equal([%n->vector_bits, %n->registers, %n->cores, %n->threads], [256, 16, 6, 3])"
    transform.baton.require "equal([%n->l1, %n->l2, %n->l3] / 1024, [32, 1024, 8192])"

    // A row, an element, and lists of either.
    transform.baton.require "equal(%n->stride[0], [7, 0, 1]) and equal(%n->stride[1], [0, 1, 11])"
    transform.baton.require "equal(%n->stride[-1], [11, 1, 0]) and equal(%n->stride[1, -1], 11)"
    transform.baton.require "equal(%n->stride[%n->inputs, 2], [1, 11]) and equal(%n->stride[2, %n->parallel], [11, 1])"
    transform.baton.require "equal(%n->stride[[1, 0], [2, 0]], [11, 0, 1, 7])"
    transform.baton.require "len(%n->stride[[], 0]) == 0 and len(%n->stride[0, []]) == 0"

    // A table can be a field of another record.
    %kept = transform.baton.record table = "%n->stride"
    transform.baton.require "%kept->table[0, 0] == 7"

    %transposed = transform.structured.match attributes {transposed} in %root : (!op) -> !op
    %t = transform.baton.describe %transposed
    transform.baton.require "equal(%t->sizes, [5, 11, 7]) and equal(%t->stride[1], [0, 7, 1])"
    transform.yield
  }

  transform.named_sequence private @convolution(%root: !op) {
    %op = transform.structured.match attributes {convolution} in %root : (!op) -> !op
    %n = transform.baton.describe %op
    transform.baton.require "equal(%n->parallel, [0, 1, 2, 3]) and equal(%n->reductions, [4, 5, 6])"
    transform.baton.require "equal(%n->extents, [1, 4, 4, 8, 3, 3, 3]) and %n->element_bits == 16"
    transform.baton.require "equal(%n->stride[0], [243, 54, 6, 0, 27, 3, 1])"
    transform.baton.require "equal(%n->stride[1], [0, 0, 0, 1, 72, 24, 8])"
    transform.baton.require "equal(%n->stride[2], [128, 32, 8, 1, 0, 0, 0])"
    transform.yield
  }

  transform.named_sequence private @buffers(%root: !op) {
    // Strides are those of a dense operand, whatever its layout.
    %strided = transform.structured.match attributes {strided} in %root : (!op) -> !op
    %n = transform.baton.describe %strided
    transform.baton.require "equal(%n->stride[[0, 1]], [6, 1, 6, 1]) and len(%n->reductions) == 0 and %n->element_bits == 64"

    %scalar = transform.structured.match attributes {scalar} in %root : (!op) -> !op
    %s = transform.baton.describe %scalar
    transform.baton.require "len([%s->loops, %s->sizes, %s->stride[0], %s->stride[1]]) == 0 and equal(%s->outputs, 1)"
    transform.yield
  }

  transform.named_sequence private @dynamic(%root: !op) {
    %op = transform.structured.match attributes {unknown} in %root : (!op) -> !op
    %n = transform.baton.describe %op
    transform.baton.require "equal(%n->extents, [dynamic, 16, dynamic]) and equal(%n->max_extents, %n->extents)"
    transform.baton.require "equal(%n->sizes, [512, 16, 512]) and equal(%n->stride[0], [512, 0, 1])"

    %guessed = transform.baton.describe %op assuming "%n->sizes[1] * 3"
    transform.baton.require "equal(%guessed->sizes, [48, 16, 48]) and equal(%guessed->stride[0], [48, 0, 1])"

    // A proven bound takes the place of the guess.
    %tiles = transform.baton.tile %op sizes "{0: 6}" masked
    %tile = transform.baton.describe %tiles assuming 100
    transform.baton.require "equal(%tile->extents, [dynamic, 16, dynamic]) and equal(%tile->max_extents, [6, 16, dynamic])"
    transform.baton.require "equal(%tile->sizes, [6, 16, 100])"
    transform.yield
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.call @matmuls(%root)
    transform.baton.call @convolution(%root)
    transform.baton.call @buffers(%root)
    transform.baton.call @dynamic(%root)
    transform.yield
  }
}
