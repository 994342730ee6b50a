// A product that several elements share is rounded once, and not contracted to an FMA in each of them.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t

// -----

// Each row is constant, and its sum exact. Where the mean rounds to that constant, the layernorm is 0.
// FOR: n in [1, 8, 17, 96]
// SCRIPTS: default empty
// GIVEN: levels = np.float32([7, 3, -11, 100, 0.375]); inverse = np.float32(1 / $n)
// GIVEN: x = np.tile(levels, ($n, 1)).T.copy()
// GIVEN: error = x - (x.sum(1, keepdims=True) * inverse)
// RIGHT: about(error / np.sqrt((error * error).sum(1, keepdims=True) * inverse + 1e-12))
#all = affine_map<(i, j) -> (i, j)>
#line = affine_map<(i, j) -> (i)>
!all = tensor<5x${n}xf32>
!line = tensor<5xf32>
func.func @layernorm_of_rows(%x: tensor<5x${n}xf32>, %inverse: f32) -> tensor<5x${n}xf32> {
  %zero = arith.constant dense<0.0> : !line
  %epsilon = arith.constant 1.0e-12 : f32
  %empty = tensor.empty() : !all
  %sum = linalg.reduce { arith.addf } ins(%x : !all) outs(%zero : !line) dimensions = [1]
  %centred = linalg.generic {indexing_maps = [#all, #line, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sum : !all, !line) outs(%empty : !all) {
  ^bb0(%v: f32, %s: f32, %o: f32):
    %mean = arith.mulf %s, %inverse : f32
    %d = arith.subf %v, %mean : f32
    linalg.yield %d : f32
  } -> !all
  %squares = arith.mulf %centred, %centred : !all
  %spread = linalg.reduce { arith.addf } ins(%squares : !all) outs(%zero : !line) dimensions = [1]
  %r = linalg.generic {indexing_maps = [#all, #line, #all], iterator_types = ["parallel", "parallel"]}
      ins(%centred, %spread : !all, !line) outs(%empty : !all) {
  ^bb0(%d: f32, %s: f32, %o: f32):
    %variance = arith.mulf %s, %inverse : f32
    %padded = arith.addf %variance, %epsilon : f32
    %scale = math.rsqrt %padded : f32
    %y = arith.mulf %d, %scale : f32
    linalg.yield %y : f32
  } -> !all
  return %r : !all
}

// -----

// The same down the columns, where each lane has a mean of its own.
// FOR: n in [1, 8, 17, 96]
// SCRIPTS: default empty
// GIVEN: levels = np.float32([7, 3, -11, 100, 0.375]); inverse = np.float32(1 / $n)
// GIVEN: x = np.tile(levels, ($n, 1))
// GIVEN: error = x - (x.sum(0, keepdims=True) * inverse)
// RIGHT: about(error / np.sqrt((error * error).sum(0, keepdims=True) * inverse + 1e-12))
#all = affine_map<(i, j) -> (i, j)>
#line = affine_map<(i, j) -> (j)>
!all = tensor<${n}x5xf32>
!line = tensor<5xf32>
func.func @layernorm_of_columns(%x: tensor<${n}x5xf32>, %inverse: f32) -> tensor<${n}x5xf32> {
  %zero = arith.constant dense<0.0> : !line
  %epsilon = arith.constant 1.0e-12 : f32
  %empty = tensor.empty() : !all
  %sum = linalg.reduce { arith.addf } ins(%x : !all) outs(%zero : !line) dimensions = [0]
  %centred = linalg.generic {indexing_maps = [#all, #line, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sum : !all, !line) outs(%empty : !all) {
  ^bb0(%v: f32, %s: f32, %o: f32):
    %mean = arith.mulf %s, %inverse : f32
    %d = arith.subf %v, %mean : f32
    linalg.yield %d : f32
  } -> !all
  %squares = arith.mulf %centred, %centred : !all
  %spread = linalg.reduce { arith.addf } ins(%squares : !all) outs(%zero : !line) dimensions = [0]
  %r = linalg.generic {indexing_maps = [#all, #line, #all], iterator_types = ["parallel", "parallel"]}
      ins(%centred, %spread : !all, !line) outs(%empty : !all) {
  ^bb0(%d: f32, %s: f32, %o: f32):
    %variance = arith.mulf %s, %inverse : f32
    %padded = arith.addf %variance, %epsilon : f32
    %scale = math.rsqrt %padded : f32
    %y = arith.mulf %d, %scale : f32
    linalg.yield %y : f32
  } -> !all
  return %r : !all
}

// -----

// The differences alone, where nothing else uses the mean.
// FOR: n in [17, 96]
// FOR: kept in ["i", "j"]
// GIVEN: x = np.full(($n, $n), 7); total = 7 * $n
// RIGHT: x - total * np.float32(1 / $n)
#all = affine_map<(i, j) -> (i, j)>
#line = affine_map<(i, j) -> ($kept)>
!all = tensor<${n}x${n}xf32>
func.func @centred(%x: tensor<${n}x${n}xf32>, %total: tensor<${n}xf32>) -> tensor<${n}x${n}xf32> {
  %one = arith.constant 1.0 : f32
  %count = arith.constant $n.0 : f32
  %inverse = arith.divf %one, %count : f32
  %empty = tensor.empty() : !all
  %r = linalg.generic {indexing_maps = [#all, #line, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %total : !all, tensor<${n}xf32>) outs(%empty : !all) {
  ^bb0(%v: f32, %s: f32, %o: f32):
    %mean = arith.mulf %s, %inverse : f32
    %d = arith.subf %v, %mean : f32
    linalg.yield %d : f32
  } -> !all
  return %r : !all
}

// -----

// The row is known at compile time.
// RIGHT: np.zeros((4, 96))
#all = affine_map<(i, k) -> (i, k)>
#row = affine_map<(i, k) -> (i)>
func.func @constant_input() -> tensor<4x96xf32> {
  %x = arith.constant dense<7.0> : tensor<4x96xf32>
  %zero = arith.constant dense<0.0> : tensor<4xf32>
  %inverse = arith.constant 0.010416667 : f32
  %eps = arith.constant 1.0e-12 : f32
  %e = tensor.empty() : tensor<4x96xf32>
  %sum = linalg.reduce { arith.addf } ins(%x : tensor<4x96xf32>) outs(%zero : tensor<4xf32>) dimensions = [1]
  %d = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sum : tensor<4x96xf32>, tensor<4xf32>) outs(%e : tensor<4x96xf32>) {
  ^bb0(%v: f32, %s: f32, %o: f32):
    %mean = arith.mulf %s, %inverse : f32
    %y = arith.subf %v, %mean : f32
    %q = math.rsqrt %eps : f32
    %z = arith.mulf %y, %q : f32
    linalg.yield %z : f32
  } -> tensor<4x96xf32>
  return %d : tensor<4x96xf32>
}
