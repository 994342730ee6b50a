// Normalization leaves each op one that can be vectorized: any op that stays scalar would print a remark.
// RUN: %python %S/../Inputs/each.py %s

#all = affine_map<(i) -> (i)>
#none = affine_map<(i) -> ()>
#scalar = affine_map<() -> ()>
#bounded = {indexing_maps = [#none, #all, #all], iterator_types = ["parallel"]}

// ----- A linear layer on a batch: the weight is transposed, then broadcast
!x = tensor<2x12x40xf32>
!w = tensor<24x40xf32>
!y = tensor<2x12x24xf32>
func.func @f(%x: !x, %w: !w) -> !y {
  %zero = arith.constant 0.0 : f32
  %e0 = tensor.empty() : tensor<40x24xf32>
  %t = linalg.transpose ins(%w : !w) outs(%e0 : tensor<40x24xf32>) permutation = [1, 0]
  %e1 = tensor.empty() : tensor<2x40x24xf32>
  %all = linalg.broadcast ins(%t : tensor<40x24xf32>) outs(%e1 : tensor<2x40x24xf32>) dimensions = [0]
  %e2 = tensor.empty() : !y
  %zeros = linalg.fill ins(%zero : f32) outs(%e2 : !y) -> !y
  %y = linalg.batch_matmul ins(%x, %all : !x, tensor<2x40x24xf32>) outs(%zeros : !y) -> !y
  return %y : !y
}

// ----- A transposed operand that is also returned, as a decoder's cache is
!p = tensor<3x16x16xf32>
!v = tensor<16x3x24xf32>
!y = tensor<3x16x24xf32>
func.func @f(%p: !p, %v: !v) -> (!y, !y) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !y
  %cache = linalg.transpose ins(%v : !v) outs(%e : !y) permutation = [1, 0, 2]
  %zeros = linalg.fill ins(%zero : f32) outs(%e : !y) -> !y
  %y = linalg.batch_matmul ins(%p, %cache : !p, !y) outs(%zeros : !y) -> !y
  return %y, %cache : !y, !y
}

// ----- Two clamps that share a computed bound of rank 0
!v = tensor<100xf32>
func.func @f(%a: !v, %b: !v) -> (!v, !v) {
  %six = arith.constant 6 : i64
  %e0 = tensor.empty() : tensor<i64>
  %e1 = tensor.empty() : tensor<f32>
  %e = tensor.empty() : !v
  %whole = linalg.fill ins(%six : i64) outs(%e0 : tensor<i64>) -> tensor<i64>
  %bound = linalg.generic {indexing_maps = [#scalar, #scalar], iterator_types = []}
      ins(%whole : tensor<i64>) outs(%e1 : tensor<f32>) {
  ^bb0(%x: i64, %o: f32):
    %y = arith.sitofp %x : i64 to f32
    linalg.yield %y : f32
  } -> tensor<f32>
  %r = linalg.generic #bounded ins(%bound, %a : tensor<f32>, !v) outs(%e : !v) {
  ^bb0(%m: f32, %x: f32, %o: f32):
    %y = arith.minimumf %m, %x : f32
    linalg.yield %y : f32
  } -> !v
  %s = linalg.generic #bounded ins(%bound, %b : tensor<f32>, !v) outs(%e : !v) {
  ^bb0(%m: f32, %x: f32, %o: f32):
    %y = arith.minimumf %m, %x : f32
    linalg.yield %y : f32
  } -> !v
  return %r, %s : !v, !v
}
