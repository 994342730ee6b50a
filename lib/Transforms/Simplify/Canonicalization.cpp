// Upstream's canonicalization patterns, without those that miscompile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Simplify/Canonicalization.h"
#include "baton/Transforms/Workarounds/KeptElements.h"
#include "baton/Transforms/Workarounds/UpstreamGuards.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Dialect.h"

using namespace mlir;

/// CSE would merge the `linalg.index` of a nested structured op with that of
/// the enclosing one. Marking it with its depth makes them differ.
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
  makePatternsSound(upstream);
  for (std::unique_ptr<RewritePattern> &pattern : upstream.getNativePatterns())
    patterns.add(std::move(pattern));
  patterns.getPDLPatterns().mergeIn(std::move(upstream.getPDLPatterns()));
}
