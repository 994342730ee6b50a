// A reduction combines its accumulator with the lanes that its mask leaves in.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// An addition after a maximum is not its accumulator.
// RIGHT: [max(1 * 101, 2 * 102) + 201]
func.func @contract_add_kind(%a: vector<1x2xf32>, %b: vector<2xf32>, %c: vector<1xf32>) -> vector<1xf32> {
  %z = arith.constant dense<0.0> : vector<1xf32>
  %k = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<maximumf>} %a, %b, %z : vector<1x2xf32>, vector<2xf32> into vector<1xf32>
  %r = arith.addf %k, %c : vector<1xf32>
  return %r : vector<1xf32>
}

// -----

// The zero is an operand as well as the accumulator, and stays one.
// RIGHT: c
func.func @contract_add_zero_operand(%b: vector<2x2xf32>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  %z = arith.constant dense<0.0> : vector<2x2xf32>
  %k = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %z, %b, %z : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32>
  %r = arith.addf %k, %c : vector<2x2xf32>
  return %r : vector<2x2xf32>
}

// -----

// Indices multiply as integers.
// RIGHT: 1 * 101 + 2 * 102
func.func @contract_index(%a: vector<2xindex>, %b: vector<2xindex>) -> index {
  %c0 = arith.constant 0 : index
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %c0 : vector<2xindex>, vector<2xindex> into index
  return %r : index
}

// -----

// Only m = 0 is updated, which is a column of the result.
// RIGHT: [[508, 202], [513, 204]]
func.func @contract_masked_transposed(%a: vector<2x2xf32>, %b: vector<2x2xf32>, %c: vector<2x2xf32>) -> vector<2x2xf32> {
  %m = vector.constant_mask [1, 2, 2] : vector<2x2x2xi1>
  %r = vector.mask %m { vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (n, m)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xf32>, vector<2x2xf32> into vector<2x2xf32> } : vector<2x2x2xi1> -> vector<2x2xf32>
  return %r : vector<2x2xf32>
}

// -----

