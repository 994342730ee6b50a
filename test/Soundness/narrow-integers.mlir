// A vector packs the bits of its elements, where a buffer gives each whole bytes.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// Each bool has a byte of its own.
// RIGHT: [1, 0, 1, 0, 1, 0, 1, 0]
func.func @i1_transfer(%a: tensor<8xi1>) -> vector<8xi32> {
  %c0 = arith.constant 0 : index
  %f = arith.constant false
  %v = vector.transfer_read %a[%c0], %f {in_bounds = [true]} : tensor<8xi1>, vector<8xi1>
  %r = arith.extui %v : vector<8xi1> to vector<8xi32>
  return %r : vector<8xi32>
}

// -----

// Each i24 has four bytes of its own.
// RIGHT: [1, 2, 3, 4]
func.func @i24_transfer(%a: tensor<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %f = arith.constant 0 : i24
  %t = arith.trunci %a : tensor<4xi32> to tensor<4xi24>
  %v = vector.transfer_read %t[%c0], %f {in_bounds = [true]} : tensor<4xi24>, vector<4xi24>
  %r = arith.extui %v : vector<4xi24> to vector<4xi32>
  return %r : vector<4xi32>
}

// -----

// Upstream's vectorizer reads bools as a vector.
// SCRIPTS: default
// RIGHT: [1, 0, 1, 0, 1, 0, 1, 0]
func.func @linalg_i1(%a: tensor<8xi1>) -> tensor<8xi32> {
  %e = tensor.empty() : tensor<8xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%a : tensor<8xi1>) outs(%e : tensor<8xi32>) {
  ^bb0(%x: i1, %o: i32):
    %y = arith.extui %x : i1 to i32
    linalg.yield %y : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %o = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    transform.structured.vectorize %o  : !op
    transform.yield
  }
}

// -----

// The last element is a vector of half a byte.
// GIVEN: a = np.arange(17) * 37 - 137
// SCRIPTS: default
// RIGHT: signed(a, 4), a & 15
func.func @i4_last_element(%a: tensor<17xi8>) -> (tensor<17xi8>, tensor<17xi8>) {
  %t = arith.trunci %a : tensor<17xi8> to tensor<17xi4>
  %s = arith.extsi %t : tensor<17xi4> to tensor<17xi8>
  %u = arith.extui %t : tensor<17xi4> to tensor<17xi8>
  return %s, %u : tensor<17xi8>, tensor<17xi8>
}

// -----

// A tail may end inside a byte, whose other bits are set and must not show.
// SCRIPTS: default
// FOR: cpu in CPUS
// FOR: n in [1, 9, 17, 35]
// GIVEN: a = -1 - np.arange($n)[::-1] * 1237
// RIGHT: signed(a, 4), a & 15
func.func @tails_of_i4(%a: tensor<${n}xi8>)
    -> (tensor<${n}xi8>, tensor<${n}xi8>) {
  %t4 = arith.trunci %a : tensor<${n}xi8> to tensor<${n}xi4>
  %s4 = arith.extsi %t4 : tensor<${n}xi4> to tensor<${n}xi8>
  %u4 = arith.extui %t4 : tensor<${n}xi4> to tensor<${n}xi8>
  return %s4, %u4
      : tensor<${n}xi8>, tensor<${n}xi8>
}

// -----

// The same, for single bits.
// SCRIPTS: default
// FOR: cpu in CPUS
// FOR: n in [1, 9, 19]
// GIVEN: a = -1 - np.arange($n)[::-1] * 1237
// RIGHT: signed(a, 1), a & 1
func.func @tails_of_i1(%a: tensor<${n}xi8>)
    -> (tensor<${n}xi8>, tensor<${n}xi8>) {
  %t1 = arith.trunci %a : tensor<${n}xi8> to tensor<${n}xi1>
  %s1 = arith.extsi %t1 : tensor<${n}xi1> to tensor<${n}xi8>
  %u1 = arith.extui %t1 : tensor<${n}xi1> to tensor<${n}xi8>
  return %s1, %u1
      : tensor<${n}xi8>, tensor<${n}xi8>
}

// -----

// The same, for elements of a byte and a half.
// SCRIPTS: default
// FOR: cpu in CPUS
// FOR: n in [1, 9, 19]
// GIVEN: a = -1 - np.arange($n)[::-1] * 1237
// RIGHT: signed(a, 12), a & 4095
func.func @tails_of_i12(%a: tensor<${n}xi16>)
    -> (tensor<${n}xi16>, tensor<${n}xi16>) {
  %t12 = arith.trunci %a : tensor<${n}xi16> to tensor<${n}xi12>
  %s12 = arith.extsi %t12 : tensor<${n}xi12> to tensor<${n}xi16>
  %u12 = arith.extui %t12 : tensor<${n}xi12> to tensor<${n}xi16>
  return %s12, %u12
      : tensor<${n}xi16>, tensor<${n}xi16>
}

// -----

// GIVEN: n = 5
// RIGHT: np.where(np.arange(19) < 5, a > 3, b)
func.func @masked_i1_store(%a: vector<19xi32>, %b: tensor<19xi1>, %n: index) -> tensor<19xi1> {
  %zero = arith.constant 0 : index
  %three = arith.constant dense<3> : vector<19xi32>
  %bits = arith.cmpi sgt, %a, %three : vector<19xi32>
  %m = vector.create_mask %n : vector<19xi1>
  %r = vector.transfer_write %bits, %b[%zero], %m {in_bounds = [true]} : vector<19xi1>, tensor<19xi1>
  return %r : tensor<19xi1>
}
