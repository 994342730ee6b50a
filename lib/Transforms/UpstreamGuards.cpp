// Keeps upstream's patterns and folds away from the ops that they get wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// docs/soundness.md says what each of them does without its guard.

#include "baton/Transforms/UpstreamGuards.h"
#include "Guards.h"
#include "baton/Transforms/UserAttributes.h"
#include "baton/Transforms/WrapPattern.h"

using namespace mlir;
using namespace baton;

static auto getPatternGuards() {
  return llvm::concat<const Guard>(getScalarPatternGuards(),
                                   getTensorPatternGuards(),
                                   getVectorPatternGuards());
}

static bool isFor(const Guard &guard, const RewritePattern &pattern) {
  std::optional<OperationName> root = pattern.getRootKind();
  StringRef name = pattern.getDebugName();
  return (guard.pattern.empty() ? name.empty()
                                : name.contains(guard.pattern)) &&
         (guard.root.empty() || (root && root->getStringRef() == guard.root));
}

void baton::makePatternsSound(RewritePatternSet &patterns) {
  static constexpr StringLiteral label = "baton.sound";
  for (std::unique_ptr<RewritePattern> &pattern :
       patterns.getNativePatterns()) {
    if (llvm::is_contained(pattern->getDebugLabels(), label))
      continue;
    for (const Guard &guard : getPatternGuards())
      if (isFor(guard, *pattern))
        guardPattern(pattern, guard.isSafe);
    keepUserAttributes(pattern);
    pattern->addDebugLabels(label);
  }
}

namespace {
struct Fold : RewritePattern {
  explicit Fold(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), beforeAllOthers, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    SmallVector<Value> values;
    if (!isScalarFoldSafe(op) || !isTensorFoldSafe(op) ||
        !isVectorFoldSafe(op) || failed(rewriter.tryFold(op, values)))
      return failure();
    if (values.empty())
      rewriter.modifyOpInPlace(op, [] {});
    else
      rewriter.replaceOp(op, values);
    return success();
  }

  static constexpr unsigned beforeAllOthers = 60'000;
};
} // namespace

void baton::populateSoundFoldPatterns(RewritePatternSet &patterns) {
  patterns.add<Fold>(patterns.getContext());
}
