// A view reads and writes the elements that its offsets and strides name.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// A unit loop over a dense buffer and a strided one.
// RIGHT: updated(a, np.s_[:, 3:4], b)
func.func @column_subview(%a: memref<8x8xf32>, %b: memref<8x1xf32>) {
  %s = memref.subview %a[0, 3] [8, 1] [1, 1] : memref<8x8xf32> to memref<8x1xf32, strided<[8, 1], offset: 3>>
  linalg.copy ins(%b : memref<8x1xf32>) outs(%s : memref<8x1xf32, strided<[8, 1], offset: 3>>)
  return
}

// -----

// The same, where the view also drops a dimension.
// RIGHT: updated(b, np.s_[0:8:2, 1:2, 1], a)
func.func @strided_column(%a: memref<4x1xi8>, %b: memref<11x2x2xi8>) -> () {
  %n0_3 = memref.subview %b[0, 1, 1] [4, 1, 1] [2, 1, 1] : memref<11x2x2xi8> to memref<4x1xi8, strided<[8, 1], offset: 3>>
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<4x1xi8>) outs(%n0_3 : memref<4x1xi8, strided<[8, 1], offset: 3>>) {
    ^bb0(%n0_4: i8, %n0_5: i8):
    linalg.yield %n0_4 : i8
  }
  return
}

// -----

// The view keeps its first unit dimension and drops its second, though their strides are both unknown.
// SHAPES: 2x3x2x2
// RIGHT: a[0, 2, 0, 0]
func.func @subview_dropped_dims(%a: memref<?x?x?x?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = memref.dim %a, %c1 : memref<?x?x?x?xf32>
  %s = memref.subview %a[0, 0, 0, 0] [1, %n, 1, 2] [1, 1, 1, 1] : memref<?x?x?x?xf32> to memref<1x?x2xf32, strided<[?, ?, 1]>>
  %r = memref.load %s[%c0, %c2, %c0] : memref<1x?x2xf32, strided<[?, ?, 1]>>
  return %r : f32
}

// -----

// The same view, made by bufferization.
// SHAPES: 2x3x2x2
// RIGHT: a[0, :, 0, :].sum()
func.func @subview_dropped_dims_tensor(%a: tensor<?x?x?x?xf32>) -> tensor<f32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c1 : tensor<?x?x?x?xf32>
  %s = tensor.extract_slice %a[0, 0, 0, 0] [1, %n, 1, 2] [1, 1, 1, 1] : tensor<?x?x?x?xf32> to tensor<1x?x2xf32>
  %z = arith.constant dense<0.0> : tensor<f32>
  %r = linalg.reduce { arith.addf } ins(%s : tensor<1x?x2xf32>) outs(%z : tensor<f32>) dimensions = [0, 1, 2]
  return %r : tensor<f32>
}

// -----

// The same with a static shape, which the reference reads element by element.
// SHAPES: 2x3x2x2
// RIGHT: -a[0:1, :, 0, :]
func.func @subview_dropped_dims_reference(%a: tensor<?x?x?x?xf32>) -> tensor<1x3x2xf32> {
  %s = tensor.extract_slice %a[0, 0, 0, 0] [1, 3, 1, 2] [1, 1, 1, 1] : tensor<?x?x?x?xf32> to tensor<1x3x2xf32>
  %r = arith.negf %s : tensor<1x3x2xf32>
  return %r : tensor<1x3x2xf32>
}

// -----

// A gather's indices count the elements of the slice, [[1, 2], [5, 6]].
// RIGHT: [6, 5, 2, 1]
func.func @gather_from_slice(%a: tensor<2x4xf32>, %p: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %s = tensor.extract_slice %a[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %i = arith.constant dense<[3, 2, 1, 0]> : vector<4xindex>
  %m = arith.constant dense<true> : vector<4xi1>
  %r = vector.gather %s[%c0, %c0] [%i], %m, %p : tensor<2x2xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// The same, where upstream's vectorizer makes the gather.
// SCRIPTS: default
// RIGHT: [[1, 5], [2, 6]]
func.func @linalg_gather_from_slice(%a: tensor<2x4xf32>) -> tensor<2x2xf32> {
  %s = tensor.extract_slice %a[0, 0] [2, 2] [1, 1] : tensor<2x4xf32> to tensor<2x2xf32>
  %e = tensor.empty() : tensor<2x2xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} outs(%e : tensor<2x2xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %y = tensor.extract %s[%j, %i] : tensor<2x2xf32>
    linalg.yield %y : f32
  } -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %o = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %o {vectorize_nd_extract} : !op
    transform.yield
  }
}

// -----

// The two views have one type, and different strides.
// GIVEN: s = 1; t = 2
// RIGHT: a[2]
func.func @reinterpret_cast_strides(%a: memref<8xf32>, %s: index, %t: index) -> f32 {
  %one = arith.constant 1 : index
  %x = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [%s]
      : memref<8xf32> to memref<4xf32, strided<[?]>>
  %y = memref.reinterpret_cast %x to offset: [0], sizes: [4], strides: [%t]
      : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  %r = memref.load %y[%one] : memref<4xf32, strided<[?]>>
  return %r : f32
}
