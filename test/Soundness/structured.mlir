// Structured ops keep their meaning when they are simplified, merged and stripped of unit loops.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// An input that is also the init keeps its first value while the sum goes on.
// GIVEN: a = 0; c = 1
// RIGHT: 1 - 8
func.func @input_is_init(%a: tensor<4x8xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
                       iterator_types = ["parallel", "reduction"]}
      ins(%a, %c : tensor<4x8xf32>, tensor<4xf32>) outs(%c : tensor<4xf32>) {
  ^bb0(%x: f32, %m: f32, %sum: f32):
    %d = arith.subf %x, %m : f32
    %s = arith.addf %sum, %d : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// Only the diagonals change places.
// RIGHT: np.where(np.eye(3), b, a), np.where(np.eye(3), a, b)
func.func @swap_diagonals(%a: tensor<3x3xf32>, %b: tensor<3x3xf32>) -> (tensor<3x3xf32>, tensor<3x3xf32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      outs(%a, %b : tensor<3x3xf32>, tensor<3x3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %y, %x : f32, f32
  } -> (tensor<3x3xf32>, tensor<3x3xf32>)
  return %r#0, %r#1 : tensor<3x3xf32>, tensor<3x3xf32>
}

// -----

// A result has its init's extent, however little of it is written.
// SHAPES: 3,9
// RIGHT: [9]
func.func @dim_of_strided_write(%a: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<1xi64> {
  %c0 = arith.constant 0 : index
  %g = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i * 2)>], iterator_types = ["parallel"]}
      ins(%a : tensor<?xf32>) outs(%d : tensor<?xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  %n = tensor.dim %g, %c0 : tensor<?xf32>
  %w = arith.index_cast %n : index to i64
  %r = tensor.from_elements %w : tensor<1xi64>
  return %r : tensor<1xi64>
}

// -----

// The second result is unused, but computing it adds b to m.
// RIGHT: m + b.sum(), a
func.func @unused_cycle_with_effect(%a: tensor<4xf32>, %b: tensor<4xf32>, %m: memref<1xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xf32>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%e, %b : tensor<4xf32>, tensor<4xf32>) {
  ^bb0(%x: f32, %o: f32, %p: f32):
    %old = memref.atomic_rmw addf %p, %m[%c0] : (f32, memref<1xf32>) -> f32
    linalg.yield %x, %old : f32, f32
  } -> (tensor<4xf32>, tensor<4xf32>)
  return %r#0 : tensor<4xf32>
}

// -----

// The copy converts the fill's value.
// RIGHT: 0.0
func.func @converting_copy_of_fill(%d: tensor<4xf64>) -> tensor<4xf64> {
  %z = arith.constant 0.0 : f32
  %fe = tensor.empty() : tensor<4xf32>
  %f = linalg.fill ins(%z : f32) outs(%fe : tensor<4xf32>) -> tensor<4xf32>
  %r = linalg.copy ins(%f : tensor<4xf32>) outs(%d : tensor<4xf64>) -> tensor<4xf64>
  return %r : tensor<4xf64>
}

// -----

