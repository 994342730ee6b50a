// Generics with unusual but valid indexing maps, bodies and uses.
// RUN: %python %S/../Inputs/each.py %s

#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#ji = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>
#pointwise = {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
#rows = {indexing_maps = [#ij, #row], iterator_types = ["parallel", "reduction"]}
!m = tensor<19x37xf32>
!r = tensor<19xf32>
!d = tensor<?x?xf32>

// ----- Writing a diagonal keeps the rest
// SAYS: scalar loops
func.func @f(%x: !r, %o: tensor<19x19xf32>) -> tensor<19x19xf32> {
  %y = linalg.generic {indexing_maps = [#i, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%x : !r) outs(%o : tensor<19x19xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<19x19xf32>
  return %y : tensor<19x19xf32>
}

// ----- Updating every other element keeps the rest
// SAYS: scalar loops
func.func @f(%x: !r, %o: tensor<40xf32>) -> tensor<40xf32> {
  %y = linalg.generic {indexing_maps = [#i, affine_map<(i) -> (2 * i + 1)>], iterator_types = ["parallel"]}
      ins(%x : !r) outs(%o : tensor<40xf32>) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> tensor<40xf32>
  return %y : tensor<40xf32>
}

// ----- Writing the first column keeps the rest
// SAYS: scalar loops
func.func @f(%x: !r, %o: !m) -> !m {
  %y = linalg.generic {indexing_maps = [#i, affine_map<(i) -> (i, 0)>], iterator_types = ["parallel"]}
      ins(%x : !r) outs(%o : !m) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.negf %a : f32
    linalg.yield %s : f32
  } -> !m
  return %y : !m
}

// ----- Writing the first column of a fill keeps the fill
// SAYS: scalar loops
func.func @f(%x: !r) -> !m {
  %one = arith.constant 1.0 : f32
  %e = tensor.empty() : !m
  %o = linalg.fill ins(%one : f32) outs(%e : !m) -> !m
  %y = linalg.generic {indexing_maps = [#i, affine_map<(i) -> (i, 0)>], iterator_types = ["parallel"]}
      ins(%x : !r) outs(%o : !m) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.addf %a, %b : f32
    linalg.yield %s : f32
  } -> !m
  return %y : !m
}

// ----- The last term wins, and with no terms the init does
// WITH: --shape=19x5
// WITH: --shape=19x0
func.func @f(%x: tensor<19x?xf32>, %o: !r) -> !r {
  %y = linalg.generic #rows ins(%x : tensor<19x?xf32>) outs(%o : !r) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> !r
  return %y : !r
}

// ----- A transposed convolution scatters its terms
// SAYS: scalar loops
func.func @f(%x: !r, %w: tensor<3xf32>, %o: tensor<39xf32>) -> tensor<39xf32> {
  %y = linalg.generic {indexing_maps = [#row, #column, affine_map<(i, j) -> (2 * i + j)>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%x, %w : !r, tensor<3xf32>) outs(%o : tensor<39xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %p, %c : f32
    linalg.yield %s : f32
  } -> tensor<39xf32>
  return %y : tensor<39xf32>
}

// ----- A transposed convolution of one tap leaves the end of its init
// SAYS: scalar loops
func.func @f(%x: !r, %w: tensor<1xf32>, %o: tensor<39xf32>) -> tensor<39xf32> {
  %y = linalg.generic {indexing_maps = [#row, #column, affine_map<(i, j) -> (i + j)>],
                       iterator_types = ["reduction", "reduction"]}
      ins(%x, %w : !r, tensor<1xf32>) outs(%o : tensor<39xf32>) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %p, %c : f32
    linalg.yield %s : f32
  } -> tensor<39xf32>
  return %y : tensor<39xf32>
}

// ----- A flipped filter
// SAYS: scalar loops
func.func @f(%x: tensor<23xf32>, %w: tensor<5xf32>, %o: !r) -> !r {
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i - j + 4)>, #column, #row],
                       iterator_types = ["parallel", "reduction"]}
      ins(%x, %w : tensor<23xf32>, tensor<5xf32>) outs(%o : !r) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.mulf %a, %b : f32
    %s = arith.addf %p, %c : f32
    linalg.yield %s : f32
  } -> !r
  return %y : !r
}

// ----- Reversed rows at the end of a chain of stages
// SAYS: scalar loops
// WITH:
// WITH: --threads=2
func.func @f(%x: !m, %z: !m) -> !m {
  %e = tensor.empty() : !m
  %s = linalg.softmax dimension(1) ins(%x : !m) outs(%e : !m) -> !m
  %y = linalg.generic {indexing_maps = [#ij, affine_map<(i, j) -> (18 - i, j)>, #ij],
                       iterator_types = ["parallel", "parallel"]} ins(%s, %z : !m, !m) outs(%e : !m) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %p = arith.addf %a, %b : f32
    linalg.yield %p : f32
  } -> !m
  return %y : !m
}

// ----- Upsampling by division
// SAYS: scalar loops
func.func @f(%x: tensor<10x5xf32>) -> !m {
  %e = tensor.empty() : !m
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i floordiv 2, j mod 4)>, #ij],
                       iterator_types = ["parallel", "parallel"]} ins(%x : tensor<10x5xf32>) outs(%e : !m) {
  ^bb0(%a: f32, %c: f32):
    linalg.yield %a : f32
  } -> !m
  return %y : !m
}

// ----- A stencil with constant offsets, and a constant row
func.func @f(%x: tensor<21x40xf32>) -> !m {
  %e = tensor.empty() : !m
  %y = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + 2, j + 3)>, affine_map<(i, j) -> (20, j + 1)>,
                                        affine_map<(i, j) -> (i + 1, 7)>, #ij],
                       iterator_types = ["parallel", "parallel"]}
      ins(%x, %x, %x : tensor<21x40xf32>, tensor<21x40xf32>, tensor<21x40xf32>) outs(%e : !m) {
  ^bb0(%a: f32, %b: f32, %c: f32, %o: f32):
    %p = arith.subf %a, %b : f32
    %q = arith.mulf %p, %c : f32
    linalg.yield %q : f32
  } -> !m
  return %y : !m
}

