// Parts the kernels that share an empty tensor, for bufferization's sake.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Buffers.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

void baton::splitEmpties(RewriterBase &rewriter, Operation *scope) {
  // Neighbours still share, so the stages of one kernel can reuse a buffer.
  constexpr int maxUses = 16;
  llvm::MapVector<Operation *, SmallVector<OpOperand *>> uses;
  scope->walk<WalkOrder::PreOrder>([&](Operation *user) {
    for (OpOperand &use : user->getOpOperands())
      if (auto empty = use.get().getDefiningOp<tensor::EmptyOp>())
        uses[empty].push_back(&use);
  });
  for (auto &[empty, inOrder] : uses) {
    rewriter.setInsertionPoint(empty);
    Value copy;
    for (size_t index = maxUses; index < inOrder.size(); ++index) {
      if (index % maxUses == 0)
        copy = rewriter.clone(*empty)->getResult(0);
      OpOperand *use = inOrder[index];
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(copy); });
    }
  }
}
