// Protects the elements of an init that a structured op does not write.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/KeptElements.h"
#include "baton/Transforms/WrapPattern.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using linalg::LinalgOp;

static bool passesOnUnread(LinalgOp op, OpOperand &init) {
  if (!isa<TensorType>(init.get().getType()) ||
      !op.getMatchingBlockArgument(&init).use_empty())
    return false;
  AffineMap map = op.getMatchingIndexingMap(&init);
  SmallVector<AffineExpr> spanning;
  for (auto [expr, extent] : llvm::zip(map.getResults(), op.getShape(&init)))
    if (extent != 1 || !isa<AffineConstantExpr>(expr))
      spanning.push_back(expr);
  // A loop that the init ignores may have no iterations.
  return !AffineMap::get(map.getNumDims(), 0, spanning, op.getContext())
              .isPermutation();
}

void baton::spareKeptElements(RewritePatternSet &patterns) {
  OperationName generic(linalg::GenericOp::getOperationName(),
                        patterns.getContext());
  for (std::unique_ptr<RewritePattern> &pattern : patterns.getNativePatterns())
    if (pattern->getRootKind() == generic)
      wrapPattern(pattern, [](const RewritePattern &inner, Operation *root,
                              PatternRewriter &rewriter) {
        auto op = cast<LinalgOp>(root);
        for (OpOperand &init : op.getDpsInitsMutable())
          if (passesOnUnread(op, init))
            return failure();
        return inner.matchAndRewrite(op, rewriter);
      });
}

void baton::readKeptElements(RewriterBase &rewriter, Operation *scope) {
  scope->walk([&](LinalgOp op) {
    for (OpOperand &init : op.getDpsInitsMutable()) {
      if (!passesOnUnread(op, init))
        continue;
      Value element = op.getMatchingBlockArgument(&init);
      rewriter.setInsertionPointToStart(op.getBlock());
      UnrealizedConversionCastOp::create(rewriter, op.getLoc(),
                                         element.getType(), element);
    }
  });
}
