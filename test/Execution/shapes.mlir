// Dynamic extents, extents of 0, and rank 0.

// CHECK: verified yes

!matrix = tensor<?x?xf32>

// RUN: %run %s %unscheduled --entry=matmul --shape=5x7,7x3 --json | FileCheck %s --check-prefix=JSON
// RUN: %run %s %unscheduled --entry=matmul --shape=5x0,0x3 | FileCheck %s
// RUN: %run %s %unscheduled --entry=matmul --shape=0x7 --shape=7x3 | FileCheck %s
// JSON: {"cases":{{[0-9]+}},"gflops":{{.*}},"operations":210,"reference_is_scalar":true,"reference_seconds":{{[0-9]}}{{.*}},"seconds":{{[0-9]}}{{.*}},"verdict":"right","verified":true}

// RUN: not %run %s %unscheduled --entry=matmul --shape=5x7,8x3 2>&1 | FileCheck %s --check-prefix=UNFIT
// RUN: not %run %s %unscheduled --entry=matmul --shape=5x7 2>&1 | FileCheck %s --check-prefix=FEW
// RUN: not %run %s %unscheduled --entry=matmul --shape=5x7,7 2>&1 | FileCheck %s --check-prefix=RANK
// RUN: not %run %s %unscheduled --entry=matmul --shape=5x-7,7x3 2>&1 | FileCheck %s --check-prefix=SYNTAX
// RUN: not %run %s %unscheduled --entry=matmul --shape=5x7,7x3,1 2>&1 | FileCheck %s --check-prefix=MANY
// FEW: give a shape for argument 1, which is ?x?
// RANK: --shape gives 7 for argument 1, which is ?x?
// SYNTAX: --shape expects extents such as 4x8, not '5x-7'
// MANY: --shape gives 1, but no further argument has dynamic dimensions
func.func @matmul(%a: !matrix, %b: !matrix) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %rows = tensor.dim %a, %c0 : !matrix
  %columns = tensor.dim %b, %c1 : !matrix
  %empty = tensor.empty(%rows, %columns) : !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !matrix) -> !matrix
  // UNFIT: shapes.mlir:[[#@LINE+1]]:13: error: the arguments' shapes do not fit this op: dimension 0 of operand 1 is 8, where an earlier operand has 7
  %result = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  return %result : !matrix
}

// RUN: %run %s %unscheduled --entry=derived --shape=5x7,7x3 --output=%t.0.npy --output=%t.1.npy | FileCheck %s
// RUN: %python -c "import numpy, sys; print(*(numpy.load(f).shape for f in sys.argv[1:]))" %t.0.npy %t.1.npy \
// RUN:   | FileCheck %s --check-prefix=DERIVED
// DERIVED: (48,) (10, 7)
func.func @derived(%a: !matrix, %b: !matrix) -> (tensor<?xf32>, !matrix) {
  %zero = arith.constant 0.0 : f32
  %product = call @matmul(%a, %b) : (!matrix, !matrix) -> !matrix
  %padded = tensor.pad %product low[1, 2] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : !matrix to !matrix
  %flat = tensor.collapse_shape %padded [[0, 1]] : !matrix into tensor<?xf32>
  %twice = tensor.concat dim(0) %a, %a : (!matrix, !matrix) -> !matrix
  return %flat, %twice : tensor<?xf32>, !matrix
}

// RUN: not %run %s %unscheduled --entry=from_data 2>&1 | FileCheck %s --check-prefix=DATA
// DATA: error: dimension 0 of result 0 must follow from the arguments' shapes
func.func @from_data(%size: index, %value: f32) -> tensor<?xf32> {
  %result = tensor.splat %value[%size] : tensor<?xf32>
  return %result : tensor<?xf32>
}

// RUN: %run %s %unscheduled --entry=degenerate | FileCheck %s
func.func @degenerate(%none: tensor<4x0xf32>, %one: tensor<f64>) -> (tensor<4x0xf32>, tensor<f64>) {
  %nothing = arith.addf %none, %none : tensor<4x0xf32>
  %square = arith.mulf %one, %one : tensor<f64>
  return %nothing, %square : tensor<4x0xf32>, tensor<f64>
}

// RUN: %run %s %unscheduled --entry=in_and_out --shape=6x5,6x5 | FileCheck %s
func.func @in_and_out(%x: memref<?x5xf32>, %y: memref<?x?xf32, strided<[?, 1], offset: ?>>) {
  linalg.softmax dimension(1) ins(%x : memref<?x5xf32>) outs(%y : memref<?x?xf32, strided<[?, 1], offset: ?>>)
  return
}
