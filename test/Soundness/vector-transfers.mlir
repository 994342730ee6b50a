// A transfer touches the lanes that its map, its mask and its bounds name, and no others.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// The lanes outside the mask keep b's values.
// RIGHT: np.array([1, 2, 103, 104]) + b
func.func @bufferize_write_mask_to_temporary(%v: vector<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %m = vector.constant_mask [2] : vector<4xi1>
  %t = vector.transfer_write %v, %b[%c0], %m {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %r = arith.addf %t, %b : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// The second row keeps b's values.
// RIGHT: updated(b, 0, v) + b
func.func @bufferize_write_row_to_temporary(%v: vector<4xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant 0 : index
  %t = vector.transfer_write %v, %b[%c0, %c0] {in_bounds = [true]} : vector<4xf32>, tensor<2x4xf32>
  %r = arith.addf %t, %b : tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// A mask holds one op, so the cast stays outside it.
// GIVEN: a = [5, 6, 7, 8]
// RIGHT: [1, 1, 1, 8]
func.func @masked_write_of_cast(%a: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<1.0> : vector<4xf32>
  %k = vector.constant_mask [3] : vector<4xi1>
  %d = tensor.cast %a : tensor<4xf32> to tensor<?xf32>
  %w = vector.mask %k { vector.transfer_write %v, %d[%c0] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  %r = tensor.cast %w : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// A length of 2^32 covers every lane.
// GIVEN: n = 1
// RIGHT: [1, 2, 3, 4]
func.func @mask_32_bits(%a: tensor<4xf32>, %n: index) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : index
  %pad = arith.constant -1.0 : f32
  %big = arith.shli %n, %c32 : index
  %m = vector.create_mask %big : vector<4xi1>
  %r = vector.transfer_read %a[%c0], %pad, %m {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// A masked read of what was just written gives padding outside its mask.
// RIGHT: [1, 2, -1, -1]
func.func @raw_in_mask_region(%v: vector<4xf32>, %b: tensor<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %m = vector.constant_mask [2] : vector<4xi1>
  %t = vector.transfer_write %v, %b[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %r = vector.mask %m { vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// The same, transposed. A mask is in the order of the tensor's dimensions.
// RIGHT: [[1, 3], [-1, -1]]
func.func @raw_broadcast_in_mask_region(%v: vector<2x2xf32>, %b: tensor<2x2xf32>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %m = vector.constant_mask [2, 1] : vector<2x2xi1>
  %t = vector.transfer_write %v, %b[%c0, %c0] {in_bounds = [true, true]} : vector<2x2xf32>, tensor<2x2xf32>
  %r = vector.mask %m { vector.transfer_read %t[%c0, %c0], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x2xf32>, vector<2x2xf32> } : vector<2x2xi1> -> vector<2x2xf32>
  return %r : vector<2x2xf32>
}

// -----

// A masked write hides only part of the one before it.
// RIGHT: [101, 102, 3, 4]
func.func @waw_in_mask_region(%u: vector<4xf32>, %v: vector<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %m = vector.constant_mask [2] : vector<4xi1>
  %t = vector.transfer_write %u, %b[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %r = vector.mask %m { vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// The slice has a lower rank than the tensor that is written.
// RIGHT: updated(b, 1, v)
func.func @swap_extract_slice_rank(%v: vector<4xf32>, %a: tensor<2x4xf32>, %b: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %c0 = arith.constant 0 : index
  %t = vector.transfer_write %v, %a[%c0, %c0] {in_bounds = [true]} : vector<4xf32>, tensor<2x4xf32>
  %e = tensor.extract_slice %t[0, 0] [1, 4] [1, 1] : tensor<2x4xf32> to tensor<4xf32>
  %r = tensor.insert_slice %e into %b[1, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x4xf32>
  return %r : tensor<2x4xf32>
}

// -----

// The read is the destination of an insertion of a scalar.
// RIGHT: [[-101, -2], [-3, -4]]
func.func @unroll_read_is_insert_dest(%a: tensor<2x2xf32>, %u: f32) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %v = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true]} : tensor<2x2xf32>, vector<2x2xf32>
  %i = vector.insert %u, %v[0, 0] : f32 into vector<2x2xf32>
  %r = arith.negf %i : vector<2x2xf32>
  return %r : vector<2x2xf32>
}

// -----

// A row that is out of bounds is padding, and not the destination's row.
// RIGHT: -updated(d, 0, [[1, 2], [-1, -1]])
func.func @unroll_read_into_insert(%a: memref<1x2xf32>, %d: vector<2x2x2xf32>) -> vector<2x2x2xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %v = vector.transfer_read %a[%c0, %c0], %pad : memref<1x2xf32>, vector<2x2xf32>
  %i = vector.insert %v, %d[0] : vector<2x2xf32> into vector<2x2x2xf32>
  %r = arith.negf %i : vector<2x2x2xf32>
  return %r : vector<2x2x2xf32>
}

// -----

// A mask is in the order of the tensor's dimensions.
// RIGHT: [[1, -1], [3, -1]]
func.func @unroll_read_masked_permuted(%a: tensor<2x2x2xf32>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %m = vector.constant_mask [1, 2] : vector<2x2xi1>
  %r = vector.transfer_read %a[%c0, %c0, %c0], %pad, %m {in_bounds = [true, true], permutation_map = affine_map<(i, j, k) -> (j, i)>} : tensor<2x2x2xf32>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}

// -----

// The map skips a dimension, which the mask does not have.
// RIGHT: updated(b, np.s_[0, 0, :2], [1, 2])
func.func @write_masked_skips_middle_dim(%v: vector<2x3xf32>, %b: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
  %c0 = arith.constant 0 : index
  %m = vector.constant_mask [1, 2] : vector<2x3xi1>
  %r = vector.transfer_write %v, %b[%c0, %c0, %c0], %m {in_bounds = [true, true], permutation_map = affine_map<(i, j, k) -> (i, k)>} : vector<2x3xf32>, tensor<2x2x3xf32>
  return %r : tensor<2x2x3xf32>
}

// -----

// A gather's own mask holds inside another.
// RIGHT: [4, 102, ANY, ANY]
func.func @masked_gather_own_mask(%a: tensor<4xf32>, %p: vector<4xf32>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %i = arith.constant dense<[3, 2, 1, 0]> : vector<4xindex>
  %own = vector.constant_mask [1] : vector<4xi1>
  %m = vector.constant_mask [2] : vector<4xi1>
  %r = vector.mask %m { vector.gather %a[%c0] [%i], %own, %p : tensor<4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// Only the first two lanes are copied.
// GIVEN: n = 2
// RIGHT: [a[0], a[1], b[2], b[3]], [a[0], a[1], -1, -1]
func.func @masked_copy(%a: tensor<4xf32>, %b: tensor<4xf32>, %n: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %zero = arith.constant 0 : index
  %pad = arith.constant -1.0 : f32
  %m = vector.create_mask %n : vector<4xi1>
  %all = vector.transfer_read %a[%zero], %pad {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %r = vector.transfer_write %all, %b[%zero], %m {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %some = vector.transfer_read %a[%zero], %pad, %m {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  %s = vector.transfer_write %some, %b[%zero] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  return %r, %s : tensor<4xf32>, tensor<4xf32>
}

// -----

// The column crosses the row, though the two start in different rows.
// RIGHT: [b[0], c[1], b[2], b[3]]
func.func @raw_disjoint_permuted(%a: tensor<4x4xf32>, %b: vector<4xf32>, %c: vector<4xf32>) -> vector<4xf32> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pad = arith.constant 0.0 : f32
  %row = vector.transfer_write %b, %a[%one, %zero] {in_bounds = [true]} : vector<4xf32>, tensor<4x4xf32>
  %column = vector.transfer_write %c, %row[%zero, %one]
      {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<4xf32>, tensor<4x4xf32>
  %r = vector.transfer_read %column[%one, %zero], %pad {in_bounds = [true]} : tensor<4x4xf32>, vector<4xf32>
  return %r : vector<4xf32>
}

// -----

// GIVEN: i = 1
// RIGHT: [b[0], a]
func.func @unroll_read_dynamic_insert(%a: tensor<2x4xf32>, %b: vector<2x2x4xf32>, %i: index) -> vector<2x2x4xf32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %v = vector.transfer_read %a[%zero, %zero], %pad : tensor<2x4xf32>, vector<2x4xf32>
  %r = vector.insert %v, %b[%i] : vector<2x4xf32> into vector<2x2x4xf32>
  return %r : vector<2x2x4xf32>
}

// -----

// The upper half of the mask is off either way, and lies past the end of the buffer.
// FOR: cpu in CPUS
// GIVEN: whole = True
// RIGHT: [*a, *[0] * 11]
func.func @wide_masked_load(%a: memref<5xf32>, %whole: i1) -> vector<16xf32> {
  %zero = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %five = vector.constant_mask [5] : vector<16xi1>
  %none = vector.constant_mask [0] : vector<16xi1>
  %mask = arith.select %whole, %five, %none : vector<16xi1>
  %r = vector.transfer_read %a[%zero], %pad, %mask {in_bounds = [true]} : memref<5xf32>, vector<16xf32>
  return %r : vector<16xf32>
}

// -----

// RIGHT: v
func.func @write_under_full_mask(%a: memref<4xf32>, %v: vector<4xf32>) {
  %zero = arith.constant 0 : index
  %all = arith.constant dense<true> : vector<4xi1>
  vector.mask %all { vector.transfer_write %v, %a[%zero] {in_bounds = [true]} : vector<4xf32>, memref<4xf32> }
      : vector<4xi1>
  return
}
