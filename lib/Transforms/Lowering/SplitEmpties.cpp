// Duplicates the empty and read-only tensors that kernels share, which speeds
// up bufferization.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Buffers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

/// Whether the op that defines `tensor` can be cloned with no observable
/// effect.
static bool canCopy(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  if (auto view = dyn_cast_if_present<bufferization::ToTensorOp>(op))
    return !view.getWritable();
  return isa_and_present<tensor::EmptyOp, arith::ConstantOp>(op) &&
         isa<TensorType>(tensor.getType());
}

void baton::splitEmpties(RewriterBase &rewriter, Operation *scope) {
  // Consecutive uses still share a tensor, so one kernel's stages can reuse a
  // buffer.
  constexpr int maxUses = 16;
  llvm::MapVector<Operation *, SmallVector<OpOperand *>> uses;
  scope->walk<WalkOrder::PreOrder>([&](Operation *user) {
    for (OpOperand &use : user->getOpOperands())
      if (canCopy(use.get()))
        uses[use.get().getDefiningOp()].push_back(&use);
  });
  for (auto &[source, inOrder] : uses) {
    rewriter.setInsertionPoint(source);
    Value copy;
    for (size_t index = maxUses; index < inOrder.size(); ++index) {
      if (index % maxUses == 0)
        copy = rewriter.clone(*source)->getResult(0);
      OpOperand *use = inOrder[index];
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(copy); });
    }
  }
}
