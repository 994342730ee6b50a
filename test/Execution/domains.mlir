// Random inputs find their way into a restricted domain, and NaN proves nothing.

!floats = tensor<50xf32>
!integers = tensor<50xi32>

// RUN: %run %s %unscheduled --entry=logarithm | FileCheck %s --match-full-lines
// CHECK: verified yes
func.func @logarithm(%x: !floats) -> !floats {
  %root = math.sqrt %x : !floats
  %result = math.log %root : !floats
  return %result : !floats
}

// Were the negative inputs kept, both sides would be NaN in the faulty half.
// RUN: not %run %s %flipped --entry=hidden_fault 2>&1 | FileCheck %s --check-prefix=HIDDEN
// HIDDEN: 50 of 50 elements differ
func.func @hidden_fault(%x: !floats) -> !floats {
  %flip = arith.constant {test.flip} false
  %log = math.log %x : !floats
  %root = math.sqrt %x : !floats
  %result = arith.select %flip, %root, %log : !floats
  return %result : !floats
}

// RUN: not %run %s %unscheduled --entry=never_a_number --json 2>&1 | FileCheck %s --check-prefix=NAN
// NAN-DAG: error: cannot check the kernel: all of the unscheduled payload's result 0 is NaN or undefined
// NAN-DAG: "verified":false
func.func @never_a_number(%x: !floats) -> !floats {
  %size = math.absf %x : !floats
  %negative = arith.negf %size : !floats
  %result = math.sqrt %negative : !floats
  return %result : !floats
}

// RUN: %run %s %unscheduled --entry=division | FileCheck %s --match-full-lines
func.func @division(%x: !integers, %y: !integers, %z: !integers) -> !integers {
  %divisor = arith.addi %y, %z : !integers
  %result = arith.divsi %x, %divisor : !integers
  return %result : !integers
}

// Only a large value suits this divisor, and none the next.
// RUN: %run %s %unscheduled --entry=large_divisor | FileCheck %s --match-full-lines
func.func @large_divisor(%x: i32, %y: i32) -> i32 {
  %c1000 = arith.constant 1000 : i32
  %divisor = arith.divsi %y, %c1000 : i32
  %result = arith.divsi %x, %divisor : i32
  return %result : i32
}

// RUN: not %run %s %unscheduled --entry=division_by_zero --json 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO-DAG: domains.mlir:[[#@LINE+4]]:13: error: the inputs do not suit the payload: this op divides by zero; no random
// ZERO-DAG: "verdict":"unknown"
func.func @division_by_zero(%x: i32, %y: i32) -> i32 {
  %zero = arith.xori %y, %y : i32
  %result = arith.divsi %x, %zero : i32
  return %result : i32
}

// RUN: %run %s %unscheduled --entry=shift | FileCheck %s --match-full-lines
func.func @shift(%x: !integers, %y: !integers) -> !integers {
  %result = arith.shli %x, %y : !integers
  return %result : !integers
}

// RUN: %run %s %unscheduled --entry=gather | FileCheck %s --match-full-lines
func.func @gather(%table: tensor<7x9xf32>, %rows: !integers, %column: index) -> !floats {
  %empty = tensor.empty() : !floats
  %result = linalg.map ins(%rows : !integers) outs(%empty : !floats) (%row: i32, %init: f32) {
    %index = arith.index_cast %row : i32 to index
    %value = tensor.extract %table[%index, %column] : tensor<7x9xf32>
    linalg.yield %value : f32
  }
  return %result : !floats
}

// Arithmetic that is exact gets no noise, which would move these indices.
// RUN: %run %s %unscheduled --entry=resize | FileCheck %s --match-full-lines
// RUN: not %run %s %flipped --entry=resize 2>&1 | FileCheck %s --check-prefix=RESIZE
// RESIZE: 49 of 50 elements differ
func.func @resize(%x: tensor<99xf32>) -> !floats {
  %flip = arith.constant {test.flip} false
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %scale = arith.select %flip, %one, %two : f32
  %result = tensor.generate {
  ^bb0(%i: index):
    %integer = arith.index_cast %i : index to i32
    %float = arith.sitofp %integer : i32 to f32
    %scaled = arith.mulf %float, %scale : f32
    %past = arith.addf %scaled, %one : f32
    %rounded = math.ceil %past : f32
    %back = arith.subf %rounded, %one : f32
    %source = arith.fptosi %back : f32 to i32
    %index = arith.index_cast %source : i32 to index
    %element = tensor.extract %x[%index] : tensor<99xf32>
    tensor.yield %element : f32
  } : !floats
  return %result : !floats
}

// A sum into a tensor that was never filled, on the stack or on the heap, where ASan's malloc leaves no garbage.
// RUN: not %run %s %unscheduled --entry=unfilled_floats 2>&1 | FileCheck %s --check-prefix=UNFILLED
// RUN: not %run %s %unscheduled --entry=unfilled_stack 2>&1 | FileCheck %s --check-prefix=UNFILLED
// RUN: %if !asan %{ not %run %s %unscheduled --entry=unfilled_heap 2>&1 | FileCheck %s --check-prefix=UNFILLED %}
// UNFILLED: is NaN or undefined{{.*}}that nothing has filled
func.func @unfilled_floats(%x: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %empty = tensor.empty() : tensor<8x8xf32>
  %result = linalg.matmul ins(%x, %x : tensor<8x8xf32>, tensor<8x8xf32>) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %result : tensor<8x8xf32>
}
func.func @unfilled_stack(%x: tensor<8x8xi32>) -> tensor<8x8xi32> {
  %empty = tensor.empty() : tensor<8x8xi32>
  %result = linalg.matmul ins(%x, %x : tensor<8x8xi32>, tensor<8x8xi32>) outs(%empty : tensor<8x8xi32>) -> tensor<8x8xi32>
  return %result : tensor<8x8xi32>
}
func.func @unfilled_heap() -> tensor<50000xi32> {
  %empty = tensor.empty() : tensor<50000xi32>
  return %empty : tensor<50000xi32>
}

// An f16 that is subnormal still counts.
// RUN: %run %s --entry=tiny | FileCheck %s --match-full-lines
// RUN: not %run %s %flipped --entry=tiny 2>&1 | FileCheck %s --check-prefix=HIDDEN
func.func @tiny(%x: tensor<50xf16>) -> tensor<50xf16> {
  %flip = arith.constant {test.flip} false
  %zero = arith.constant dense<0.0> : tensor<50xf16>
  %small = arith.constant dense<5.0e-5> : tensor<50xf16>
  %scale = arith.select %flip, %zero, %small : tensor<50xf16>
  %result = arith.mulf %x, %scale : tensor<50xf16>
  return %result : tensor<50xf16>
}