// The copy extends with zeros.
// GIVEN: a = [-1, 1, -128, 127]
// RIGHT: [255, 1, 128, 127]
func.func @copy_unsigned_into_fill(%a: tensor<4xi8>) -> tensor<4xi32> {
  %z = arith.constant 0 : i32
  %e = tensor.empty() : tensor<4xi32>
  %f = linalg.fill ins(%z : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<4xi8>) outs(%f : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// A splat may have an unsigned type, which a scalar constant may not.
// RIGHT: 3
func.func @unsigned_splat_input(%d: tensor<4xui8>) -> tensor<4xui8> {
  %s = arith.constant dense<3> : tensor<4xui8>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%s : tensor<4xui8>) outs(%d : tensor<4xui8>) {
  ^bb0(%x: ui8, %o: ui8):
    linalg.yield %x : ui8
  } -> tensor<4xui8>
  return %r : tensor<4xui8>
}

// -----

// The input's type and the result's may differ in what they know.
// SHAPES: 2x4
// RIGHT: about(np.exp(a) / np.exp(a).sum(1, keepdims=True))
func.func @softmax_mixed_extent(%a: tensor<?x4xf32>) -> tensor<2x4xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %r = linalg.softmax dimension(1) ins(%a : tensor<?x4xf32>) outs(%e : tensor<2x4xf32>) -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// A loop of one trip is static in the input, and dynamic in the init.
// SHAPES: 3x1x8
// RIGHT: about(np.exp(a))
func.func @dynamic_unit_dim(%a: tensor<3x1x8xf32>, %b: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = linalg.exp ins(%a : tensor<3x1x8xf32>) outs(%b : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d0 = tensor.dim %r, %c0 : tensor<?x?x?xf32>
  %d1 = tensor.dim %r, %c1 : tensor<?x?x?xf32>
  %d2 = tensor.dim %r, %c2 : tensor<?x?x?xf32>
  %s = tensor.insert_slice %r into %b[0, 0, 0] [%d0, %d1, %d2] [1, 1, 1] : tensor<?x?x?xf32> into tensor<?x?x?xf32>
  return %s : tensor<?x?x?xf32>
}

// -----

// A unit extent is static in one operand, and dynamic in the others.
// SHAPES: 3x1x8,3x1x8
// RIGHT: (a + b) ** 2
func.func @mixed_unit_extents(%a: tensor<?x1x8xf32>, %b: tensor<?x?x8xf32>) -> tensor<?x?x8xf32> {
  %x = linalg.add ins(%a, %b : tensor<?x1x8xf32>, tensor<?x?x8xf32>) outs(%b : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %r = arith.mulf %x, %x : tensor<?x?x8xf32>
  return %r : tensor<?x?x8xf32>
}

// -----

// The result's extent is static, and the loop takes it from a dynamic input.
// SHAPES: 4x9
// RIGHT: np.repeat(a[:, :, None], 3, 2)
func.func @static_result_of_dynamic_input(%a: tensor<?x9xf32>) -> tensor<4x9x3xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %a, %c0 : tensor<?x9xf32>
  %d = tensor.empty(%n) : tensor<?x9x5xf32>
  %b = linalg.broadcast ins(%a : tensor<?x9xf32>) outs(%d : tensor<?x9x5xf32>) dimensions = [2]
  %e = tensor.empty() : tensor<4x9x3xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k * 2)>, affine_map<(i, j, k) -> (i, j, k)>],
                       iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%b : tensor<?x9x5xf32>) outs(%e : tensor<4x9x3xf32>) {
  ^bb0(%x: f32, %o: f32):
    linalg.yield %x : f32
  } -> tensor<4x9x3xf32>
  return %r : tensor<4x9x3xf32>
}

// -----

// The batch of 1 is static in the inputs, and dynamic in the result.
// RIGHT: a @ b
func.func @dynamic_unit_batch(%a: tensor<1x16x6xf32>, %b: tensor<1x6x1xf32>) -> (tensor<?x16x1xf64>) {
  %n4_3 = arith.constant 1 : index
  %n4_4 = tensor.empty(%n4_3) : tensor<?x16x1xf64>
  %n4_5 = arith.constant 0.0 : f64
  %n4_6 = linalg.fill ins(%n4_5 : f64) outs(%n4_4 : tensor<?x16x1xf64>) -> (tensor<?x16x1xf64>)
  %n4_7 = linalg.batch_matmul ins(%a, %b : tensor<1x16x6xf32>, tensor<1x6x1xf32>) outs(%n4_6 : tensor<?x16x1xf64>) -> (tensor<?x16x1xf64>)
  return %n4_7 : tensor<?x16x1xf64>
}
