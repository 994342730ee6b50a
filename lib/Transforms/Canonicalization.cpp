// Upstream's canonicalization patterns, without those that miscompile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Canonicalization.h"
#include "baton/Transforms/KeptElements.h"
#include "baton/Transforms/WrapPattern.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Dialect.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

/// The patterns are private to MLIR, so their class names are all there is.
static StringRef getClassName(const RewritePattern &pattern) {
  return pattern.getDebugName().rsplit("::").second;
}

static bool miscompiles(const std::unique_ptr<RewritePattern> &pattern) {
  static constexpr StringLiteral names[] = {
      // These two pair a forall's inserts with its results by position.
      "ForallOpSingleOrZeroIterationDimsFolder",
      "FoldTensorCastOfOutputIntoForallOp",
      // Wrong where scf.condition forwards one scf.if result twice.
      "WhileMoveIfDown"};
  return llvm::is_contained(names, getClassName(*pattern));
}

static bool countsTrips(const RewritePattern &pattern) {
  static constexpr StringLiteral names[] = {
      "ForallOpReplaceConstantInductionVar",
      "ParallelOpSingleOrZeroIterationDimsFolder", "SimplifyTrivialLoops"};
  return llvm::is_contained(names, getClassName(pattern));
}

/// Whether the distance between constant bounds overflows their type, which
/// upstream's trip count gets wrong.
static bool hasOverflowingRange(LoopLikeOpInterface loop) {
  SmallVector<OpFoldResult> lowers = *loop.getLoopLowerBounds();
  SmallVector<OpFoldResult> uppers = *loop.getLoopUpperBounds();
  for (auto [lower, upper] : llvm::zip_equal(lowers, uppers)) {
    auto from = getConstantAPIntValue(lower);
    auto to = getConstantAPIntValue(upper);
    bool overflows = false;
    if (from && to)
      (void)to->first.ssub_ov(from->first, overflows);
    if (overflows)
      return true;
  }
  return false;
}

/// CSE takes the index of a structured op for that of another around it, unless
/// their attributes differ.
static LogicalResult markNestedIndex(linalg::IndexOp index,
                                     PatternRewriter &rewriter) {
  static constexpr StringLiteral name = "baton.depth";
  int64_t depth = 0;
  for (Operation *op = index; op; op = op->getParentOp())
    depth += isa<linalg::LinalgOp>(op);
  if (depth < 2 || index->hasAttr(name))
    return failure();
  rewriter.modifyOpInPlace(
      index, [&] { index->setAttr(name, rewriter.getIndexAttr(depth)); });
  return success();
}

void baton::populateSoundCanonicalizationPatterns(RewritePatternSet &patterns) {
  MLIRContext *context = patterns.getContext();
  RewritePatternSet upstream(context);
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(upstream);
  for (RegisteredOperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(upstream, context);
  if (context->getLoadedDialect<linalg::LinalgDialect>()) {
    spareKeptElements(upstream);
    patterns.add(markNestedIndex);
  }

  for (std::unique_ptr<RewritePattern> &pattern :
       upstream.getNativePatterns()) {
    if (miscompiles(pattern))
      continue;
    if (countsTrips(*pattern))
      wrapPattern(pattern, [](const RewritePattern &inner, Operation *loop,
                              PatternRewriter &rewriter) {
        if (hasOverflowingRange(cast<LoopLikeOpInterface>(loop)))
          return failure();
        return inner.matchAndRewrite(loop, rewriter);
      });
    patterns.add(std::move(pattern));
  }
  patterns.getPDLPatterns().mergeIn(std::move(upstream.getPDLPatterns()));
}
