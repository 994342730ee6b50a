// The ops of a schedule keep the results of unusual payloads, and refuse what they cannot keep.
// RUN: %python %source/test/transform-scripts/Inputs/each.py %s

!op = !transform.any_op
#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
!s = tensor<11x11xi32>
!r = tensor<11xi32>
!b = memref<11x11xi32>
!d = tensor<?x?xi32>

// ----- Repeated targets, of which each fuses the one before
// SCRIPT: %twice = transform.merge_handles %ops, %ops : !op
// SCRIPT: %tiles = transform.baton.tile %twice sizes "[4, 3]" producers
// SCRIPT: %again = transform.merge_handles %tiles, %tiles : !op
// SCRIPT: transform.baton.vectorize %again along 1 lanes 4 fuse
// SCRIPT: %dead = transform.baton.tile %again sizes "[1]"
// SAYS: no longer holds the ops
func.func @f(%x: !s) -> (!s, !s) {
  %p = linalg.matmul ins(%x, %x : !s, !s) outs(%x : !s) -> !s
  %q = linalg.add ins(%p, %p : !s, !s) outs(%p : !s) -> !s
  %r = linalg.matmul ins(%q, %x : !s, !s) outs(%q : !s) -> !s
  %t = linalg.transpose ins(%r : !s) outs(%x : !s) permutation = [1, 0]
  return %t, %q : !s, !s
}

// ----- A producer with two results, which are the inits of its user, crossed
// WITH: --threads=2
// SCRIPT: %last = transform.baton.select %ops at "-1"
// SCRIPT: %tiles = transform.baton.tile %last sizes "[4, 3]" producers parallel masked
// SCRIPT: %all = transform.structured.match interface{LinalgOp} in %m : (!op) -> !op
// SCRIPT: transform.baton.vectorize %all along 0 lanes 4 fuse
#two = {indexing_maps = [#ij, #ij, #ji], iterator_types = ["parallel", "parallel"]}
#crossed = {indexing_maps = [#ij, #ji, #ij, #ij], iterator_types = ["parallel", "parallel"]}
func.func @f(%x: !s) -> (!s, !s, !s) {
  %p:2 = linalg.generic #two ins(%x : !s) outs(%x, %x : !s, !s) {
  ^bb0(%a: i32, %u: i32, %v: i32):
    %s = arith.subi %a, %v : i32
    %t = arith.muli %s, %u : i32
    linalg.yield %s, %t : i32, i32
  } -> (!s, !s)
  %q:3 = linalg.generic #crossed ins(%p#0 : !s) outs(%p#1, %p#0, %p#0 : !s, !s, !s) {
  ^bb0(%a: i32, %u: i32, %v: i32, %w: i32):
    %s = arith.subi %a, %u : i32
    %t = arith.muli %v, %w : i32
    linalg.yield %s, %t, %u : i32, i32, i32
  } -> (!s, !s, !s)
  return %q#0, %q#1, %q#2 : !s, !s, !s
}

// ----- An epilogue with two results, whose second init is the product
// SCRIPT: %first = transform.baton.select %ops at 1
// SCRIPT: %tiles = transform.baton.tile %first sizes "[4, 3]" fuse
// SCRIPT: transform.baton.vectorize %tiles along 2 lanes 4 unroll "[0, 0, 2]" fuse
func.func @f(%x: !s, %v: i32) -> (!s, !s, !s) {
  %o = linalg.fill ins(%v : i32) outs(%x : !s) -> !s
  %p = linalg.matmul ins(%x, %o : !s, !s) outs(%o : !s) -> !s
  %q:2 = linalg.generic {indexing_maps = [#ij, #ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : !s) outs(%o, %p : !s, !s) {
  ^bb0(%a: i32, %u: i32, %w: i32):
    %i = linalg.index 1 : index
    %n = arith.index_cast %i : index to i32
    %s = arith.subi %w, %n : i32
    %t = arith.addi %a, %u : i32
    linalg.yield %s, %t : i32, i32
  } -> (!s, !s)
  return %q#0, %q#1, %o : !s, !s, !s
}

// ----- Terms that must stay in order, through every way of reordering them
// SCRIPT: %tiles = transform.baton.tile %ops sizes "[4, 3, 2]" order "[2, 0, 1]"
// SCRIPT: transform.baton.vectorize %tiles along 0 lanes 4
!t = tensor<11x7x5xi32>
#deep = {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>],
         iterator_types = ["parallel", "reduction", "reduction"]}
