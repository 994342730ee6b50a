// Collapses the loops of a structured op, and drops those of extent 1.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Scheduling/MergeLoops.h"
#include "baton/Analysis/Structured.h"
#include "baton/Transforms/Workarounds/UpstreamGuards.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using linalg::LinalgOp;

/// Reshaping part of a tensor, or a strided buffer, could take a copy.
static bool isDense(Value operand) {
  if (auto buffer = dyn_cast<MemRefType>(operand.getType()))
    return buffer.getLayout().isIdentity();
  while (auto op = operand.getDefiningOp<DestinationStyleOpInterface>())
    operand = op.getTiedOpOperand(cast<OpResult>(operand))->get();
  return !operand.getDefiningOp<tensor::ExtractSliceOp>();
}

LinalgOp baton::mergeLoops(RewriterBase &rewriter, LinalgOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!isa<linalg::GenericOp>(op) ||
      !llvm::all_of(op->getOperands(), isDense) ||
      !llvm::all_of(maps,
                    [](AffineMap map) { return map.isProjectedPermutation(); }))
    return op;

  // Upstream would restore the result's shape with a static size where it needs
  // a dynamic one, or the reverse.
  if (hasMixedExtents(op))
    return op;
  // Upstream cannot bufferize a reshape that joins a static 0 with a dynamic
  // extent.
  if (llvm::is_contained(op.getStaticLoopRanges(), 0))
    return op;

  SmallVector<ReassociationIndices> runs;
  for (int64_t loop : llvm::seq<int64_t>(op.getNumLoops())) {
    ReassociationIndices pair{loop - 1, loop};
    if (loop > 0 && !isReductionLoop(op, loop - 1) &&
        !isReductionLoop(op, loop) &&
        linalg::areDimSequencesPreserved(maps, pair))
      runs.back().push_back(loop);
    else
      runs.push_back({loop});
  }
  if (runs.size() == op.getNumLoops())
    return op;

  rewriter.setInsertionPoint(op);
  FailureOr<linalg::CollapseResult> merged =
      linalg::collapseOpIterationDims(op, runs, rewriter);
  if (failed(merged))
    return op;
  merged->collapsedOp->setDiscardableAttrs(op->getDiscardableAttrDictionary());
  rewriter.replaceAllUsesWith(op->getResults(), merged->results);
  rewriter.eraseOp(op);
  return merged->collapsedOp;
}

/// Slices off the end of an input that a convolution window never reaches.
/// Otherwise, once the unit loops are dropped, that input's size would be
/// mistaken for the extent of the remaining loop.
static LogicalResult trimWindow(linalg::GenericOp op,
                                PatternRewriter &rewriter) {
  SmallVector<AffineExpr> positions;
  for (auto [loop, extent] : llvm::enumerate(op.getStaticLoopRanges()))
    positions.push_back(extent == 1 ? rewriter.getAffineConstantExpr(0)
                                    : rewriter.getAffineDimExpr(loop));
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [operand, map] : llvm::zip(op.getDpsInputOperands(), maps)) {
    SmallVector<AffineExpr> results(map.getResults());
    for (auto [dim, result] : llvm::enumerate(results)) {
      auto left = dyn_cast<AffineDimExpr>(result.replaceDims(positions));
      if (!left || left == result)
        continue;
      Location loc = op.getLoc();
      Value input = operand->get();
      SmallVector<OpFoldResult> sizes =
          baton::getDimSizes(rewriter, loc, input);
      sizes[dim] = baton::getLoopExtent(rewriter, op, left.getPosition());
      SmallVector<OpFoldResult> zeros(sizes.size(), rewriter.getIndexAttr(0));
      zeros = baton::getValidOffsets(rewriter, input, zeros);
      SmallVector<OpFoldResult> ones(sizes.size(), rewriter.getIndexAttr(1));
      if (isa<MemRefType>(input.getType()))
        input =
            memref::SubViewOp::create(rewriter, loc, input, zeros, sizes, ones);
      else
        input = tensor::ExtractSliceOp::create(rewriter, loc, input, zeros,
                                               sizes, ones);
      result = left;
      map = AffineMap::get(map.getNumDims(), 0, results, op.getContext());
      rewriter.startOpModification(op);
      operand->set(input);
      op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
      rewriter.finalizeOpModification(op);
      return success();
    }
  }
  return failure();
}

/// Upstream fails on an operand that it cannot reshape, but only after it has
/// reshaped the earlier ones, so the greedy driver never converges.
static bool canReshape(Type type) {
  if (auto buffer = dyn_cast<MemRefType>(type))
    return buffer.getLayout().isIdentity();
  auto tensor = dyn_cast<RankedTensorType>(type);
  return !tensor || !tensor.getEncoding();
}

static bool canDropUnitLoops(LinalgOp op) {
  // An output cannot be trimmed, so skip an op that writes through a window.
  for (OpOperand &init : op.getDpsInitsMutable())
    if (llvm::any_of(op.getMatchingIndexingMap(&init).getResults(),
                     llvm::IsaPred<AffineBinaryOpExpr>))
      return false;
  // Canonicalization first makes the operands agree, where it can.
  return !baton::hasMixedExtents(op) &&
         llvm::all_of(op->getOperandTypes(), canReshape);
}

void baton::populateDropUnitLoopsPatterns(RewritePatternSet &patterns) {
  patterns.add(trimWindow, /*benefit=*/2);
  linalg::ControlDropUnitDims options;
  RewritePatternSet upstream(patterns.getContext());
  linalg::populateFoldUnitExtentDimsPatterns(upstream, options);
  for (std::unique_ptr<RewritePattern> &pattern :
       upstream.getNativePatterns()) {
    guardPattern(pattern, [](Operation *root) {
      auto op = dyn_cast<LinalgOp>(root);
      return !op || canDropUnitLoops(op);
    });
    patterns.add(std::move(pattern));
  }
  linalg::populateFoldUnitExtentDimsCanonicalizationPatterns(patterns, options);
  makePatternsSound(patterns);
}