// ----- One column of a Hankel matrix
func.func @f(%x: tensor<55xf32>) -> !r {
  %e = tensor.empty() : !m
  %h = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<55xf32>) outs(%e : !m) {
  ^bb0(%a: f32, %o: f32):
    linalg.yield %a : f32
  } -> !m
  %r = tensor.empty() : !r
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i, 0)>, #i], iterator_types = ["parallel"]}
      ins(%h : !m) outs(%r : !r) {
  ^bb0(%a: f32, %o: f32):
    %n = arith.negf %a : f32
    linalg.yield %n : f32
  } -> !r
  return %y : !r
}

// ----- A trace, and the sum of a broadcast
func.func @f(%x: tensor<19x19xf32>, %t: tensor<f32>, %v: !r) -> (tensor<f32>, !r) {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<19x19xf32>) outs(%t : tensor<f32>) {
  ^bb0(%a: f32, %o: f32):
    %s = arith.addf %a, %o : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  %e = tensor.empty() : !m
  %b = linalg.broadcast ins(%v : !r) outs(%e : !m) dimensions = [1]
  %z = linalg.reduce { arith.addf } ins(%b : !m) outs(%v : !r) dimensions = [1]
  return %y, %z : tensor<f32>, !r
}

// ----- The sum of a fill, and of a splat
func.func @f(%v: !r, %s: f32) -> (!r, !r) {
  %e = tensor.empty() : !m
  %b = linalg.fill ins(%s : f32) outs(%e : !m) -> !m
  %y = linalg.reduce { arith.addf } ins(%b : !m) outs(%v : !r) dimensions = [1]
  %c = arith.constant dense<0.5> : !m
  %z = linalg.reduce { arith.addf } ins(%c : !m) outs(%v : !r) dimensions = [1]
  return %y, %z : !r, !r
}