func.func @f(%x: !t, %o: !r) -> !r {
  %y = linalg.generic #deep ins(%x : !t) outs(%o : !r) {
  ^bb0(%a: i32, %b: i32):
    %p = arith.muli %b, %a : i32
    %s = arith.xori %a, %p : i32
    linalg.yield %s : i32
  } -> !r
  return %y : !r
}

// ----- The same, unrolled
// SCRIPT: transform.baton.vectorize %ops along 0 lanes 4 unroll "[0, 3, 2]"
!t = tensor<11x7x5xi32>
#deep = {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>],
         iterator_types = ["parallel", "reduction", "reduction"]}
func.func @f(%x: !t, %o: !r) -> !r {
  %y = linalg.generic #deep ins(%x : !t) outs(%o : !r) {
  ^bb0(%a: i32, %b: i32):
    %p = arith.muli %b, %a : i32
    %s = arith.xori %a, %p : i32
    linalg.yield %s : i32
  } -> !r
  return %y : !r
}

// ----- A target inside another
// SCRIPT: %tiles = transform.baton.tile %ops sizes "[4]" fuse
func.func @f(%x: !r, %t: tensor<i32>) -> !r {
  %y = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]} outs(%x : !r) {
  ^bb0(%a: i32):
    %i = linalg.index 0 : index
    %sum = linalg.generic {indexing_maps = [#i, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
        ins(%x : !r) outs(%t : tensor<i32>) {
    ^bb0(%b: i32, %c: i32):
      %j = linalg.index 0 : index
      %d = arith.subi %i, %j : index
      %w = arith.index_cast %d : index to i32
      %p = arith.muli %w, %b : i32
      %s = arith.addi %p, %c : i32
      linalg.yield %s : i32
    } -> tensor<i32>
    %v = tensor.extract %sum[] : tensor<i32>
    linalg.yield %v : i32
  } -> !r
  return %y : !r
}

// ----- Reversed, divided and constant indices, in one block of vectors
// SCRIPT: transform.baton.vectorize %ops along 1 lanes 4
func.func @f(%x: !s, %o: !s) -> !s {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (10 - i, 10 - j)>, affine_map<(i, j) -> (j mod 3, i)>,
                                        affine_map<(i, j) -> (3, (i + j) floordiv 2)>, affine_map<(i, j) -> (j, j)>, #ji],
                       iterator_types = ["parallel", "parallel"]} ins(%x, %x, %x, %x : !s, !s, !s, !s) outs(%o : !s) {
  ^bb0(%a: i32, %b: i32, %c: i32, %d: i32, %e: i32):
    %p = arith.subi %a, %b : i32
    %q = arith.muli %p, %c : i32
    %s = arith.xori %q, %d : i32
    linalg.yield %s : i32
  } -> !s
  return %y : !s
}

