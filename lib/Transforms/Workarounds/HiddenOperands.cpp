// Hides where operands come from, so that upstream's passes cannot fold them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Every conversion and most passes fold the ops that they visit, and cannot be
// told not to. The identity is an unrealized cast with two operands, which has
// no fold.

#include "baton/Transforms/Workarounds/HiddenOperands.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

static constexpr StringLiteral mark = "baton.hidden";

void baton::hideOperands(RewriterBase &rewriter, Operation *op) {
  // The body of a named op has a fixed form.
  if (isa_and_present<linalg::LinalgOp>(op->getParentOp()) &&
      !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(
          op->getParentOp()))
    return;
  rewriter.setInsertionPoint(op);
  for (OpOperand &use : op->getOpOperands()) {
    Value value = use.get();
    if (isa<TensorType, BaseMemRefType>(value.getType()))
      continue;
    auto identity = UnrealizedConversionCastOp::create(
        rewriter, op->getLoc(), value.getType(), ValueRange{value, value});
    // Distinct marks keep CSE from revealing that two operands are equal.
    identity->setAttr(mark, rewriter.getIndexAttr(use.getOperandNumber()));
    rewriter.modifyOpInPlace(op, [&] { use.set(identity.getResult(0)); });
  }
}

void baton::revealOperands(Operation *scope) {
  SmallVector<UnrealizedConversionCastOp> others;
  scope->walk([&](UnrealizedConversionCastOp cast) {
    if (!cast->hasAttr(mark))
      return others.push_back(cast);
    cast->replaceAllUsesWith(cast.getInputs().take_front());
    cast->erase();
  });
  reconcileUnrealizedCasts(others);
}
