// A 3x3 convolution with bias and ReLU. Run it with
//   baton run examples/convolution.mlir

func.func @kernel(%x: tensor<1x30x32x32xf32>, %w: tensor<3x3x32x64xf32>, %bias: tensor<64xf32>) -> tensor<1x28x30x64xf32> {
  %zero = arith.constant 0.0 : f32
  %p_0_e = tensor.empty() : tensor<1x28x30x64xf32>
  %p_0 = linalg.fill ins(%zero : f32) outs(%p_0_e : tensor<1x28x30x64xf32>) -> tensor<1x28x30x64xf32>
  %p = linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%x, %w : tensor<1x30x32x32xf32>, tensor<3x3x32x64xf32>) outs(%p_0 : tensor<1x28x30x64xf32>) -> tensor<1x28x30x64xf32>
  %e = tensor.empty() : tensor<1x28x30x64xf32>
  %wide = linalg.broadcast ins(%bias : tensor<64xf32>) outs(%e : tensor<1x28x30x64xf32>) dimensions = [0, 1, 2]
  %sum = linalg.add ins(%p, %wide : tensor<1x28x30x64xf32>, tensor<1x28x30x64xf32>) outs(%e : tensor<1x28x30x64xf32>) -> tensor<1x28x30x64xf32>
  %r_e = tensor.empty() : tensor<1x28x30x64xf32>
  %r = linalg.map ins(%sum : tensor<1x28x30x64xf32>) outs(%r_e : tensor<1x28x30x64xf32>)
    (%x0: f32, %init: f32) {
      %y = arith.maximumf %x0, %zero : f32
      linalg.yield %y : f32
    }
  return %r : tensor<1x28x30x64xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // The broadcast merges into the add, which then follows the convolution.
    %all = transform.structured.match ops{["linalg.broadcast", "linalg.add"]} in %root : (!op) -> !op
    %generics = transform.structured.generalize %all : (!op) -> !op
    transform.apply_patterns to %root { transform.apply_patterns.baton.fuse_elementwise } : !op
    // Its loops are batch, row, column, filter, and three reductions.
    %conv = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!op) -> !op
    %lanes, %registers = transform.baton.query lanes, registers of %conv
    %pixels = transform.baton.choose "pixels" from "range(2, 7)" default 6
    %tiles = transform.baton.tile %conv sizes "[1, 1, %pixels, %registers / 8 * %lanes]" order 3 fuse
    transform.baton.vectorize %tiles along 3 fuse
    transform.yield
  }
}
