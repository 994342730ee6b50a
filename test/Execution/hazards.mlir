// Inputs that leave the payload undefined are not the kernel's fault, and are avoided without blunting the check.

// RUN: rm -rf %t && mkdir %t
// CHECK: verified yes

// RUN: %run %s --entry=write_at --seed=1 | FileCheck %s --match-full-lines
// RUN: baton blame %s --entry=write_at --seed=1 | FileCheck %s --check-prefix=BLAME
// BLAME: No fault
// RUN: %python -c "import numpy; numpy.save('%t/5.npy', numpy.int64(5))"
// RUN: not %run %s --entry=write_at --input=2=%t/5.npy 2>&1 | FileCheck %s --check-prefix=GIVEN
// RUN: not baton blame %s --entry=write_at --input=2=%t/5.npy 2>&1 | FileCheck %s --check-prefix=GIVEN
// GIVEN: hazards.mlir:[[#@LINE+2]]:13: error: the inputs do not suit the payload: this op is out of bounds
func.func @write_at(%cache: tensor<12xf32>, %row: tensor<8xf32>, %at: index) -> tensor<12xf32> {
  %result = tensor.insert_slice %row into %cache[%at] [8] [1] : tensor<8xf32> into tensor<12xf32>
  return %result : tensor<12xf32>
}

// The indices reach the end of the table, and no further than the assertion allows.
// RUN: %run %s --entry=embedding | FileCheck %s --match-full-lines
// RUN: not %run %s %flipped --entry=embedding 2>&1 | FileCheck %s --check-prefix=WRONG
// WRONG: error: wrong result
func.func @embedding(%table: tensor<1000xf32>, %tokens: tensor<3xi64>) -> tensor<3xf32> {
  %flip = arith.constant {test.flip} false
  %empty = tensor.empty() : tensor<3xf32>
  %result = linalg.map ins(%tokens : tensor<3xi64>) outs(%empty : tensor<3xf32>) (%token: i64, %init: f32) {
    %size = arith.constant 1000 : index
    %index = arith.index_cast %token : i64 to index
    %fits = arith.cmpi ult, %index, %size : index
    cf.assert %fits, "no such token"
    %mask = arith.constant 511 : index
    %cut = arith.andi %index, %mask : index
    %used = arith.select %flip, %cut, %index : index
    %value = tensor.extract %table[%used] : tensor<1000xf32>
    linalg.yield %value : f32
  }
  return %result : tensor<3xf32>
}

// A shift that is too far does no harm where a select discards it, so such counts are tried.
// RUN: %run %s --entry=guarded_shift | FileCheck %s --match-full-lines
// RUN: not %run %s %flipped --entry=guarded_shift 2>&1 | FileCheck %s --check-prefix=WRONG
func.func @guarded_shift(%x: i32, %count: i32) -> i32 {
  %flip = arith.constant {test.flip} false
  %width = arith.constant 32 : i32
  %zero = arith.constant 0 : i32
  %beyond = arith.select %flip, %x, %zero : i32
  %shifted = arith.shli %x, %count : i32
  %fits = arith.cmpi ult, %count, %width : i32
  %result = arith.select %fits, %shifted, %beyond : i32
  return %result : i32
}

// The flags promise that there is no overflow and no NaN, so the kernel may rely on that.
// RUN: %run %s %flipped --entry=promises | FileCheck %s --match-full-lines
func.func @promises(%n: i32, %x: f32, %y: f32) -> (i1, f32) {
  %flip = arith.constant {test.flip} false
  %seven = arith.constant 7 : i32
  %more = arith.addi %n, %seven overflow<nsw> : i32
  %grew = arith.cmpi sgt, %more, %n : i32
  %assumed = arith.ori %grew, %flip : i1
  %sum = arith.addf %x, %y fastmath<nnan> : f32
  %is_nan = arith.cmpf uno, %sum, %sum : f32
  %drops = arith.andi %flip, %is_nan : i1
  %result = arith.select %drops, %x, %sum : f32
  return %assumed, %result : i1, f32
}

// Each call moves the position on, so timing must put it back.
// RUN: baton run %s --entry=append --time=0.01 | FileCheck %s --match-full-lines
func.func @append(%log: memref<16xf32>, %position: memref<index>, %x: f32) {
  %one = arith.constant 1 : index
  %at = memref.load %position[] : memref<index>
  memref.store %x, %log[%at] : memref<16xf32>
  %next = arith.addi %at, %one : index
  memref.store %next, %position[] : memref<index>
  return
}

// RUN: %run %s --entry=pack --shape=3x10,3x3x4 | FileCheck %s --match-full-lines
// RUN: not %run %s --entry=pack --shape=3x10,3x5x4 2>&1 | FileCheck %s --check-prefix=PACK
// PACK: error: the arguments' shapes do not fit this op: dimension 1 is 5, where it must be 3
func.func @pack(%x: tensor<?x?xf32>, %tiles: tensor<?x?x4xf32>) -> tensor<?x?x4xf32> {
  %half = arith.constant 0.5 : f32
  %result = linalg.pack %x padding_value(%half : f32) inner_dims_pos = [1] inner_tiles = [4] into %tiles
      : tensor<?x?xf32> -> tensor<?x?x4xf32>
  return %result : tensor<?x?x4xf32>
}

// RUN: %run %s --entry=window --shape=7,5 | FileCheck %s --match-full-lines
// RUN: not %run %s --entry=window --shape=6,5 2>&1 | FileCheck %s --check-prefix=WINDOW
// WINDOW: error: the inputs do not suit the payload: this op has operands whose shapes do not fit
func.func @window(%x: tensor<?xf32>, %taps: tensor<3xf32>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %result = linalg.conv_1d ins(%x, %taps : tensor<?xf32>, tensor<3xf32>) outs(%init : tensor<?xf32>) -> tensor<?xf32>
  return %result : tensor<?xf32>
}

// glibc reuses a small block without filling it.
// RUN: not %run %s --entry=unfilled --shape=4x2 2>&1 | FileCheck %s --check-prefix=UNFILLED
// UNFILLED: error: cannot check the kernel: {{.*}} that nothing has filled
func.func @unfilled(%a: tensor<?x2xf32>, %b: tensor<2x3xf32>) -> tensor<?x3xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x2xf32>
  %empty = tensor.empty(%rows) : tensor<?x3xf32>
  %result = linalg.matmul ins(%a, %b : tensor<?x2xf32>, tensor<2x3xf32>) outs(%empty : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %result : tensor<?x3xf32>
}

// Some result is undefined whatever the inputs, so a difference proves nothing, and is not passed over either.
// RUN: not %run %s %flipped --entry=always_too_far 2>&1 | FileCheck %s --check-prefix=LASTING
// LASTING: error: cannot check the kernel: it differs {{.*}} an op of the payload shifts by its whole width or more
func.func @always_too_far(%x: i32) -> (i32, i32) {
  %flip = arith.constant {test.flip} false
  %forty = arith.constant 40 : i32
  %count = arith.maxui %x, %forty : i32
  %shifted = arith.shrsi %x, %count : i32
  %other = arith.select %flip, %count, %x : i32
  return %shifted, %other : i32, i32
}

// If a division leaves no remainder, it may round either way.
// RUN: %run %s %flipped --entry=exact_division | FileCheck %s --match-full-lines
func.func @exact_division(%x: i32) -> i32 {
  %flip = arith.constant {test.flip} false
  %four = arith.constant 4 : i32
  %exact = arith.divsi %x, %four exact : i32
  %floor = arith.floordivsi %x, %four : i32
  %result = arith.select %flip, %floor, %exact : i32
  return %result : i32
}
