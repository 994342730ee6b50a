// Loops make all their trips and no more, and branches go where their conditions say.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t

// -----

// The trips are at 0 and 100. The next value, 200, is past the bound, though i8 cannot hold it.
// GIVEN: u = 120
// RIGHT: 2
func.func @for_step_wraps(%u: i8) -> i32 {
  %l = arith.constant 0 : i8
  %s = arith.constant 100 : i8
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %r = scf.for  %i = %l to %u step %s iter_args(%n = %z) -> i32 : i8 {
    %m = arith.addi %n, %o : i32
    scf.yield %m : i32
  }
  return %r : i32
}

// -----

// An unsigned step of 130 is not negative.
// GIVEN: u = 100
// RIGHT: 1
func.func @for_unsigned_big_step(%u: i8) -> i32 {
  %l = arith.constant 0 : i8
  %s = arith.constant 130 : i8
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %r = scf.for unsigned %i = %l to %u step %s iter_args(%n = %z) -> i32 : i8 {
    %m = arith.addi %n, %o : i32
    scf.yield %m : i32
  }
  return %r : i32
}

// -----

// An unsigned range of 200 is not negative.
// GIVEN: l = 3
// RIGHT: 200
func.func @for_unsigned_nuw_range(%l: i8) -> i32 {
  %d = arith.constant 200 : i8
  %s = arith.constant 1 : i8
  %u = arith.addi %l, %d overflow<nuw> : i8
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %r = scf.for unsigned %i = %l to %u step %s iter_args(%n = %z) -> i32 : i8 {
    %m = arith.addi %n, %o : i32
    scf.yield %m : i32
  }
  return %r : i32
}

// -----

// The init has 4 elements, and each trip drops one.
// RIGHT: 2
func.func @for_cast_shape_changes(%x: tensor<4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
  %l = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %d) -> tensor<?xf32> {
    %n = tensor.dim %t, %c0 : tensor<?xf32>
    %m = arith.subi %n, %c1 : index
    %s = tensor.extract_slice %t[1] [%m] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %s : tensor<?xf32>
  }
  %r = tensor.dim %l, %c0 : tensor<?xf32>
  return %r : index
}

// -----

// A shared output that is only read is still used.
// GIVEN: a = [1, 2]; b = 0
// RIGHT: [1, 2, 1, 2]
func.func @forall_out_as_source(%a: tensor<2xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %r:2 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%p = %a, %q = %b) -> (tensor<2xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %q[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  return %r#1 : tensor<4xf32>
}

// -----

// All 64 bits choose the case.
// GIVEN: x = 2 ** 32 + 1
// RIGHT: 20
func.func @index_switch_wide(%x: index) -> i32 {
  %a = arith.constant 10 : i32
  %b = arith.constant 20 : i32
  %r = scf.index_switch %x -> i32
  case 1 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %r : i32
}

// -----

// A reduction may return one of its arguments.
// GIVEN: x = 7; n = 3
// RIGHT: 7
func.func @parallel_reduce_returns_argument(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init(%x) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %b : i32
    }
  }
  return %r : i32
}

// -----

// The shift is poison, but the outer branch keeps the inner one from testing it.
// GIVEN: n = 40; x = 1
// RIGHT: 1
func.func @nested_ifs_poison(%n: i32, %x: i32) -> i32 {
  %w = arith.constant 32 : i32
  %z = arith.constant 0 : i32
  %ok = arith.cmpi ult, %n, %w : i32
  %s = arith.shrui %x, %n : i32
  %c = arith.cmpi ne, %s, %z : i32
  %r = scf.if %ok -> i32 {
    %q = scf.if %c -> i32 {
      %d = arith.divui %w, %s : i32
      scf.yield %d : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %q : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// -----

// Updating what the switch gives must leave the sum as it was.
// FOR: k in [0, 3, 9]
// GIVEN: k = $k
// RIGHT: a + a, [v, {0: 2 * a[1], 3: a[1], 9: a[1] * a[1]}[$k]]
func.func @switch_yields_live_tensor(%a: tensor<2xf32>, %k: index, %v: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0 : index
  %sum = arith.addf %a, %a : tensor<2xf32>
  %chosen = scf.index_switch %k -> tensor<2xf32>
  case 0 {
    scf.yield %sum : tensor<2xf32>
  }
  case 3 {
    scf.yield %a : tensor<2xf32>
  }
  default {
    %square = arith.mulf %a, %a : tensor<2xf32>
    scf.yield %square : tensor<2xf32>
  }
  %updated = tensor.insert %v into %chosen[%zero] : tensor<2xf32>
  return %sum, %updated : tensor<2xf32>, tensor<2xf32>
}
