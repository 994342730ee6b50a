// Integer arithmetic is exact, whatever is folded into what.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// A cast to a narrower type and back loses the upper bits.
// RIGHT: signed(np.arange(256), 8)
func.func @index_cast() -> tensor<256xindex> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %n = arith.index_cast %i : index to i8
    %w = arith.index_cast %n : i8 to index
    tensor.yield %w : index
  } : tensor<256xindex>
  return %r : tensor<256xindex>
}

// -----

// Neither sum overflows, though 100 + 100 would.
// GIVEN: x = -100
// RIGHT: 100
func.func @nsw_reassociation(%x: i8) -> i32 {
  %c = arith.constant 100 : i8
  %a = arith.addi %x, %c overflow<nsw> : i8
  %b = arith.addi %a, %c overflow<nsw> : i8
  %r = arith.extsi %b : i8 to i32
  return %r : i32
}

// -----

// Neither step wraps, though adding -3 would.
// GIVEN: x = 7
// RIGHT: 4
func.func @nuw_reassociation(%x: i32) -> i64 {
  %c5 = arith.constant 5 : i32
  %c2 = arith.constant 2 : i32
  %a = arith.subi %x, %c5 overflow<nuw> : i32
  %b = arith.addi %a, %c2 overflow<nuw> : i32
  %r = arith.extui %b : i32 to i64
  return %r : i64
}

// -----

// The shift is signed, so its result fits in i16 and is negative.
// GIVEN: x = -65536
// RIGHT: True
func.func @trunci_shrsi_nsw(%x: i32) -> i1 {
  %c = arith.constant 16 : i32
  %z = arith.constant 0 : i16
  %m = arith.constant -1 : i16
  %a = arith.shrsi %x, %c : i32
  %b = arith.trunci %a overflow<nsw> : i32 to i16
  %r = arith.cmpi slt, %b, %z : i16
  return %r : i1
}

// -----

// Only the second truncation promises to drop no bits.
// GIVEN: x = 65537
// RIGHT: True
func.func @trunci_trunci_flags(%x: i32) -> i1 {
  %o = arith.constant 1 : i8
  %a = arith.trunci %x : i32 to i16
  %b = arith.trunci %a overflow<nuw> : i16 to i8
  %r = arith.cmpi eq, %b, %o : i8
  return %r : i1
}

// -----

// An index has a carry like any integer.
// GIVEN: a = -1; b = 2
// RIGHT: 1, True
func.func @addui_extended_index(%a: index, %b: index) -> (index, i1) {
  %r, %o = arith.addui_extended %a, %b : index, i1
  return %r, %o : index, i1
}

// -----

// The high half of a negative product is all ones.
// GIVEN: x = -3
// RIGHT: -3, -1
func.func @mulsi_extended_index(%x: index) -> (index, index) {
  %c = arith.constant 1 : index
  %l, %h = arith.mulsi_extended %x, %c : index
  return %l, %h : index, index
}

// -----

// 1 - 2 is not 0, so it is above 0 as an unsigned number.
// GIVEN: a = 1; b = 2
// RIGHT: True
func.func @index_cmp_sub(%a: index, %b: index) -> i1 {
  %z = index.constant 0
  %d = index.sub %a, %b
  %r = index.cmp ugt(%d, %z)
  return %r : i1
}

// -----

// Constants that 32 bits would order otherwise stay apart.
// GIVEN: x = 0
// RIGHT: 2 ** 32
func.func @index_maxs_wide(%x: index) -> index {
  %c = index.constant 4294967296
  %d = index.constant 1
  %a = index.maxs %x, %c
  %r = index.maxs %a, %d
  return %r : index
}

// -----

// Integer math works on vectors of any rank.
// GIVEN: x = -3
// RIGHT: 3
func.func @absi_2d_vector(%x: i32) -> i32 {
  %v = vector.broadcast %x : i32 to vector<2x2xi32>
  %c = arith.constant dense<[[1,2],[3,1]]> : vector<2x2xi32>
  %m = arith.muli %v, %c : vector<2x2xi32>
  %a = math.absi %m : vector<2x2xi32>
  %r = vector.extract %a[1, 1] : i32 from vector<2x2xi32>
  return %r : i32
}

// -----

// The result is all true, and no constant can have its shape.
// SHAPES: 5
// RIGHT: x == x
func.func @cmpi_dynamic(%x: tensor<?xi32>) -> tensor<?xi1> {
  %r = arith.cmpi eq, %x, %x : tensor<?xi32>
  return %r : tensor<?xi1>
}

// -----

// The result is all zeros, and no constant can have its shape.
// SHAPES: 5
// RIGHT: 0 * x
func.func @xori_dynamic(%x: tensor<?xi32>) -> tensor<?xi32> {
  %r = arith.xori %x, %x : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// (x - y) - x is -y, at a dynamic shape too.
// SHAPES: 5,5
// RIGHT: -y
func.func @subi_subi_dynamic(%x: tensor<?xi32>, %y: tensor<?xi32>) -> tensor<?xi32> {
  %a = arith.subi %x, %y : tensor<?xi32>
  %r = arith.subi %a, %x : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// RIGHT: -2**62
func.func @index_ceildivs_min() -> index {
  %least = index.constant -9223372036854775808
  %two = index.constant 2
  %r = index.ceildivs %least, %two
  return %r : index
}

// -----

// RIGHT: a * b, (a.astype("i8") * b) >> 32
// GIVEN: a = [[-70000], [3]]; b = [[90000], [-5]]
func.func @extended_product_2d(%a: vector<2x1xi32>, %b: vector<2x1xi32>) -> (vector<2x1xi32>, vector<2x1xi32>) {
  %low, %high = arith.mulsi_extended %a, %b : vector<2x1xi32>
  return %low, %high : vector<2x1xi32>, vector<2x1xi32>
}

// -----

// Canonicalization asks whether the loop runs, and so for the extent of the sum.
// SHAPES: 3
// RIGHT: sum(a + a)
func.func @extent_of_sum(%a: tensor<?xi64>) -> i64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %none = arith.constant 0 : i64
  %twice = arith.addi %a, %a : tensor<?xi64>
  %n = tensor.dim %twice, %zero : tensor<?xi64>
  %r = scf.for %i = %zero to %n step %one iter_args(%s = %none) -> i64 {
    %x = tensor.extract %twice[%i] : tensor<?xi64>
    %t = arith.addi %s, %x : i64
    scf.yield %t : i64
  }
  return %r : i64
}
