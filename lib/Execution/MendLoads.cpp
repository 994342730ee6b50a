// Rewrites the loads that LLVM's code generator gets wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static uint64_t getBits(Instruction &load) {
  return load.getDataLayout().getTypeSizeInBits(load.getType());
}

/// The optimizer narrows a load of <1 x i8> that is then truncated to one of
/// <1 x i4>. The code generator takes the other bits of that byte to be zero.
static void widenToBytes(LoadInst &load) {
  uint64_t bits = getBits(load);
  if (bits % 8 == 0)
    return;
  IRBuilder<> builder(&load);
  Value *bytes =
      builder.CreateAlignedLoad(builder.getIntNTy(alignTo(bits, 8)),
                                load.getPointerOperand(), load.getAlign());
  load.replaceAllUsesWith(builder.CreateBitCast(
      builder.CreateTrunc(bytes, builder.getIntNTy(bits)), load.getType()));
  load.eraseFromParent();
}

/// On AVX, a masked load that is wider than a register is split. If a part's
/// mask is then found to be all false, LLVM wrongly loads that part unmasked.
/// Combining the mask with an opaque zero keeps it from finding that out.
static void hideMask(IntrinsicInst &load) {
  constexpr uint64_t registerBits = 256;
  Use &mask = load.getArgOperandUse(1);
  if (getBits(load) <= registerBits || isa<Constant>(mask))
    return;
  IRBuilder<> builder(&load);
  Type *word = builder.getInt32Ty();
  CallInst *zero = builder.CreateCall(
      InlineAsm::get(FunctionType::get(word, word, /*isVarArg=*/false), "",
                     "=r,0", /*hasSideEffects=*/false),
      builder.getInt32(0));
  zero->setDoesNotAccessMemory();
  mask = builder.CreateOr(
      mask, builder.CreateVectorSplat(
                cast<VectorType>(load.getType())->getElementCount(),
                builder.CreateIsNotNull(zero)));
}

void baton::mendLoads(Module &module, const TargetMachine &machine) {
  bool isAVX = machine.getTargetTriple().isX86() &&
               machine.getMCSubtargetInfo()->checkFeatures("+avx") &&
               !machine.getMCSubtargetInfo()->checkFeatures("+avx512f");
  for (Function &function : module) {
    for (Instruction &next : make_early_inc_range(instructions(function))) {
      if (!isa<FixedVectorType>(next.getType()))
        continue;
      if (auto *load = dyn_cast<LoadInst>(&next))
        widenToBytes(*load);
      else if (auto *call = dyn_cast<IntrinsicInst>(&next);
               isAVX && call &&
               call->getIntrinsicID() == Intrinsic::masked_load)
        hideMask(*call);
    }
  }
}
