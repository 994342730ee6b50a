// Slices, reshapes and casts keep their elements and their extents.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// A dynamic extent may be given by a constant.
// RIGHT: a.reshape(4, 6)
func.func @collapse_of_expand_constant_size(%a: tensor<24xf32>) -> tensor<4x6xf32> {
  %c4 = arith.constant 4 : index
  %d = tensor.cast %a : tensor<24xf32> to tensor<?xf32>
  %x = tensor.expand_shape %d [[0, 1, 2]] output_shape [%c4, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
  %y = tensor.collapse_shape %x [[0], [1, 2]] : tensor<?x2x3xf32> into tensor<?x6xf32>
  %r = tensor.cast %y : tensor<?x6xf32> to tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// -----

// The same, where the source's extent is unknown.
// SHAPES: 24
// RIGHT: d.reshape(4, 6)
func.func @collapse_of_expand_constant_size_dynamic(%d: tensor<?xf32>) -> tensor<?x6xf32> {
  %c4 = arith.constant 4 : index
  %x = tensor.expand_shape %d [[0, 1, 2]] output_shape [%c4, 2, 3] : tensor<?xf32> into tensor<?x2x3xf32>
  %y = tensor.collapse_shape %x [[0], [1, 2]] : tensor<?x2x3xf32> into tensor<?x6xf32>
  return %y : tensor<?x6xf32>
}

// -----

// A dynamic extent may be given by an attribute.
// RIGHT: a.reshape(4, 6)
func.func @expand_static_size_dynamic_type(%a: tensor<24xf32>) -> tensor<4x6xf32> {
  %d = tensor.cast %a : tensor<24xf32> to tensor<?xf32>
  %y = tensor.expand_shape %d [[0, 1]] output_shape [4, 6] : tensor<?xf32> into tensor<?x6xf32>
  %r = tensor.cast %y : tensor<?x6xf32> to tensor<4x6xf32>
  return %r : tensor<4x6xf32>
}

// -----

// The slice keeps its first unit dimension, and drops its last.
// RIGHT: a[1:2, :, 0]
func.func @extract_slice_drops_last_unit(%a: tensor<2x4x5xf32>) -> tensor<1x4xf32> {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %a[%c1, 0, 0] [1, 4, 1] [1, 1, 1] : tensor<2x4x5xf32> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}

// -----

// The same, around a dynamic extent.
// SHAPES: 2x4x3
// RIGHT: a[1:2, :, 0]
func.func @extract_slice_drops_last_unit_dynamic(%a: tensor<2x?x3xf32>) -> tensor<1x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c1 : tensor<2x?x3xf32>
  %r = tensor.extract_slice %a[%c1, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<2x?x3xf32> to tensor<1x?xf32>
  return %r : tensor<1x?xf32>
}

// -----

// A dynamic size that turns out to be 1 is still kept.
// SHAPES: 2x4x5
// RIGHT: a[0:1, :, 0]
func.func @extract_slice_size_becomes_unit(%a: tensor<2x?x5xf32>) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c1 : tensor<2x?x5xf32>
  %r = tensor.extract_slice %a[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<2x?x5xf32> to tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// -----

// The source has the slice's first unit dimension, and lacks its last.
// SHAPES: 2x4x3,1x4
// RIGHT: updated(a, np.s_[1:2, :, 0], b)
func.func @insert_slice_drops_last_unit_dynamic(%a: tensor<2x?x3xf32>, %b: tensor<1x?xf32>) -> tensor<2x?x3xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %b, %c1 : tensor<1x?xf32>
  %r = tensor.insert_slice %b into %a[%c1, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?xf32> into tensor<2x?x3xf32>
  return %r : tensor<2x?x3xf32>
}

// -----

// A dynamic size that turns out to be 1 is still the source's.
// SHAPES: 2x4x5,1x4
// RIGHT: updated(a, np.s_[0:1, :, 0], b)
func.func @insert_slice_size_becomes_unit(%a: tensor<2x?x5xf32>, %b: tensor<?x?xf32>) -> tensor<2x?x5xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %r = tensor.insert_slice %b into %a[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<?x?xf32> into tensor<2x?x5xf32>
  return %r : tensor<2x?x5xf32>
}

// -----

// Poison in one element leaves the other alone.
// RIGHT: [1, ANY]
func.func @from_elements_poison() -> tensor<2xf32> {
  %a = arith.constant 1.0 : f32
  %p = ub.poison : f32
  %r = tensor.from_elements %a, %p : tensor<2xf32>
  return %r : tensor<2xf32>
}

// -----

// The tensor holds what the buffer held before the store.
// RIGHT: [7, 2, 3, 4], [1]
func.func @extract_of_generate_past_store(%m: memref<4xf32>) -> tensor<1xf32> {
  %c0 = arith.constant 0 : index
  %s = arith.constant 7.0 : f32
  %g = tensor.generate {
  ^bb0(%i: index):
    %v = memref.load %m[%i] : memref<4xf32>
    tensor.yield %v : f32
  } : tensor<4xf32>
  memref.store %s, %m[%c0] : memref<4xf32>
  %x = tensor.extract %g[%c0] : tensor<4xf32>
  %r = tensor.from_elements %x : tensor<1xf32>
  return %r : tensor<1xf32>
}

// -----

// A concatenation's type may say more than its operands' do.
// SHAPES: 2,3
// RIGHT: np.zeros(5)
func.func @concat_of_fills_static_result(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<5xf32> {
  %z = arith.constant 0.0 : f32
  %f = linalg.fill ins(%z : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %g = linalg.fill ins(%z : f32) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.concat dim(0) %f, %g : (tensor<?xf32>, tensor<?xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// With no elements, the other extent is free to change.
// SHAPES: 0x3
// GIVEN: n = 5
// RIGHT: 5
func.func @reshape_of_nothing(%a: tensor<0x?xf32>, %n: index) -> index {
  %one = arith.constant 1 : index
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<0x?xf32> into tensor<?xf32>
  %wide = tensor.expand_shape %flat [[0, 1]] output_shape [0, %n] : tensor<?xf32> into tensor<0x?xf32>
  %r = tensor.dim %wide, %one : tensor<0x?xf32>
  return %r : index
}

// -----

// A dynamic step between two others, all in dimensions of size 1.
// GIVEN: s = 5
// RIGHT: np.concatenate([b[:2], a[:, :, None], b[3:]])
func.func @dynamic_unit_step(%a: tensor<1x1xf32>, %b: tensor<4x1x1xf32>, %s: index) -> tensor<4x1x1xf32> {
  %r = tensor.insert_slice %a into %b[2, 0, 0] [1, 1, 1] [2, %s, 3] : tensor<1x1xf32> into tensor<4x1x1xf32>
  return %r : tensor<4x1x1xf32>
}

// -----

// RIGHT: a
func.func @concat_of_empty_last(%a: tensor<5xf32>, %b: tensor<0xf32>) -> tensor<5xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<5xf32>, tensor<0xf32>) -> tensor<5xf32>
  return %r : tensor<5xf32>
}