// ----- Fills that convert their value
func.func @f(%x: tensor<19xi32>, %s: i8) -> tensor<19xi32> {
  %e = tensor.empty() : tensor<19xi32>
  %b = linalg.generic {indexing_maps = [affine_map<(i) -> ()>, #i], iterator_types = ["parallel"]}
      ins(%s : i8) outs(%e : tensor<19xi32>) {
  ^bb0(%a: i8, %o: i32):
    %w = arith.extui %a : i8 to i32
    linalg.yield %w : i32
  } -> tensor<19xi32>
  %y = linalg.add ins(%x, %b : tensor<19xi32>, tensor<19xi32>) outs(%e : tensor<19xi32>) -> tensor<19xi32>
  return %y : tensor<19xi32>
}

// ----- Indices through a transpose, merged loops and unit loops
// WITH: --shape=5x1x7x3
// WITH: --shape=0x1x7x3
!t = tensor<?x1x7x3xi64>
#all = affine_map<(a, b, c, d) -> (a, b, c, d)>
func.func @f(%x: !t) -> !t {
  %y = linalg.generic {indexing_maps = [#all], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      outs(%x : !t) {
  ^bb0(%o: i64):
    %a = linalg.index 0 : index
    %b = linalg.index 1 : index
    %c = linalg.index 2 : index
    %d = linalg.index 3 : index
    %n = affine.apply affine_map<(a, b, c, d) -> (a * 1000 + b * 100 + c * 10 + d)>(%a, %b, %c, %d)
    %w = arith.index_cast %n : index to i64
    %s = arith.addi %w, %o : i64
    linalg.yield %s : i64
  } -> !t
  return %y : !t
}

// ----- A causal mask in a product's epilogue
func.func @f(%a: tensor<37x9xf32>, %b: tensor<9x19xf32>, %c: tensor<37x19xf32>) -> !m {
  %p = linalg.matmul ins(%a, %b : tensor<37x9xf32>, tensor<9x19xf32>) outs(%c : tensor<37x19xf32>) -> tensor<37x19xf32>
  %e = tensor.empty() : !m
  %low = arith.constant 0xFF800000 : f32
  %y = linalg.generic {indexing_maps = [#ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%p : tensor<37x19xf32>) outs(%e : !m) {
  ^bb0(%x: f32, %o: f32):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %seen = arith.cmpi sle, %j, %i : index
    %s = arith.select %seen, %x, %low : f32
    linalg.yield %s : f32
  } -> !m
  return %y : !m
}

// ----- Argmax, along either dimension, of rows with ties
// WITH: --shape=19x37
// WITH: --shape=1x1
// WITH: --shape=3x0
func.func @f(%x: tensor<?x?xi8>) -> (tensor<?xi8>, tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xi8>
  %n = tensor.dim %x, %c1 : tensor<?x?xi8>
  %low = arith.constant -128 : i8
  %none = arith.constant -1 : i32
  %v0 = tensor.splat %low[%m] : tensor<?xi8>
  %i0 = tensor.splat %none[%m] : tensor<?xi32>
  %y:2 = linalg.generic {indexing_maps = [#ij, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<?x?xi8>) outs(%v0, %i0 : tensor<?xi8>, tensor<?xi32>) {
  ^bb0(%a: i8, %best: i8, %at: i32):
    %j = linalg.index 1 : index
    %w = arith.index_cast %j : index to i32
    %better = arith.cmpi sgt, %a, %best : i8
    %v = arith.maxsi %a, %best : i8
    %i = arith.select %better, %w, %at : i32
    linalg.yield %v, %i : i8, i32
  } -> (tensor<?xi8>, tensor<?xi32>)
  %v1 = tensor.splat %low[%n] : tensor<?xi8>
  %i1 = tensor.splat %none[%n] : tensor<?xi32>
  %z:2 = linalg.generic {indexing_maps = [#ij, #column, #column], iterator_types = ["reduction", "parallel"]}
      ins(%x : tensor<?x?xi8>) outs(%v1, %i1 : tensor<?xi8>, tensor<?xi32>) {
  ^bb0(%a: i8, %best: i8, %at: i32):
    %j = linalg.index 0 : index
    %w = arith.index_cast %j : index to i32
    %better = arith.cmpi sge, %a, %best : i8
    %v = arith.select %better, %a, %best : i8
    %i = arith.select %better, %w, %at : i32
    linalg.yield %v, %i : i8, i32
  } -> (tensor<?xi8>, tensor<?xi32>)
  return %y#0, %y#1, %z#1 : tensor<?xi8>, tensor<?xi32>, tensor<?xi32>
}

// ----- Two sums from one init, and a variance from both
func.func @f(%x: !m) -> (!r, !r) {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : !r
  %o = linalg.fill ins(%zero : f32) outs(%e : !r) -> !r
  %y:2 = linalg.generic {indexing_maps = [#ij, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : !m) outs(%o, %o : !r, !r) {
  ^bb0(%a: f32, %sum: f32, %squares: f32):
    %s = arith.addf %a, %sum : f32
    %p = arith.mulf %a, %a : f32
    %q = arith.addf %p, %squares : f32
    linalg.yield %s, %q : f32, f32
  } -> (!r, !r)
  %v = linalg.sub ins(%y#1, %y#0 : !r, !r) outs(%y#0 : !r) -> !r
  return %v, %y#0 : !r, !r
}

// ----- Accumulators that swap, one of them unused
func.func @f(%x: tensor<19x37xi32>, %p: tensor<19xi32>, %q: tensor<19xi32>) -> tensor<19xi32> {
  %y:2 = linalg.generic {indexing_maps = [#ij, #row, #row], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<19x37xi32>) outs(%p, %q : tensor<19xi32>, tensor<19xi32>) {
  ^bb0(%a: i32, %u: i32, %v: i32):
    %s = arith.addi %a, %v : i32
    linalg.yield %s, %u : i32, i32
  } -> (tensor<19xi32>, tensor<19xi32>)
  return %y#0 : tensor<19xi32>
}

// ----- Row sums and column sums at once
// SAYS: scalar loops
func.func @f(%x: !m, %p: !r, %q: tensor<37xf32>) -> (!r, tensor<37xf32>) {
  %y:2 = linalg.generic {indexing_maps = [#ij, #row, #column], iterator_types = ["reduction", "reduction"]}
      ins(%x : !m) outs(%p, %q : !r, tensor<37xf32>) {
  ^bb0(%a: f32, %u: f32, %v: f32):
    %s = arith.addf %a, %u : f32
    %t = arith.addf %a, %v : f32
    linalg.yield %s, %t : f32, f32
  } -> (!r, tensor<37xf32>)
  return %y#0, %y#1 : !r, tensor<37xf32>
}

// ----- One value in two layouts, from one init
!s = tensor<19x19xf32>
func.func @f(%x: !s) -> (!s, !s, !s) {
  %y:3 = linalg.generic {indexing_maps = [#ij, #ij, #ji, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%x : !s) outs(%x, %x, %x : !s, !s, !s) {
  ^bb0(%a: f32, %u: f32, %v: f32, %w: f32):
    %s = arith.subf %a, %v : f32
    linalg.yield %s, %s, %s : f32, f32, f32
  } -> (!s, !s, !s)
  return %y#0, %y#1, %y#2 : !s, !s, !s
}

// ----- A product that is its own input, init and transpose
!s = tensor<19x19xf32>
func.func @f(%x: !s) -> (!s, !s) {
  %p = linalg.matmul ins(%x, %x : !s, !s) outs(%x : !s) -> !s
  %y = linalg.generic {indexing_maps = [#ji, #ij], iterator_types = ["parallel", "parallel"]} ins(%p : !s) outs(%p : !s) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> !s
  %q = linalg.matmul ins(%y, %y : !s, !s) outs(%y : !s) -> !s
  return %q, %q : !s, !s
}

// ----- An op that yields its init, and one that yields a transposed input
!s = tensor<19x19xf32>
func.func @f(%x: !s, %o: !s) -> (!s, !s) {
  %y = linalg.generic #pointwise ins(%x : !s) outs(%o : !s) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %b : f32
  } -> !s
  %z = linalg.generic {indexing_maps = [#ji, #ji], iterator_types = ["parallel", "parallel"]} ins(%x : !s) outs(%o : !s) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> !s
  return %y, %z : !s, !s
}

// ----- Copying a diagonal is no identity
// SAYS: scalar loops
!s = tensor<19x19xf32>
#diagonal = affine_map<(i) -> (i, i)>
func.func @f(%x: !s, %o: !s) -> !s {
  %y = linalg.generic {indexing_maps = [#diagonal, #diagonal], iterator_types = ["parallel"]}
      ins(%x : !s) outs(%o : !s) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> !s
  return %y : !s
}

// ----- A static input and a dynamic result
func.func @f(%x: !m) -> !d {
  %m = arith.constant 19 : index
  %n = arith.constant 37 : index
  %e = tensor.empty(%m, %n) : !d
  %y = linalg.exp ins(%x : !m) outs(%e : !d) -> !d
  return %y : !d
}

// ----- A dynamic extent beside an extent of 0
// WITH: --shape=3x0
func.func @f(%x: tensor<?x0xf32>, %v: !r) -> (tensor<?x0xf32>, !r) {
  %y = linalg.exp ins(%x : tensor<?x0xf32>) outs(%x : tensor<?x0xf32>) -> tensor<?x0xf32>
  return %y, %v : tensor<?x0xf32>, !r
}

// ----- Rows of a table, elements of a table, and a lookup in a fused producer
func.func @f(%table: !m, %at: tensor<23xindex>) -> (tensor<23x37xf32>, tensor<23xf32>) {
  %e = tensor.empty() : tensor<23x37xf32>
  %y = linalg.generic {indexing_maps = [#row, #ij], iterator_types = ["parallel", "parallel"]}
      ins(%at : tensor<23xindex>) outs(%e : tensor<23x37xf32>) {
  ^bb0(%i: index, %o: f32):
    %j = linalg.index 1 : index
    %v = tensor.extract %table[%i, %j] : !m
    linalg.yield %v : f32
  } -> tensor<23x37xf32>
  %r = tensor.empty() : tensor<23xf32>
  %z = linalg.generic {indexing_maps = [#i, #i], iterator_types = ["parallel"]}
      ins(%at : tensor<23xindex>) outs(%r : tensor<23xf32>) {
  ^bb0(%j: index, %o: f32):
    %i = linalg.index 0 : index
    %v = tensor.extract %y[%i, %j] : tensor<23x37xf32>
    linalg.yield %v : f32
  } -> tensor<23xf32>
  return %y, %z : tensor<23x37xf32>, tensor<23xf32>
}

// ----- A body that reads its own init out of order
func.func @f(%x: tensor<200xf32>) -> tensor<200xf32> {
  %last = arith.constant 199 : index
  %t = linalg.exp ins(%x : tensor<200xf32>) outs(%x : tensor<200xf32>) -> tensor<200xf32>
  %y = linalg.generic {indexing_maps = [#i], iterator_types = ["parallel"]} outs(%t : tensor<200xf32>) {
  ^bb0(%o: f32):
    %i = linalg.index 0 : index
    %j = arith.subi %last, %i : index
    %v = tensor.extract %t[%j] : tensor<200xf32>
    %s = arith.subf %v, %o : f32
    linalg.yield %s : f32
  } -> tensor<200xf32>
  return %y : tensor<200xf32>
}

// ----- Any and all, on bits
func.func @f(%x: tensor<19x3xi1>, %p: tensor<19xi1>, %q: tensor<3xi1>) -> (tensor<19xi1>, tensor<3xi1>) {
  %y = linalg.reduce { arith.ori } ins(%x : tensor<19x3xi1>) outs(%p : tensor<19xi1>) dimensions = [1]
  %z = linalg.reduce { arith.xori } ins(%x : tensor<19x3xi1>) outs(%q : tensor<3xi1>) dimensions = [0]
  return %y, %z : tensor<19xi1>, tensor<3xi1>
}

// ----- A reduction that does not commute
func.func @f(%x: !m, %o: !r, %t: tensor<f32>) -> (!r, tensor<f32>) {
  %y = linalg.generic #rows ins(%x : !m) outs(%o : !r) {
  ^bb0(%a: f32, %b: f32):
    %s = arith.subf %a, %b : f32
    linalg.yield %s : f32
  } -> !r
  return %y, %t : !r, tensor<f32>
}

// ----- A recurrence over two loops, in order
// WITH: --target=l1=1024 --target=l2=2048
// WITH:
!t = tensor<40x50x35xi32>
func.func @f(%x: !t, %o: tensor<35xi32>) -> tensor<35xi32> {
  %k = arith.constant 31 : i32
  %y = linalg.generic {indexing_maps = [affine_map<(a, b, c) -> (b, a, c)>, affine_map<(a, b, c) -> (c)>],
                       iterator_types = ["reduction", "reduction", "parallel"]} ins(%x : !t) outs(%o : tensor<35xi32>) {
  ^bb0(%a: i32, %b: i32):
    %p = arith.muli %b, %k : i32
    %s = arith.addi %a, %p : i32
    linalg.yield %s : i32
  } -> tensor<35xi32>
  return %y : tensor<35xi32>
}

// ----- A body with a branch, and one with complex numbers
// SAYS: scalar loops
func.func @f(%x: !m) -> !m {
  %zero = arith.constant 0.0 : f32
  %y = linalg.generic #pointwise ins(%x : !m) outs(%x : !m) {
  ^bb0(%a: f32, %b: f32):
    %positive = arith.cmpf ogt, %a, %zero : f32
    %s = scf.if %positive -> f32 {
      %c = complex.create %a, %b : complex<f32>
      %l = complex.abs %c : complex<f32>
      scf.yield %l : f32
    } else {
      scf.yield %a : f32
    }
    linalg.yield %s : f32
  } -> !m
  return %y : !m
}
