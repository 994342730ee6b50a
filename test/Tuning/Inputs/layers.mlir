!rows = tensor<?x24xf32>
!weights = tensor<24x24xf32>
!image = tensor<1x6x10x4xf32>
!filter = tensor<3x3x4x16xf32>
!features = tensor<1x4x8x16xf32>
!scores = tensor<12x40xf32>
func.func @layers(%image: !image, %filter: !filter, %features: !features, %scores: !scores,
                  %rows: !rows, %weights: !weights) -> (!features, !scores, !rows) {
  %0 = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : !image, !filter) outs(%features : !features) -> !features
  %1 = linalg.softmax dimension(1) ins(%scores : !scores) outs(%scores : !scores) -> !scores
  %2 = linalg.matmul ins(%rows, %weights : !rows, !weights) outs(%rows : !rows) -> !rows
  return %0, %1, %2 : !features, !scores, !rows
}
