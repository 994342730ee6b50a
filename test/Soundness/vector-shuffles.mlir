// Each lane ends up where the ops put it.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// A cast drops a trailing unit dimension.
// RIGHT: [2, 4]
func.func @shape_cast(%a: vector<2x1xf32>) -> vector<2xf32> {
  %s = arith.addf %a, %a : vector<2x1xf32>
  %r = vector.shape_cast %s : vector<2x1xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

// -----

// The cast moves the source's dimension, so it is no broadcast of that source.
// RIGHT: np.repeat([1, 2], 4).reshape(2, 2, 2)
func.func @shape_cast_of_broadcast(%v: vector<2x1xf32>) -> vector<2x2x2xf32> {
  %b = vector.broadcast %v : vector<2x1xf32> to vector<2x4xf32>
  %r = vector.shape_cast %b : vector<2x4xf32> to vector<2x2x2xf32>
  return %r : vector<2x2x2xf32>
}

// -----

// The slice takes all of a dimension that it does not name.
// RIGHT: [[1, 2, 103, 104]]
func.func @strided_slice_few_offsets(%u: vector<2x2xf32>, %v: vector<2x4xf32>) -> vector<1x4xf32> {
  %b = vector.insert_strided_slice %u, %v {offsets = [0, 0], strides = [1, 1]} : vector<2x2xf32> into vector<2x4xf32>
  %r = vector.extract_strided_slice %b {offsets = [0], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  return %r : vector<1x4xf32>
}

// -----

// Poison in one lane leaves the other alone.
// RIGHT: [ANY, 2]
func.func @insert_poison_into_constant() -> vector<2xf32> {
  %p = ub.poison : f32
  %k = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %r = vector.insert %p, %k[0] : f32 into vector<2xf32>
  return %r : vector<2xf32>
}

// -----

// Half of the slice was inserted, and half was there before.
// RIGHT: [b[0], b[1], a[4], a[5]]
func.func @strided_slice_overlap(%a: vector<8xf32>, %b: vector<2xf32>) -> vector<4xf32> {
  %i = vector.insert_strided_slice %b, %a {offsets = [2], strides = [1]} : vector<2xf32> into vector<8xf32>
  %r = vector.extract_strided_slice %i {offsets = [2], sizes = [4], strides = [1]} : vector<8xf32> to vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// GIVEN: i = 1
// RIGHT: [a[0, 1], a[0, 1]]
func.func @from_elements_dynamic(%a: vector<1x2xf32>, %i: index) -> vector<2xf32> {
  %x = vector.extract %a[0, %i] : f32 from vector<1x2xf32>
  %y = vector.extract %a[0, 1] : f32 from vector<1x2xf32>
  %r = vector.from_elements %x, %y : vector<2xf32>
  return %r : vector<2xf32>
}

// -----

// RIGHT: [5, 0, 5, 0]
func.func @bitcast_index_splat() -> vector<4xi32> {
  %c = arith.constant dense<5> : vector<2xindex>
  %r = vector.bitcast %c : vector<2xindex> to vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// RIGHT: np.where(n, a, b)
func.func @empty_mask_passthru(%a: vector<4xf32>, %b: vector<4xf32>, %n: tensor<4xi1>) -> vector<4xf32> {
  %zero = arith.constant 0 : index
  %no = arith.constant false
  %m = vector.transfer_read %n[%zero], %no : tensor<4xi1>, vector<4xi1>
  %r = vector.mask %m, %b { vector.yield %a : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// GIVEN: i = 2; j = 1
// RIGHT: a[2, 1], a[1, 2, 1]
func.func @extract_at_outer_position(%a: vector<3x3x4xf32>, %i: index, %j: index) -> (vector<4xf32>, f32) {
  %row = vector.extract %a[%i, %j] : vector<4xf32> from vector<3x3x4xf32>
  %element = vector.extract %a[1, %i, %j] : f32 from vector<3x3x4xf32>
  return %row, %element : vector<4xf32>, f32
}
