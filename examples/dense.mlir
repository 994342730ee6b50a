// A dense layer: relu(x w + bias). Try: baton run examples/dense.mlir
!in = tensor<128x768xf32>
!weights = tensor<768x3072xf32>
!bias = tensor<3072xf32>
!out = tensor<128x3072xf32>

func.func @dense(%x: !in, %w: !weights, %bias: !bias) -> !out {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !out
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !out) -> !out
  %product = linalg.matmul ins(%x, %w : !in, !weights) outs(%zeros : !out) -> !out
  %rows = linalg.broadcast ins(%bias : !bias) outs(%empty : !out) dimensions = [0]
  %sum = linalg.add ins(%product, %rows : !out, !out) outs(%empty : !out) -> !out
  %relu = linalg.map ins(%sum : !out) outs(%empty : !out) (%value: f32, %init: f32) {
    %clamped = arith.maximumf %value, %zero : f32
    linalg.yield %clamped : f32
  }
  return %relu : !out
}
