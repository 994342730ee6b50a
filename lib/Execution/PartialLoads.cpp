// Mends the loads of vectors that end inside a byte.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// LLVM's optimizer narrows a load of <1 x i8> that is then truncated to one of
// <1 x i4>. Its code generator takes the other bits of that byte to be zero.

#include "Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

void baton::widenPartialLoads(Module &module) {
  for (Function &function : module) {
    for (Instruction &next : make_early_inc_range(instructions(function))) {
      auto *load = dyn_cast<LoadInst>(&next);
      if (!load || !isa<FixedVectorType>(load->getType()))
        continue;
      uint64_t bits = module.getDataLayout().getTypeSizeInBits(load->getType());
      if (bits % 8 == 0)
        continue;
      IRBuilder<> builder(load);
      Value *bytes = builder.CreateAlignedLoad(
          builder.getIntNTy(alignTo(bits, 8)), load->getPointerOperand(),
          load->getAlign());
      load->replaceAllUsesWith(builder.CreateBitCast(
          builder.CreateTrunc(bytes, builder.getIntNTy(bits)),
          load->getType()));
      load->eraseFromParent();
    }
  }
}
