// What front ends put around their kernels: calls, reshapes, loops, buffers.
// RUN: %python %S/../Inputs/each.py %s

#i = affine_map<(i) -> (i)>
#ij = affine_map<(i, j) -> (i, j)>
#pointwise = {indexing_maps = [#ij, #ij], iterator_types = ["parallel", "parallel"]}
!s = tensor<19x19xf32>
!b = memref<19x19xf32>
!d = tensor<?x?xf32>

// ----- Calls, one of which cannot be inlined
func.func private @square(%x: !s) -> !s {
  %y = linalg.matmul ins(%x, %x : !s, !s) outs(%x : !s) -> !s
  return %y : !s
}
func.func private @kept(%x: !s) -> (!s, !s) attributes {no_inline} {
  %y = call @square(%x) : (!s) -> !s
  return %y, %x : !s, !s
}
func.func @f(%x: !s) -> (!s, !s, !s) {
  %y = call @square(%x) : (!s) -> !s
  %z:2 = call @kept(%y) : (!s) -> (!s, !s)
  return %z#0, %z#1, %y : !s, !s, !s
}

// ----- Elementwise ops on whole tensors, and constants
func.func @f(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xi1>) {
  %c = arith.constant dense<[[1.0, 2.0, 3.0], [-4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %p = arith.mulf %x, %c : tensor<2x3xf32>
  %y = math.tanh %p : tensor<2x3xf32>
  %z = arith.cmpf olt, %x, %c : tensor<2x3xf32>
  return %y, %z : tensor<2x3xf32>, tensor<2x3xi1>
}

// ----- Dynamic padding and concatenation
// WITH: --shape=5x7,3x10
// WITH: --shape=0x0,2x3
// WITH: --shape=1x30,0x33
func.func @f(%x: !d, %w: !d, %v: f32) -> !d {
  %p = tensor.pad %x low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : !d to !d
  %c = tensor.concat dim(0) %p, %w, %p : (!d, !d, !d) -> !d
  %y = linalg.exp ins(%c : !d) outs(%c : !d) -> !d
  return %y : !d
}

// ----- Padding that depends on the position, and a generated tensor
func.func @f(%x: tensor<5x1x7xi32>) -> (tensor<8x1x9xi32>, tensor<40xindex>) {
  %p = tensor.pad %x low[1, 0, 2] high[2, 0, 0] {
  ^bb0(%i: index, %u: index, %j: index):
    %s = arith.subi %i, %j : index
    %v = arith.index_cast %s : index to i32
    tensor.yield %v : i32
  } : tensor<5x1x7xi32> to tensor<8x1x9xi32>
  %g = tensor.generate {
  ^bb0(%i: index):
    %s = arith.muli %i, %i : index
    tensor.yield %s : index
  } : tensor<40xindex>
  return %p, %g : tensor<8x1x9xi32>, tensor<40xindex>
}

// ----- Flattening and restoring two dynamic dimensions
// WITH: --shape=5x7
// WITH: --shape=0x7
// WITH: --shape=5x0
func.func @f(%x: !d, %v: f32) -> (!d, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : !d
  %n = tensor.dim %x, %c1 : !d
  %flat = tensor.collapse_shape %x [[0, 1]] : !d into tensor<?xf32>
  %e = linalg.exp ins(%flat : tensor<?xf32>) outs(%flat : tensor<?xf32>) -> tensor<?xf32>
  %y = tensor.expand_shape %e [[0, 1]] output_shape [%n, %m] : tensor<?xf32> into !d
  %o = tensor.empty(%m, %n) : !d
  %t = linalg.transpose ins(%y : !d) outs(%o : !d) permutation = [1, 0]
  return %t, %v : !d, f32
}

// ----- Splitting a strided row into two dynamic dimensions
// WITH: --shape=35x3,5x7
func.func @f(%x: memref<?x3xf32>, %y: memref<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %all = memref.dim %x, %c0 : memref<?x3xf32>
  %m = memref.dim %y, %c0 : memref<?x?xf32>
  %n = memref.dim %y, %c1 : memref<?x?xf32>
  %column = memref.subview %x[0, 2] [%all, 1] [1, 1] : memref<?x3xf32> to memref<?xf32, strided<[3], offset: 2>>
  %split = memref.expand_shape %column [[0, 1]] output_shape [%m, %n]
      : memref<?xf32, strided<[3], offset: 2>> into memref<?x?xf32, strided<[?, 3], offset: 2>>
  linalg.exp ins(%split : memref<?x?xf32, strided<[?, 3], offset: 2>>) outs(%y : memref<?x?xf32>)
  return
}

// ----- Heads split off by reshapes and a transpose
func.func @f(%x: tensor<7x24xf32>, %w: tensor<3x8x5xf32>, %o: tensor<3x7x5xf32>) -> tensor<21x5xf32> {
  %h = tensor.expand_shape %x [[0], [1, 2]] output_shape [7, 3, 8] : tensor<7x24xf32> into tensor<7x3x8xf32>
  %e = tensor.empty() : tensor<3x7x8xf32>
  %t = linalg.transpose ins(%h : tensor<7x3x8xf32>) outs(%e : tensor<3x7x8xf32>) permutation = [1, 0, 2]
  %p = linalg.batch_matmul ins(%t, %w : tensor<3x7x8xf32>, tensor<3x8x5xf32>) outs(%o : tensor<3x7x5xf32>) -> tensor<3x7x5xf32>
  %shape = arith.constant dense<[21, 5]> : tensor<2xindex>
  %y = tensor.reshape %p(%shape) : (tensor<3x7x5xf32>, tensor<2xindex>) -> tensor<21x5xf32>
  return %y : tensor<21x5xf32>
}

// ----- Strided and rank-reducing slices, in and out
func.func @f(%x: tensor<3x38x57xf32>) -> tensor<3x38x57xf32> {
  %a = tensor.extract_slice %x[1, 1, 2] [1, 19, 19] [1, 2, 3] : tensor<3x38x57xf32> to !s
  %c = tensor.extract_slice %x[1, 0, 0] [1, 19, 19] [1, 2, 2] : tensor<3x38x57xf32> to !s
  %p = linalg.matmul ins(%a, %a : !s, !s) outs(%c : !s) -> !s
  %y = tensor.insert_slice %p into %x[1, 0, 0] [1, 19, 19] [1, 2, 2] : !s into tensor<3x38x57xf32>
  return %y : tensor<3x38x57xf32>
}

// ----- Packed operands
func.func @f(%a: tensor<19x10xf32>, %b: tensor<10x13xf32>, %c: tensor<5x2x4x8xf32>) -> tensor<19x13xf32> {
  %zero = arith.constant 0.0 : f32
  %ea = tensor.empty() : tensor<5x5x4x2xf32>
  %pa = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %ea
      : tensor<19x10xf32> -> tensor<5x5x4x2xf32>
  %eb = tensor.empty() : tensor<2x5x8x2xf32>
  %pb = linalg.pack %b padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [8, 2]
      into %eb : tensor<10x13xf32> -> tensor<2x5x8x2xf32>
  %p = linalg.mmt4d ins(%pa, %pb : tensor<5x5x4x2xf32>, tensor<2x5x8x2xf32>) outs(%c : tensor<5x2x4x8xf32>) -> tensor<5x2x4x8xf32>
  %e = tensor.empty() : tensor<19x13xf32>
  %y = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [4, 8] into %e : tensor<5x2x4x8xf32> -> tensor<19x13xf32>
  return %y : tensor<19x13xf32>
}

// ----- A recurrence whose tensors change places
// WITH:
// WITH: --threads=2
func.func @f(%x: !s, %w: !s) -> (!s, !s) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %y:2 = scf.for %t = %c0 to %c3 step %c1 iter_args(%now = %x, %before = %w) -> (!s, !s) {
    %p = linalg.matmul ins(%now, %w : !s, !s) outs(%before : !s) -> !s
    %e = tensor.empty() : !s
    %next = linalg.softmax dimension(1) ins(%p : !s) outs(%e : !s) -> !s
    scf.yield %next, %now : !s, !s
  }
  return %y#0, %y#1 : !s, !s
}

// ----- A while loop and a branch, with a fill from outside them
func.func @f(%x: !s, %which: i1) -> !s {
  %zero = arith.constant 0.0 : f32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %e = tensor.empty() : !s
  %zeros = linalg.fill ins(%zero : f32) outs(%e : !s) -> !s
  %y:2 = scf.while (%n = %c0, %t = %x) : (i32, !s) -> (i32, !s) {
    %more = arith.cmpi slt, %n, %c2 : i32
    scf.condition(%more) %n, %t : i32, !s
  } do {
  ^bb0(%n: i32, %t: !s):
    %p = linalg.matmul ins(%t, %x : !s, !s) outs(%zeros : !s) -> !s
    %next = arith.addi %n, %c1 : i32
    scf.yield %next, %p : i32, !s
  }
  %z = scf.if %which -> !s {
    %p = linalg.matmul ins(%y#1, %x : !s, !s) outs(%zeros : !s) -> !s
    scf.yield %p : !s
  } else {
    scf.yield %y#1 : !s
  }
  return %z : !s
}

// ----- A forall of kernels
// WITH:
// WITH: --threads=2
func.func @f(%x: tensor<3x19x19xf32>) -> tensor<3x19x19xf32> {
  %y = scf.forall (%i) in (3) shared_outs(%o = %x) -> tensor<3x19x19xf32> {
    %a = tensor.extract_slice %x[%i, 0, 0] [1, 19, 19] [1, 1, 1] : tensor<3x19x19xf32> to !s
    %p = linalg.matmul ins(%a, %a : !s, !s) outs(%a : !s) -> !s
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %o[%i, 0, 0] [1, 19, 19] [1, 1, 1] : !s into tensor<3x19x19xf32>
    }
  }
  return %y : tensor<3x19x19xf32>
}

// ----- A loop over elements, which reads nothing if there are none
// SAYS: remark: this loop
// WITH: --shape=9
// WITH: --shape=0
func.func @f(%x: tensor<?xf32>, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> f32 {
    %first = tensor.extract %x[%c0] : tensor<?xf32>
    %v = tensor.extract %x[%i] : tensor<?xf32>
    %p = arith.mulf %v, %first : f32
    %s = arith.addf %sum, %p : f32
    scf.yield %s : f32
  }
  return %y : f32
}

// ----- A lookup that no element makes
// WITH: --shape=9
// WITH: --shape=0
func.func @f(%x: tensor<?xf32>, %t: tensor<f32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %y = linalg.generic {indexing_maps = [#i, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%x : tensor<?xf32>) outs(%t : tensor<f32>) {
  ^bb0(%a: f32, %o: f32):
    %first = tensor.extract %x[%c0] : tensor<?xf32>
    %d = arith.subf %a, %first : f32
    %s = arith.addf %d, %o : f32
    linalg.yield %s : f32
  } -> tensor<f32>
  return %y : tensor<f32>
}

// ----- Affine loops on buffers, beside a kernel
// SAYS: remark: this loop
func.func @f(%x: !b, %y: !b) {
  affine.for %i = 0 to 19 {
    affine.for %j = 1 to 19 {
      %v = affine.load %x[%i, %j - 1] : !b
      affine.store %v, %x[%i, %j] : !b
    }
  }
  linalg.matmul ins(%x, %x : !b, !b) outs(%y : !b)
  return
}

// ----- Buffers: in place, in and out, and a temporary
// WITH:
// WITH: --threads=2
func.func @f(%x: !b, %w: !b, %y: !b) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : !b
  linalg.fill ins(%zero : f32) outs(%t : !b)
  linalg.exp ins(%x : !b) outs(%x : !b)
  linalg.matmul ins(%x, %w : !b, !b) outs(%t : !b)
  linalg.add ins(%t, %y : !b, !b) outs(%y : !b)
  linalg.softmax dimension(1) ins(%y : !b) outs(%y : !b)
  linalg.transpose ins(%y : !b) outs(%x : !b) permutation = [1, 0]
  linalg.softmax dimension(0) ins(%y : !b) outs(%y : !b)
  memref.dealloc %t : !b
  return
}

// ----- Strided views of one buffer
!even = memref<19x19xf32, strided<[76, 2]>>
!odd = memref<19x19xf32, strided<[76, 2], offset: 1>>
!low = memref<19x19xf32, strided<[76, 1], offset: 38>>
func.func @f(%x: memref<38x38xf32>) {
  %a = memref.subview %x[0, 0] [19, 19] [2, 2] : memref<38x38xf32> to !even
  %b = memref.subview %x[0, 1] [19, 19] [2, 2] : memref<38x38xf32> to !odd
  %c = memref.subview %x[1, 0] [19, 19] [2, 1] : memref<38x38xf32> to !low
  linalg.matmul ins(%a, %b : !even, !odd) outs(%c : !low)
  linalg.matmul ins(%c, %a : !low, !even) outs(%b : !odd)
  linalg.sub ins(%a, %b : !even, !odd) outs(%a : !even)
  return
}

// ----- Dynamic buffers of any layout
// WITH: --shape=7x5,5x33,7x33
// WITH: --shape=130x5,5x3,130x3
// WITH: --shape=1x0,0x3,1x3
!any = memref<?x?xf32, strided<[?, ?], offset: ?>>
func.func @f(%a: !any, %b: memref<?x?xf32>, %c: !any) {
  linalg.matmul ins(%a, %b : !any, memref<?x?xf32>) outs(%c : !any)
  linalg.abs ins(%c : !any) outs(%c : !any)
  return
}

// ----- A running sum, through a buffer that is both input and init
// SAYS: scalar loops
func.func @f(%x: memref<40xi32>, %y: memref<41xi32>) {
  %from = memref.subview %y[0] [40] [1] : memref<41xi32> to memref<40xi32, strided<[1]>>
  %to = memref.subview %y[1] [40] [1] : memref<41xi32> to memref<40xi32, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [#i, #i, #i], iterator_types = ["reduction"]}
      ins(%x, %from : memref<40xi32>, memref<40xi32, strided<[1]>>) outs(%to : memref<40xi32, strided<[1], offset: 1>>) {
  ^bb0(%a: i32, %b: i32, %c: i32):
    %s = arith.addi %a, %b : i32
    linalg.yield %s : i32
  }
  return
}

// ----- A reduction that reads the buffer that it updates
// SAYS: scalar loops
func.func @f(%a: memref<19x19xi32>, %x: memref<19xi32>) {
  linalg.generic {indexing_maps = [#ij, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>],
                  iterator_types = ["parallel", "reduction"]}
      ins(%a, %x : memref<19x19xi32>, memref<19xi32>) outs(%x : memref<19xi32>) {
  ^bb0(%v: i32, %again: i32, %sum: i32):
    %s = arith.addi %v, %again : i32
    linalg.yield %s : i32
  }
  return
}

// ----- A histogram, by side effects
// SAYS: scalar loops
func.func @f(%at: memref<99xindex>, %counts: memref<7xi32>) {
  %one = arith.constant 1 : i32
  linalg.generic {indexing_maps = [#i], iterator_types = ["reduction"]} ins(%at : memref<99xindex>) {
  ^bb0(%i: index):
    %old = memref.load %counts[%i] : memref<7xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %counts[%i] : memref<7xi32>
    linalg.yield
  }
  return
}

// ----- Random numbers
func.func @f(%seed: i32, %o: !s) -> !s {
  %low = arith.constant 0.0 : f64
  %high = arith.constant 1.0 : f64
  %y = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%o : !s) -> !s
  return %y : !s
}

// ----- Every math function on vectors
func.func @f(%x: !s) -> !s {
  %three = arith.constant 3 : i32
  %y = linalg.generic #pointwise ins(%x : !s) outs(%x : !s) {
  ^bb0(%v: f32, %o: f32):
    %a = math.absf %v : f32
    %b = math.log1p %a : f32
    %c = math.expm1 %b : f32
    %d = math.atan2 %c, %v : f32
    %e = math.cbrt %d : f32
    %f = math.powf %a, %e : f32
    %g = math.fpowi %f, %three : f32, i32
    %h = math.erfc %g : f32
    %i = math.asinh %h : f32
    %j = math.rsqrt %i : f32
    %k = math.log2 %j : f32
    %l = math.copysign %k, %v : f32
    %m = math.roundeven %v : f32
    %n = arith.remf %v, %a : f32
    %p = math.fma %l, %m, %n : f32
    linalg.yield %p : f32
  } -> !s
  return %y : !s
}

// ----- Integer divisions, with lanes to spare
!n = tensor<19x19xi32>
func.func @f(%x: !n, %w: !n) -> !n {
  %y = linalg.generic #pointwise ins(%x : !n) outs(%w : !n) {
  ^bb0(%a: i32, %b: i32):
    %c = arith.ceildivsi %a, %b : i32
    %d = arith.floordivsi %c, %a : i32
    %e = arith.remsi %d, %b : i32
    %f = arith.ceildivui %e, %a : i32
    %low, %high = arith.mulsi_extended %f, %a : i32
    %g = math.ctlz %high : i32
    %h = arith.addi %g, %low : i32
    linalg.yield %h : i32
  } -> !n
  return %y : !n
}
