// An identity of the real numbers need not hold for floats.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// A value between the bounds stays.
// RIGHT: [1, 1, 2, 3, 3]
func.func @clampf() -> tensor<5xf32> {
  %out = tensor.generate {
  ^bb0(%i: index):
    %lo = arith.constant 1.0 : f32
    %hi = arith.constant 3.0 : f32
    %j = arith.index_cast %i : index to i32
    %x = arith.sitofp %j : i32 to f32
    %r = math.clampf %x to [%lo, %hi] : f32
    tensor.yield %r : f32
  } : tensor<5xf32>
  return %out : tensor<5xf32>
}

// -----

// These predicates ignore their operands.
// GIVEN: x = 3
// RIGHT: True, False
func.func @cmpf_true_of_sitofp(%x: i16) -> (i1, i1) {
  %c = arith.constant 2.0 : f32
  %a = arith.sitofp %x : i16 to f32
  %r = arith.cmpf true, %a, %c : f32
  %s = arith.cmpf false, %a, %c : f32
  return %r, %s : i1, i1
}

// -----

// Only the infinities are infinite.
// FOR: x in ["1", "-inf", "3.4e38"]
// GIVEN: x = $x
// RIGHT: np.isinf(x)
func.func @is_infinite(%x: f32) -> i1 {
  %r = math.isinf %x : f32
  return %r : i1
}

// -----

// Subnormal numbers and infinities are not normal.
// FOR: x in ["1", "1e-40", "inf"]
// GIVEN: x = $x
// RIGHT: x == 1
func.func @is_normal(%x: f32) -> i1 {
  %r = math.isnormal %x : f32
  return %r : i1
}

// -----

// The first rounding makes a tie, which the second takes down. One rounding would go up.
// GIVEN: x = 2 ** 60 + 2 ** 36 + 1
// RIGHT: 2.0 ** 60
func.func @truncf_sitofp(%x: i64) -> f32 {
  %a = arith.sitofp %x : i64 to f64
  %r = arith.truncf %a : f64 to f32
  return %r : f32
}

// -----

// RIGHT: 0.0, about(np.pi)
func.func @atan2_zeros() -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %r = math.atan2 %zero, %zero : f32
  %s = math.atan2 %zero, %minus : f32
  return %r, %s : f32, f32
}

// -----

// -0 + 0 is +0.
// GIVEN: a = -0.0
// RIGHT: 0.0
func.func @complex_add_zero(%a: f32) -> f32 {
  %z = complex.create %a, %a : complex<f32>
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %s = complex.add %z, %zero : complex<f32>
  %r = complex.re %s : complex<f32>
  return %r : f32
}

// -----

// The sum absorbs the small term.
// GIVEN: a = 1.0; b = 1e20
// RIGHT: 0.0
func.func @complex_sub_add(%a: f32, %b: f32) -> f32 {
  %x = complex.create %a, %a : complex<f32>
  %y = complex.create %b, %b : complex<f32>
  %s = complex.add %x, %y : complex<f32>
  %d = complex.sub %s, %y : complex<f32>
  %r = complex.re %d : complex<f32>
  return %r : f32
}

// -----

// The logarithm's angle lies within a half turn of 0.
// GIVEN: a = 0.5; b = 7.0
// RIGHT: about(7 - 2 * np.pi)
func.func @complex_log_exp(%a: f64, %b: f64) -> f64 {
  %z = complex.create %a, %b : complex<f64>
  %e = complex.exp %z : complex<f64>
  %l = complex.log %e : complex<f64>
  %r = complex.im %l : complex<f64>
  return %r : f64
}
