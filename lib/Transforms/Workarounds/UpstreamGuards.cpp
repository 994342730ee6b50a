// Keeps upstream's patterns and folds away from the ops that they get wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// docs/soundness.md says what each of them does without its guard.

#include "baton/Transforms/Workarounds/UpstreamGuards.h"
#include "Guards.h"
#include "baton/Transforms/Simplify/UserAttributes.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"

using namespace mlir;
using namespace baton;

static auto getPatternGuards() {
  return llvm::concat<const Guard>(getScalarPatternGuards(),
                                   getTensorPatternGuards(),
                                   getVectorPatternGuards());
}

static bool isFor(const Guard &guard, const RewritePattern &pattern) {
  std::optional<OperationName> root = pattern.getRootKind();
  if (!guard.root.empty() && (!root || root->getStringRef() != guard.root))
    return false;
  // This runs for every pattern and guard, and StringRef's search would build a
  // table each time.
  std::string_view name = pattern.getDebugName();
  return guard.pattern.empty() ? name.empty() : name.contains(guard.pattern);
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
    // Avoid `tryFold`, which repeats an in-place fold while it succeeds. For an
    // empty `vector.mask`, that never ends.
    SmallVector<OpFoldResult> results;
    if (op->hasTrait<OpTrait::ConstantLike>() || !isScalarFoldSafe(op) ||
        !isTensorFoldSafe(op) || !isVectorFoldSafe(op) ||
        failed(op->fold(results)))
      return failure();
    if (results.empty()) {
      rewriter.modifyOpInPlace(op, [] {});
      return success();
    }
    SmallVector<Value> values;
    SmallVector<Operation *> constants;
    for (auto [result, type] : llvm::zip(results, op->getResultTypes())) {
      if (auto value = dyn_cast<Value>(result)) {
        values.push_back(value);
        continue;
      }
      Operation *constant = op->getDialect()->materializeConstant(
          rewriter, cast<Attribute>(result), type, op->getLoc());
      if (!constant) {
        for (Operation *unused : constants)
          rewriter.eraseOp(unused);
        return failure();
      }
      values.push_back(constants.emplace_back(constant)->getResult(0));
    }
    rewriter.replaceOp(op, values);
    return success();
  }

  static constexpr unsigned beforeAllOthers = 60'000;
};
} // namespace

void baton::populateSoundFoldPatterns(RewritePatternSet &patterns) {
  patterns.add<Fold>(patterns.getContext());
}
