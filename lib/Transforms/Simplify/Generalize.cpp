// Rewrites other ops as linalg.generic.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Simplify/Generalize.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using linalg::LinalgOp;

linalg::GenericOp baton::generalize(RewriterBase &rewriter, LinalgOp op) {
  rewriter.setInsertionPoint(op);
  auto generic = linalg::GenericOp::create(
      rewriter, op.getLoc(), op->getResultTypes(), op.getDpsInputs(),
      ValueRange(op.getDpsInits()), op.getIndexingMapsArray(),
      op.getIteratorTypesArray());
  generic->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  generic->removeDiscardableAttr(
      linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  rewriter.inlineRegionBefore(op->getRegion(0), generic.getRegion(),
                              generic.getRegion().end());
  rewriter.replaceOp(op, generic);
  return generic;
}

void baton::populateGeneralizeMapPatterns(RewritePatternSet &patterns) {
  patterns.add(+[](linalg::MapOp map, PatternRewriter &rewriter) {
    generalize(rewriter, map);
    return success();
  });
}

namespace {
struct Generalize : OpInterfaceRewritePattern<LinalgOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;
  LogicalResult matchAndRewrite(LinalgOp op,
                                PatternRewriter &rewriter) const override {
    if (isa<linalg::GenericOp, linalg::FillOp>(op))
      return failure();
    baton::generalize(rewriter, op);
    return success();
  }
};
} // namespace

void baton::populateGeneralizePatterns(RewritePatternSet &patterns) {
  patterns.add<Generalize>(patterns.getContext());
  patterns.add(+[](tensor::GenerateOp op, PatternRewriter &rewriter) {
    return LogicalResult(
        linalg::rewriteInDestinationPassingStyle(rewriter, op));
  });
}
