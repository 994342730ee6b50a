func.func @static(%a: tensor<12x7xf32>, %b: tensor<7x24xf32>, %c: tensor<12x24xf32>) -> tensor<12x24xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<12x7xf32>, tensor<7x24xf32>) outs(%c : tensor<12x24xf32>) -> tensor<12x24xf32>
  return %r : tensor<12x24xf32>
}
func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
