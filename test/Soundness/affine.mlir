// Affine maps keep their values when they are simplified and composed.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default cleanup

// -----

// a + (a floordiv b) * b - 1 only looks like a remainder.
// GIVEN: a = 17; b = 5
// RIGHT: 17 + 15 - 1
func.func @affine_add_as_mod(%a: index, %b: index) -> index {
  %t = affine.apply affine_map<()[s0, s1] -> ((s0 floordiv s1) * s1 - 1)>()[%a, %b]
  %r = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%a, %t]
  return %r : index
}

// -----

// A quotient, a remainder and the variable itself are three terms.
// GIVEN: b = 3
// RIGHT: sum(i // 3 * 10 + i % 3 + i for i in range(6))
func.func @affine_semi_collision(%b: index) -> index {
  %z = arith.constant 0 : index
  %o = arith.constant 1 : index
  %n = arith.constant 6 : index
  %out = scf.for %i = %z to %n step %o iter_args(%s = %z) -> index {
    %r = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0) * 10 + d0 mod s0 + d0)>(%i)[%b]
    %t = arith.addi %s, %r : index
    scf.yield %t : index
  }
  return %out : index
}

// -----

// Division by a symbol does not distribute over a difference.
// GIVEN: a = 17; b = 5
// RIGHT: 3
func.func @affine_sub_mod_div(%a: index, %b: index) -> index {
  %r = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%a, %b]
  return %r : index
}

// -----

// Nor does it distribute over a sum of quotients.
// GIVEN: a = 2; b = 3
// RIGHT: (3 + 1) // 2
func.func @affine_sum_of_divs(%a: index, %b: index) -> index {
  %r = affine.apply affine_map<()[s0, s1] -> (((s0 * s1) floordiv 2 + s0 floordiv 2) floordiv s0)>()[%a, %b]
  return %r : index
}

// -----

// The outer bound is computed after the index is taken apart.
// GIVEN: a = 17; b = 2
// RIGHT: 4
func.func @linearize_dominance(%a: index, %b: index) -> index {
  %d:3 = affine.delinearize_index %a into (3, 4) : index, index, index
  %n = arith.addi %b, %b : index
  %r = affine.linearize_index [%d#0, %d#1] by (%n, 3) : index
  return %r : index
}

// -----

// Without `disjoint`, the outer bound of 1 is only a hint.
// GIVEN: a = 17
// RIGHT: 4, 1
func.func @linearize_outer_bound(%a: index) -> (index, index) {
  %d:3 = affine.delinearize_index %a into (2, 3, 4) : index, index, index
  %r = affine.linearize_index [%d#0, %d#1] by (1, 3) : index
  return %r, %d#0 : index, index
}

// -----

// Poison that is not selected does no harm.
// GIVEN: a = 1
// RIGHT: 1
func.func @delinearize_poison(%a: index) -> index {
  %p = ub.poison : index
  %d:2 = affine.delinearize_index %p into (3, 4) : index, index
  %z = arith.constant 0 : index
  %c = arith.cmpi eq, %a, %z : index
  %r = arith.select %c, %d#1, %a : index
  return %r : index
}

// -----

// The remainder falls to 0 when the loop's variable reaches 4, though it starts at 3.
// RIGHT: sum(i % 4 // 3 + (4 - max(i % 4, 2)) * a[i] for i in range(3, 7))
func.func @affine_mod_bound(%a: tensor<8xindex>) -> index {
  %zero = arith.constant 0 : index
  %buffer = bufferization.to_buffer %a read_only : tensor<8xindex> to memref<8xindex>
  %out = affine.for %i = 3 to 7 iter_args(%s = %zero) -> index {
    %q = affine.apply affine_map<(d0) -> ((d0 mod 4) floordiv 3)>(%i)
    %t = arith.addi %s, %q : index
    %inner = affine.for %j = max affine_map<(d0) -> (d0 mod 4, 2)>(%i) to 4 iter_args(%u = %t) -> index {
      %x = affine.load %buffer[%i] : memref<8xindex>
      %y = affine.load %buffer[%j] : memref<8xindex>
      %nothing = arith.shrui %y, %y : index
      %v = arith.addi %u, %x : index
      %w = arith.addi %v, %nothing : index
      affine.yield %w : index
    }
    affine.yield %inner : index
  }
  return %out : index
}