// ----- Tiles of a diagonal keep the rest
// WITH: --threads=2
// SCRIPT: %tiles = transform.baton.tile %ops sizes "[4]" producers parallel
func.func @f(%x: !r, %o: !s) -> (!s, !s) {
  %y = linalg.generic {indexing_maps = [#i, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : !r) outs(%o : !s) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  } -> !s
  %z = linalg.add ins(%y, %o : !s, !s) outs(%y : !s) -> !s
  return %z, %o : !s, !s
}

// ----- Buffers in place, with masked tiles whose missing rows repeat
// SCRIPT: %tiles = transform.baton.tile %ops sizes "[4, 8]" masked
// SCRIPT: %packed, %copies = transform.baton.pack %tiles operand 0 along 0 align 4
// SCRIPT: %all = transform.merge_handles %packed, %packed : !op
// SCRIPT: transform.baton.vectorize %all along 0 lanes 2
func.func @f(%x: !b, %y: !b) {
  linalg.add ins(%x, %x : !b, !b) outs(%x : !b)
  linalg.matmul ins(%x, %x : !b, !b) outs(%y : !b)
  return
}

// ----- Packing both inputs far out, twice, with extents of 0
// WITH: --shape=9x7,7x11,9x11
// WITH: --shape=0x7,7x11,0x11
// WITH: --shape=9x0,0x11,9x11
// WITH: --shape=9x7,7x0,9x0
// SCRIPT: %tiles, %i, %j, %k = transform.baton.tile %ops sizes "[4, 8, 3]" order "[2, 1, 0]"
// SCRIPT: %a, %copies = transform.baton.pack %tiles operand 0 along 0 align 4 at %k
// SCRIPT: %b, %more = transform.baton.pack %a operand 1 along 2 at %k
// SCRIPT: %c, %most = transform.baton.pack %b operand 1 along 1 align 8 at %j
// SCRIPT: transform.baton.vectorize %c along 1 lanes 4 prefetch "[0, 9, 9, 9, 2, 9, 9, 9]"
func.func @f(%a: !d, %b: !d, %c: !d) -> !d {
  %p = linalg.matmul ins(%a, %b : !d, !d) outs(%c : !d) -> !d
  return %p : !d
}

// ----- Packing outside a branch that keeps a slice in bounds
// WITH: --shape=3x11
// WITH: --shape=11x11
// SCRIPT: %loop = transform.structured.match ops{["scf.for"]} in %m : (!op) -> !op
// SCRIPT: %packed, %copies = transform.baton.pack %ops operand 0 at %loop
func.func @f(%x: tensor<?x11xi32>, %o: !s) -> !s {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c11 = arith.constant 11 : index
  %n = tensor.dim %x, %c0 : tensor<?x11xi32>
  %y = scf.for %i = %c0 to %c11 step %c2 iter_args(%t = %o) -> !s {
    %fits = arith.cmpi sge, %n, %c11 : index
    %u = scf.if %fits -> !s {
      %a = tensor.extract_slice %x[0, 0] [11, 11] [1, 1] : tensor<?x11xi32> to !s
      %p = linalg.matmul ins(%a, %o : !s, !s) outs(%t : !s) -> !s
      scf.yield %p : !s
    } else {
      scf.yield %t : !s
    }
    scf.yield %u : !s
  }
  return %y : !s
}

// ----- Huge sizes and counts
// WITH: --shape=9x7,7x11,9x11
// SCRIPT: %tiles = transform.baton.tile %ops sizes "[9223372036854775807, 4611686018427387904]"
// SCRIPT: %more = transform.baton.tile %tiles sizes "[0, 0, 9223372036854775807]" counts
// SCRIPT: %packed, %copies = transform.baton.pack %more operand 0 align 4096
// SCRIPT: %few, %many = transform.baton.specialize %packed loop 2 at_most 9223372036854775807
func.func @f(%a: !d, %b: !d, %c: !d) -> !d {
  %p = linalg.matmul ins(%a, %b : !d, !d) outs(%c : !d) -> !d
  return %p : !d
}

// ----- A huge masked tile is too much to unroll
// WITH: --shape=9x7
// REFUSED
// SAYS: the limit is 4096
// SCRIPT: %tiles = transform.baton.tile %ops sizes "[1000000000, 1000000000]" masked
// SCRIPT: transform.baton.vectorize %tiles along 1
func.func @f(%a: !d) -> !d {
  %p = linalg.add ins(%a, %a : !d, !d) outs(%a : !d) -> !d
  return %p : !d
}

// ----- Merging dynamic loops under indices, on tensors and buffers
// WITH: --shape=9x7,9x7
// WITH: --shape=9x0,9x0
// SCRIPT: %flat = transform.baton.merge_loops %ops
// SCRIPT: %extents = transform.baton.query extents of %flat
// SCRIPT: transform.baton.require "len(%extents) == 2"
#one = {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]}
func.func @f(%a: !d, %b: memref<?x?xi32>, %v: i32) -> (!d, i32) {
  %p = linalg.generic #one outs(%a : !d) {
  ^bb0(%x: i32):
    %i = linalg.index 0 : index
    %n = arith.index_cast %i : index to i32
    %s = arith.addi %x, %n : i32
    linalg.yield %s : i32
  } -> !d
  linalg.generic #one outs(%b : memref<?x?xi32>) {
  ^bb0(%x: i32):
    %j = linalg.index 1 : index
    %n = arith.index_cast %j : index to i32
    linalg.yield %n : i32
  }
  return %p, %v : !d, i32
}

