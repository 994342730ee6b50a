// A pad with a negative amount crops, as in PyTorch. A pack is a pad and a reshape.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// The type stays the same, and the elements shift.
// RIGHT: np.append(a[2:], [0, 0])
func.func @negative_pad(%a: tensor<100xf32>) -> tensor<100xf32> {
  %z = arith.constant 0.0 : f32
  %r = tensor.pad %a low[-2] high[2] { ^bb0(%i: index): tensor.yield %z : f32 } : tensor<100xf32> to tensor<100xf32>
  return %r : tensor<100xf32>
}

// -----

// This pad only crops.
// RIGHT: a[1:]
func.func @decompose_negative_pad(%a: tensor<4xf32>) -> tensor<3xf32> {
  %z = arith.constant 0.0 : f32
  %r = tensor.pad %a low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %z : f32
  } : tensor<4xf32> to tensor<3xf32>
  return %r : tensor<3xf32>
}

// -----

// What the first pad crops, the second does not bring back.
// RIGHT: [0, 2, 3, 4, 0]
func.func @pad_of_negative_pad(%a: tensor<4xf32>) -> tensor<5xf32> {
  %z = arith.constant 0.0 : f32
  %p = tensor.pad %a low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %z : f32
  } : tensor<4xf32> to tensor<3xf32>
  %r = tensor.pad %p low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %z : f32
  } : tensor<3xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// The padding takes the slice's stride too.