// A lane outside the mask is below every number.
// RIGHT: -1
func.func @masked_maximumf(%v: vector<4xf32>) -> f32 {
  %n = arith.negf %v : vector<4xf32>
  %m = vector.constant_mask [3] : vector<4xi1>
  %r = vector.mask %m { vector.reduction <maximumf>, %n : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}

// -----

// A lane outside the mask is above every number.
// RIGHT: inf
func.func @masked_minimumf(%v: vector<4xf32>) -> f32 {
  %z = arith.constant dense<0.0> : vector<4xf32>
  %n = arith.divf %v, %z : vector<4xf32>
  %m = vector.constant_mask [3] : vector<4xi1>
  %r = vector.mask %m { vector.reduction <minimumf>, %n : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}

// -----

// With nothing to reduce, the accumulator is still added.
// RIGHT: v + a
func.func @multi_reduction_no_dims(%v: vector<2xf32>, %a: vector<2xf32>) -> vector<2xf32> {
  %r = vector.multi_reduction <add>, %v, %a [] : vector<2xf32> to vector<2xf32>
  return %r : vector<2xf32>
}

// -----

// The lane outside the mask keeps its accumulator.
// RIGHT: [1 + 101, 102]
func.func @multi_reduction_unit_masked(%v: vector<1x2xf32>, %a: vector<2xf32>) -> vector<2xf32> {
  %m = vector.constant_mask [1, 1] : vector<1x2xi1>
  %r = vector.mask %m { vector.multi_reduction <add>, %v, %a [0] : vector<1x2xf32> to vector<2xf32> } : vector<1x2xi1> -> vector<2xf32>
  return %r : vector<2xf32>
}

// -----

// A sum of negative zeros is a negative zero.
// RIGHT: -0.0
func.func @reduction_negative_zero(%v: vector<2xf32>) -> f32 {
  %z = arith.constant dense<-0.0> : vector<2xf32>
  %n = arith.mulf %v, %z : vector<2xf32>
  %r = vector.reduction <add>, %n : vector<2xf32> into f32
  return %r : f32
}

// -----

// The only lane is outside the mask.
// RIGHT: about(0)
func.func @reduction_single_masked(%v: vector<1xf32>) -> f32 {
  %m = vector.constant_mask [0] : vector<1xi1>
  %r = vector.mask %m { vector.reduction <add>, %v : vector<1xf32> into f32 } : vector<1xi1> -> f32
  return %r : f32
}

// -----

// Upstream's vectorizer masks the fourth lane, which must not win.
// SCRIPTS: default
// RIGHT: -1
func.func @linalg_masked_max(%a: tensor<3xf32>) -> tensor<f32> {
  %n = arith.negf %a : tensor<3xf32>
  %i = arith.constant dense<0xFF800000> : tensor<f32>
  %r = linalg.reduce { arith.maximumf } ins(%n : tensor<3xf32>) outs(%i : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %o = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    transform.structured.vectorize %o vector_sizes [4] : !op
    transform.yield
  }
}

// -----

// A sum of no rows is its init.
// SCRIPTS: default
// SHAPES: 0x2
// RIGHT: b
func.func @linalg_masked_unit_reduction(%a: tensor<?x2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %r = linalg.reduce { arith.addf } ins(%a : tensor<?x2xf32>) outs(%b : tensor<2xf32>) dimensions = [0]
  return %r : tensor<2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %o = transform.structured.match ops{["linalg.reduce"]} in %root : (!op) -> !op
    transform.structured.vectorize %o vector_sizes [1, 2] : !op
    transform.yield
  }
}

// -----

// Upstream's vectorizer makes vectors with a unit dimension of these tiles.
// SCRIPTS: default
// GIVEN: a = np.arange(2048).reshape(64, 32) % 7; b = np.arange(512).reshape(32, 16) % 5
// RIGHT: a @ b + c
func.func @tile_then_vectorize(%a: tensor<64x32xf32>, %b: tensor<32x16xf32>, %c: tensor<64x16xf32>) -> tensor<64x16xf32> {
  %m = linalg.matmul {mine} ins(%a, %b : tensor<64x32xf32>, tensor<32x16xf32>) outs(%c : tensor<64x16xf32>) -> tensor<64x16xf32>
  return %m : tensor<64x16xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %mm = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %t, %l:3 = transform.structured.tile_using_for %mm tile_sizes [4, 16, 1] : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %t : !op
    transform.yield
  }
}

// -----

// The tiles are larger than the batch, so the transfers are masked, and their tensors cast.
// SCRIPTS: default
// RIGHT: a @ b
func.func @cast_inside_mask(%a: tensor<8x8x5xf32>, %b: tensor<8x5x3xf32>) -> (tensor<8x8x3xf32>) {
  %n1_3 = tensor.empty() : tensor<8x8x3xf32>
  %n1_4 = arith.constant 0.0 : f32
  %n1_5 = linalg.fill {n1_op0} ins(%n1_4 : f32) outs(%n1_3 : tensor<8x8x3xf32>) -> (tensor<8x8x3xf32>)
  %n1_6 = linalg.batch_matmul ins(%a, %b : tensor<8x8x5xf32>, tensor<8x5x3xf32>) outs(%n1_5 : tensor<8x8x3xf32>) -> (tensor<8x8x3xf32>)
  return %n1_6 : tensor<8x8x3xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
      ^bb0(%outer: !op):
      transform.sequence %outer : !op failures(propagate) {
        ^bb0(%module: !op):
        %op = transform.structured.match attributes {n1_op0} in %module : (!op) -> !op
        %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [16, 5, 1] : (!op) -> (!op, !op, !op, !op)
        transform.structured.vectorize %tile vector_sizes [16, 5, 1] : !op
      }
    }
    transform.apply_patterns to %root { transform.apply_patterns.baton.canonicalization } : !op
    transform.yield
  }
}

// -----

// GIVEN: a = [9, 4, 1, 0]; n = 2
// RIGHT: 4, 36
func.func @masked_index(%a: vector<4xindex>, %n: index) -> (index, index) {
  %m = vector.create_mask %n : vector<4xi1>
  %least = vector.mask %m { vector.reduction <minui>, %a : vector<4xindex> into index } : vector<4xi1> -> index
  %product = vector.mask %m { vector.reduction <mul>, %a : vector<4xindex> into index } : vector<4xi1> -> index
  return %least, %product : index, index
}