// ----- Both cases of a specialized product
// WITH: --shape=3x7,7x11
// WITH: --shape=5x7,7x11
// WITH: --shape=5x0,0x11
// SCRIPT: %product = transform.baton.select %ops at 1
// SCRIPT: %few, %many = transform.baton.specialize %product loop 0 at_most 4
// SCRIPT: %both = transform.merge_handles %few, %many : !op
// SCRIPT: %short, %long = transform.baton.specialize %both loop 2 at_most 1
func.func @f(%a: !d, %b: tensor<?x11xi32>, %v: i32) -> tensor<?x11xi32> {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %a, %c0 : !d
  %e = tensor.empty(%m) : tensor<?x11xi32>
  %o = linalg.fill ins(%v : i32) outs(%e : tensor<?x11xi32>) -> tensor<?x11xi32>
  %p = linalg.matmul ins(%a, %b : !d, tensor<?x11xi32>) outs(%o : tensor<?x11xi32>) -> tensor<?x11xi32>
  %q = linalg.mul ins(%p, %o : tensor<?x11xi32>, tensor<?x11xi32>) outs(%o : tensor<?x11xi32>) -> tensor<?x11xi32>
  return %q : tensor<?x11xi32>
}

// ----- A static extent of 0 in each loop, on tensors
// WITH: --threads=2
// SCRIPT: %shares = transform.baton.tile %ops sizes "[2, 2]" counts parallel
// SCRIPT: %tiles, %i, %j = transform.baton.tile %shares sizes "[4, 4, 2]" fuse
// SCRIPT: %a, %copies = transform.baton.pack %tiles operand 0 along 0 align 4 at %i
// SCRIPT: %b, %more = transform.baton.pack %a operand 1 align 4
// SCRIPT: transform.baton.vectorize %b along 1 lanes 4
!full = tensor<19x19xi32>
!flat = tensor<0x19xi32>
!thin = tensor<19x0xi32>
func.func @f(%x: !full, %flat: !flat, %thin: !thin, %u: !flat, %v: !thin) -> (!flat, !thin, !full) {
  %p = linalg.matmul ins(%flat, %x : !flat, !full) outs(%u : !flat) -> !flat
  %q = linalg.matmul ins(%x, %thin : !full, !thin) outs(%v : !thin) -> !thin
  %r = linalg.matmul ins(%thin, %flat : !thin, !flat) outs(%x : !full) -> !full
  return %p, %q, %r : !flat, !thin, !full
}

// ----- A static extent of 0 in each loop, on buffers
// WITH: --threads=2
// SCRIPT: %shares = transform.baton.tile %ops sizes "[2, 2]" counts parallel
// SCRIPT: %tiles, %i, %j = transform.baton.tile %shares sizes "[4, 4, 2]" fuse
// SCRIPT: %a, %copies = transform.baton.pack %tiles operand 0 along 0 align 4
// SCRIPT: %b, %more = transform.baton.pack %a operand 1 align 4
// SCRIPT: transform.baton.vectorize %b along 1 lanes 4
!full = memref<19x19xi32>
!flat = memref<0x19xi32>
!thin = memref<19x0xi32>
func.func @f(%x: !full, %flat: !flat, %thin: !thin, %u: !flat, %v: !thin) {
  linalg.matmul ins(%flat, %x : !flat, !full) outs(%u : !flat)
  linalg.matmul ins(%x, %thin : !full, !thin) outs(%v : !thin)
  linalg.matmul ins(%thin, %flat : !thin, !flat) outs(%x : !full)
  return
}

