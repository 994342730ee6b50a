// Makes the reference's arithmetic round as it is written.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Rounds an f32 to nearest even. The CPU's instruction would flush subnormal
/// numbers, and without one LLVM would call a function for each element.
static Value *roundToBFloat(IRBuilder<> &builder, Value *single, Type *narrow) {
  Type *word = single->getType()->getWithNewType(builder.getInt32Ty());
  auto constant = [&](uint64_t value) { return ConstantInt::get(word, value); };
  Value *bits = builder.CreateBitCast(single, word);
  Value *isOdd = builder.CreateAnd(builder.CreateLShr(bits, 16), 1);
  Value *rounded =
      builder.CreateAdd(bits, builder.CreateAdd(isOdd, constant(0x7fff)));
  rounded = builder.CreateSelect(builder.CreateFCmpUNO(single, single),
                                 builder.CreateOr(bits, 0x400000), rounded);
  return builder.CreateBitCast(
      builder.CreateTrunc(builder.CreateLShr(rounded, 16),
                          word->getWithNewBitWidth(16)),
      narrow);
}

static void expandBFloat(Instruction &instruction) {
  Type *narrow = instruction.getType();
  IRBuilder<> builder(&instruction);
  Type *wide = narrow->getWithNewType(builder.getFloatTy());
  Value *single = nullptr;
  if (auto *binary = dyn_cast<BinaryOperator>(&instruction)) {
    Value *left = builder.CreateFPExt(binary->getOperand(0), wide);
    single =
        builder.CreateBinOp(binary->getOpcode(), left,
                            builder.CreateFPExt(binary->getOperand(1), wide));
  } else if (isa<FPTruncInst>(instruction) &&
             instruction.getOperand(0)->getType() == wide) {
    single = instruction.getOperand(0);
  } else {
    return;
  }
  instruction.replaceAllUsesWith(roundToBFloat(builder, single, narrow));
  instruction.eraseFromParent();
}

void baton::makeStrict(Module &module) {
  for (Function &function : module) {
    for (Instruction &instruction :
         make_early_inc_range(instructions(function))) {
      if (isa<FPMathOperator>(instruction))
        instruction.copyFastMathFlags(FastMathFlags());
      if (instruction.getType()->getScalarType()->isBFloatTy())
        expandBFloat(instruction);
    }
  }
}
