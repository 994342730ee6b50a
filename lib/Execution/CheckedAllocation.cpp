// Makes compiled code stop when it runs out of memory.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

/// The C interface has no way to return an error.
static void buildAbort(IRBuilder<> &builder, Module &module) {
  static constexpr StringLiteral message =
      "baton: out of memory for a kernel's temporary buffer\n";
  Type *size = builder.getIntPtrTy(module.getDataLayout());
  builder.CreateCall(module.getOrInsertFunction("write", size,
                                                builder.getInt32Ty(),
                                                builder.getPtrTy(), size),
                     {builder.getInt32(2), builder.CreateGlobalString(message),
                      ConstantInt::get(size, message.size())});
  builder.CreateCall(module.getOrInsertFunction("abort", builder.getVoidTy()));
}

void baton::checkAllocations(Module &module) {
  for (StringRef name : {"malloc", "aligned_alloc"}) {
    Function *allocator = module.getFunction(name);
    if (!allocator)
      continue;
    for (User *user : allocator->users()) {
      auto *call = dyn_cast<CallInst>(user);
      if (!call || call->getCalledFunction() != allocator ||
          !call->getType()->isPointerTy() || call->arg_empty())
        continue;
      IRBuilder<> builder(call->getNextNode());
      // A request for no bytes may be answered with null.
      Value *asked =
          builder.CreateIsNotNull(call->getArgOperand(call->arg_size() - 1));
      Value *failed = builder.CreateAnd(builder.CreateIsNull(call), asked);
      builder.SetInsertPoint(SplitBlockAndInsertIfThen(
          failed, builder.GetInsertPoint(), /*Unreachable=*/true,
          MDBuilder(module.getContext()).createUnlikelyBranchWeights()));
      buildAbort(builder, module);
    }
  }
}
