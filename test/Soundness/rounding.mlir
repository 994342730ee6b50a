// arith.truncf rounds as its mode says.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t

// -----

// The mode holds in the body of a map.
// GIVEN: a = 1.0009
// RIGHT: 1.0
func.func @truncf_downward(%a: tensor<67xf32>, %b: tensor<67xf32>) -> tensor<67xf16> {
  %e = tensor.empty() : tensor<67xf16>
  %r = linalg.map ins(%a, %b : tensor<67xf32>, tensor<67xf32>) outs(%e : tensor<67xf16>) (%x: f32, %y: f32, %o: f16) {
    %v = arith.truncf %x downward : f32 to f16
    linalg.yield %v : f16
  }
  return %r : tensor<67xf16>
}

// -----

// Toward zero, a bf16 is the upper half of an f32.
// GIVEN: a = np.linspace(-3, 3, 67)
// RIGHT: (a.view(np.uint32) & 0xFFFF0000).view(np.float32)
func.func @truncf_toward_zero(%a: tensor<67xf32>, %b: tensor<67xf32>) -> tensor<67xbf16> {
  %e = tensor.empty() : tensor<67xbf16>
  %r = linalg.map ins(%a, %b : tensor<67xf32>, tensor<67xf32>) outs(%e : tensor<67xbf16>) (%x: f32, %y: f32, %o: bf16) {
    %v = arith.truncf %x toward_zero : f32 to bf16
    linalg.yield %v : bf16
  }
  return %r : tensor<67xbf16>
}

// -----

// Ties, subnormal numbers, overflow, zeros, infinities and NaN, in vectors and in their scalar tails.
// FOR: cpu in CPUS
// FOR: narrow in ["f16", "bf16"]
// FOR: wide in ["f32", "f64"]
// GIVEN: x = hard_to_round("$wide", "$narrow")
// RIGHT: *rounded(x, "$narrow")
func.func @every_mode(%x: tensor<?x$wide>)
    -> (tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>) {
  %even = arith.truncf %x to_nearest_even : tensor<?x$wide> to tensor<?x$narrow>
  %down = arith.truncf %x downward : tensor<?x$wide> to tensor<?x$narrow>
  %up = arith.truncf %x upward : tensor<?x$wide> to tensor<?x$narrow>
  %zero = arith.truncf %x toward_zero : tensor<?x$wide> to tensor<?x$narrow>
  %away = arith.truncf %x to_nearest_away : tensor<?x$wide> to tensor<?x$narrow>
  return %even, %down, %up, %zero, %away
      : tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>
}

// -----

// The same, from f64 to f32.
// FOR: cpu in CPUS
// GIVEN: x = hard_to_round("f64", "f32")
// RIGHT: *rounded(x, "f32")
func.func @every_mode_to_f32(%x: tensor<?xf64>)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %even = arith.truncf %x to_nearest_even : tensor<?xf64> to tensor<?xf32>
  %down = arith.truncf %x downward : tensor<?xf64> to tensor<?xf32>
  %up = arith.truncf %x upward : tensor<?xf64> to tensor<?xf32>
  %zero = arith.truncf %x toward_zero : tensor<?xf64> to tensor<?xf32>
  %away = arith.truncf %x to_nearest_away : tensor<?xf64> to tensor<?xf32>
  return %even, %down, %up, %zero, %away
      : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// -----

// The same, with no schedule to make vectors.
// SCRIPTS: cleanup
// FOR: narrow in ["f16", "bf16"]
// FOR: wide in ["f32", "f64"]
// GIVEN: x = hard_to_round("$wide", "$narrow")
// RIGHT: *rounded(x, "$narrow")
func.func @every_mode_as_scalars(%x: tensor<?x$wide>)
    -> (tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>) {
  %even = arith.truncf %x to_nearest_even : tensor<?x$wide> to tensor<?x$narrow>
  %down = arith.truncf %x downward : tensor<?x$wide> to tensor<?x$narrow>
  %up = arith.truncf %x upward : tensor<?x$wide> to tensor<?x$narrow>
  %zero = arith.truncf %x toward_zero : tensor<?x$wide> to tensor<?x$narrow>
  %away = arith.truncf %x to_nearest_away : tensor<?x$wide> to tensor<?x$narrow>
  return %even, %down, %up, %zero, %away
      : tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>, tensor<?x$narrow>
}
