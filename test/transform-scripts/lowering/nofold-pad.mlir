// A `nofold` pad packs its source, so its copy stays even if it adds nothing.

// RUN: baton apply %s -s %S/../../Execution/Inputs/unscheduled.mlir --emit=llvm-dialect | FileCheck %s
// RUN: baton run %s --time=0
// CHECK: llvm.alloca

func.func @f(%x: tensor<8x64xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %strip = tensor.extract_slice %x[0, 4] [8, 4] [1, 1] : tensor<8x64xf32> to tensor<8x4xf32>
  %packed = tensor.pad %strip nofold low[0, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<8x4xf32> to tensor<8x4xf32>
  %element = tensor.extract %packed[%c1, %c1] : tensor<8x4xf32>
  return %element : f32
}
