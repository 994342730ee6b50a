// The score of each of 4 samples, with 8 features, for each of 3 classes.
func.func @scores(%samples: tensor<4x8xf32>, %weights: tensor<8x3xf32>) -> tensor<4x3xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4x3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<4x3xf32>) -> tensor<4x3xf32>
  %scores = linalg.matmul ins(%samples, %weights : tensor<4x8xf32>, tensor<8x3xf32>)
                          outs(%zeros : tensor<4x3xf32>) -> tensor<4x3xf32>
  return %scores : tensor<4x3xf32>
}