// ----- A handle to an argument of a body that is tiled becomes empty
// SCRIPT: %body = transform.structured.match ops{["arith.muli"]} in %m : (!op) -> !op
// SCRIPT: %argument = transform.get_operand %body[0] : (!op) -> !transform.any_value
// SCRIPT: %tiles = transform.baton.tile %ops sizes "[4, 3]"
// SCRIPT: %count = transform.num_associations %argument : (!transform.any_value) -> !transform.param<i64>
// SCRIPT: transform.baton.require "%count == 0"
func.func @f(%x: !s) -> !s {
  %p = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]} outs(%x : !s) {
  ^bb0(%a: i32):
    %b = arith.muli %a, %a : i32
    linalg.yield %b : i32
  } -> !s
  return %p : !s
}

// ----- A handle to an argument of a body that is vectorized becomes empty
// SCRIPT: %body = transform.structured.match ops{["arith.muli"]} in %m : (!op) -> !op
// SCRIPT: %argument = transform.get_operand %body[0] : (!op) -> !transform.any_value
// SCRIPT: transform.baton.vectorize %ops along 1
// SCRIPT: %count = transform.num_associations %argument : (!transform.any_value) -> !transform.param<i64>
// SCRIPT: transform.baton.require "%count == 0"
func.func @f(%x: !s) -> !s {
  %p = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]} outs(%x : !s) {
  ^bb0(%a: i32):
    %b = arith.muli %a, %a : i32
    linalg.yield %b : i32
  } -> !s
  return %p : !s
}

// ----- A handle to an argument of a body that is given to a pass becomes empty
// SCRIPT: %body = transform.structured.match ops{["arith.muli"]} in %m : (!op) -> !op
// SCRIPT: %argument = transform.get_operand %body[0] : (!op) -> !transform.any_value
// SCRIPT: transform.baton.apply_pipeline "cse" to %m
// SCRIPT: %count = transform.num_associations %argument : (!transform.any_value) -> !transform.param<i64>
// SCRIPT: transform.baton.require "%count == 0"
func.func @f(%x: !s) -> !s {
  %p = linalg.generic {indexing_maps = [#ij], iterator_types = ["parallel", "parallel"]} outs(%x : !s) {
  ^bb0(%a: i32):
    %b = arith.muli %a, %a : i32
    linalg.yield %b : i32
  } -> !s
  return %p : !s
}

// ----- Loops of a result whose type says less than its input's
// WITH: --shape=11x11
// SCRIPT: %merged = transform.baton.merge_loops %ops
func.func @f(%x: !s, %y: !d) -> !d {
  %p = linalg.generic {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]} ins(%x : !s) outs(%y : !d) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  } -> !d
  return %p : !d
}

// ----- A remainder stays in a loop that may not run
// WITH: --shape=0
// SCRIPT: transform.baton.hoist_invariants %m
func.func @f(%x: tensor<?xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %count = arith.index_cast %n : index to i32
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%total = %v) -> i32 {
    %rest = arith.remsi %v, %count : i32
    %share = arith.floordivsi %v, %count : i32
    %more = arith.addi %total, %rest : i32
    %most = arith.muli %more, %share : i32
    scf.yield %most : i32
  }
  return %sum : i32
}

// ----- Polynomials leave tensors alone
// SCRIPT: transform.apply_patterns to %m { transform.apply_patterns.baton.polynomial_math } : !op
func.func @f(%x: tensor<9xf32>) -> tensor<9xf32> {
  %t = math.tanh %x : tensor<9xf32>
  %e = math.erf %t : tensor<9xf32>
  return %e : tensor<9xf32>
}

// ----- A loop's range is wider than its type
// SCRIPT: %loop = transform.structured.match ops{["scf.for"]} in %m : (!op) -> !op
// SCRIPT: %trips = transform.baton.query trip_counts of %loop
// SCRIPT: transform.baton.require "%trips == 67"
func.func @f(%v: i32) -> i32 {
  %from = arith.constant -100 : i8
  %to = arith.constant 100 : i8
  %step = arith.constant 3 : i8
  scf.for %i = %from to %to step %step : i8 {
  }
  return %v : i32
}

// ----- A filter's test may not rewrite
// REFUSED
// SAYS: may change the payload
// SCRIPT: %kept = transform.baton.filter %ops if { ^bb0(%op: !op): transform.baton.if 1 { transform.baton.unroll %op } }
func.func @f(%v: i32) -> i32 {
  return %v : i32
}