// RIGHT: [0, 0, 1, 0, 2, 0, 0, 0]
func.func @insert_pad_strided(%a: tensor<2xf32>) -> tensor<8xf32> {
  %z = arith.constant 0.0 : f32
  %p = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %z : f32
  } : tensor<2xf32> to tensor<4xf32>
  %fe = tensor.empty() : tensor<8xf32>
  %f = linalg.fill ins(%z : f32) outs(%fe : tensor<8xf32>) -> tensor<8xf32>
  %r = tensor.insert_slice %p into %f[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// The body gives the border only. At i = 1 it would divide by zero.
// RIGHT: [-100, 1, 100]
func.func @pad_body_on_interior(%a: tensor<1xi32>) -> tensor<3xi32> {
  %h = arith.constant 100 : i32
  %one = arith.constant 1 : i32
  %r = tensor.pad %a low[1] high[1] {
  ^bb0(%i: index):
    %j = arith.index_cast %i : index to i32
    %d = arith.subi %j, %one : i32
    %q = arith.divsi %h, %d : i32
    tensor.yield %q : i32
  } : tensor<1xi32> to tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// A dynamic amount may be a constant.
// RIGHT: [0, 1, 2, 3, 4]
func.func @nofold_pad_constant_amount(%a: tensor<4xf32>) -> tensor<5xf32> {
  %z = arith.constant 0.0 : f32
  %c1 = arith.constant 1 : index
  %p = tensor.pad %a nofold low[%c1] high[0] {
  ^bb0(%i: index):
    tensor.yield %z : f32
  } : tensor<4xf32> to tensor<?xf32>
  %r = tensor.cast %p : tensor<?xf32> to tensor<5xf32>
  return %r : tensor<5xf32>
}

// -----

// Complex numbers are padded like others.
// RIGHT: [0, 1, 2, 3, 4]
func.func @nofold_pad_complex(%a: tensor<4xf32>) -> tensor<5xf32> {
  %d = tensor.empty() : tensor<4xcomplex<f32>>
  %c = linalg.map ins(%a : tensor<4xf32>) outs(%d : tensor<4xcomplex<f32>>) (%x: f32, %o: complex<f32>) {
    %y = complex.create %x, %x : complex<f32>
    linalg.yield %y : complex<f32>
  }
  %z = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %p = tensor.pad %c nofold low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %z : complex<f32>
  } : tensor<4xcomplex<f32>> to tensor<5xcomplex<f32>>
  %f = tensor.empty() : tensor<5xf32>
  %r = linalg.map { complex.re } ins(%p : tensor<5xcomplex<f32>>) outs(%f : tensor<5xf32>)
  return %r : tensor<5xf32>
}

// -----

// A pack that needs no padding needs no zero of its type.
// RIGHT: a.reshape(2, 4)
func.func @pack_complex(%a: tensor<8xf32>) -> tensor<2x4xf32> {
  %d = tensor.empty() : tensor<8xcomplex<f32>>
  %c = linalg.map ins(%a : tensor<8xf32>) outs(%d : tensor<8xcomplex<f32>>) (%x: f32, %o: complex<f32>) {
    %y = complex.create %x, %x : complex<f32>
    linalg.yield %y : complex<f32>
  }
  %e = tensor.empty() : tensor<2x4xcomplex<f32>>
  %p = linalg.pack %c inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<8xcomplex<f32>> -> tensor<2x4xcomplex<f32>>
  %f = tensor.empty() : tensor<2x4xf32>
  %r = linalg.map { complex.re } ins(%p : tensor<2x4xcomplex<f32>>) outs(%f : tensor<2x4xf32>)
  return %r : tensor<2x4xf32>
}

// -----

// The destination's type may say less than the source's.
// SHAPES: 3x2x4
// RIGHT: a.reshape(3, 2, 4)
func.func @pack_dynamic_dest(%a: tensor<3x8xf32>, %d: tensor<?x2x4xf32>) -> tensor<?x2x4xf32> {
  %r = linalg.pack %a inner_dims_pos = [1] inner_tiles = [4] into %d : tensor<3x8xf32> -> tensor<?x2x4xf32>
  return %r : tensor<?x2x4xf32>
}

// -----

// A pack of a splat still has its padding.
// GIVEN: p = [9]
// RIGHT: [[1, 1, 1, 1], [1, 9, 9, 9]]
func.func @pack_splat_runtime_padding(%p: tensor<1xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant 0 : index
  %v = tensor.extract %p[%c0] : tensor<1xf32>
  %s = arith.constant dense<1.0> : tensor<5xf32>
  %e = tensor.empty() : tensor<2x4xf32>
  %r = linalg.pack %s padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<5xf32> -> tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// The destination is shorter than what was packed.
// SHAPES: 8,7
// RIGHT: a[:7]
func.func @unpack_of_pack_shorter(%a: tensor<?xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %e = tensor.empty() : tensor<2x4xf32>
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %e : tensor<?xf32> -> tensor<2x4xf32>
  %r = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<2x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// -----

// The slice cuts a dimension that has no tiles.
// RIGHT: a[:2].reshape(2, 8)
func.func @unpack_slice_untiled(%a: tensor<3x2x4xf32>) -> tensor<2x8xf32> {
  %e = tensor.empty() : tensor<3x8xf32>
  %u = linalg.unpack %a inner_dims_pos = [1] inner_tiles = [4] into %e : tensor<3x2x4xf32> -> tensor<3x8xf32>
  %r = tensor.extract_slice %u[0, 0] [2, 8] [1, 1] : tensor<3x8xf32> to tensor<2x8xf32>
  return %r : tensor<2x8xf32>
}

// -----

// A `nofold` pad crops too.
// RIGHT: padded(updated(a, np.s_[82:89], a[82:89] + b), [-1], [5], p)
func.func @negative_pad_nofold(%a: tensor<127xi32>, %b: tensor<7xi32>, %p: i32) -> (tensor<131xi32>) {
  %n0_2 = tensor.extract_slice %a[82] [7] [1] : tensor<127xi32> to tensor<7xi32>
  %n0_4 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%n0_2, %b : tensor<7xi32>, tensor<7xi32>) outs(%n0_2 : tensor<7xi32>) -> (tensor<7xi32>)
  %n0_5 = tensor.insert_slice %n0_4 into %a[82] [7] [1] : tensor<7xi32> into tensor<127xi32>
  %n4_3 = tensor.pad %n0_5 nofold low[-1] high[5] {
    ^bb0(%n4_2: index):
    tensor.yield %p : i32
  } : tensor<127xi32> to tensor<131xi32>
  return %n4_3 : tensor<131xi32>
}

// -----

// Each side may crop or add, and a crop may go past the other end of the source.
// RIGHT: padded(a, [-1, 2], [1, -2], p),
// RIGHT: padded(a, [2, -3], [-1, -1], p),
// RIGHT: padded(a, [-4, -2], [5, 2], p),
// RIGHT: padded(a, [1, 11], [0, -10], p)
func.func @static_amounts(%a: tensor<3x9xf32>, %p: f32)
    -> (tensor<3x9xf32>, tensor<4x5xf32>, tensor<4x9xf32>, tensor<4x10xf32>) {
  %r0 = tensor.pad %a low[-1, 2] high[1, -2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<3x9xf32> to tensor<3x9xf32>
  %r1 = tensor.pad %a low[2, -3] high[-1, -1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<3x9xf32> to tensor<4x5xf32>
  %r2 = tensor.pad %a low[-4, -2] high[5, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<3x9xf32> to tensor<4x9xf32>
  %r3 = tensor.pad %a low[1, 11] high[0, -10] {
  ^bb0(%i: index, %j: index):
    tensor.yield %p : f32
  } : tensor<3x9xf32> to tensor<4x10xf32>
  return %r0, %r1, %r2, %r3 : tensor<3x9xf32>, tensor<4x5xf32>, tensor<4x9xf32>, tensor<4x10xf32>
}

// -----

// An amount's sign is known only at run time. The result has the source's type, whatever the shift.
// FOR: shift in [-20, -3, 0, 3, 20]
// GIVEN: low = $shift; high = -low
// RIGHT: padded(a, [low], [high], -1)
func.func @dynamic_shift(%a: tensor<17xf32>, %low: index, %high: index) -> tensor<17xf32> {
  %p = arith.constant -1.0 : f32
  %r = tensor.pad %a low[%low] high[%high] {
  ^bb0(%i: index):
    tensor.yield %p : f32
  } : tensor<17xf32> to tensor<17xf32>
  return %r : tensor<17xf32>
}

// -----

// The amounts come of an extent, and the border of the index.
// FOR: n in [3, 5, 7]
// SHAPES: ${n}x6
// RIGHT: padded(a, [$n - 5, -1], [1, 5 - $n], -np.arange(10 - $n))
func.func @amounts_from_extents(%a: tensor<?x6xindex>) -> tensor<?x?xindex> {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %n = tensor.dim %a, %c0 : tensor<?x6xindex>
  %low = arith.subi %n, %c5 : index
  %high = arith.subi %c5, %n : index
  %r = tensor.pad %a low[%low, -1] high[1, %high] {
  ^bb0(%i: index, %j: index):
    %p = arith.subi %c0, %j : index
    tensor.yield %p : index
  } : tensor<?x6xindex> to tensor<?x?xindex>
  return %r : tensor<?x?xindex>
}
