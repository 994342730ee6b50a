// A rewriter that keeps a script's handles up to date.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/TrackingRewriter.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"

using namespace mlir;
using namespace baton;

TrackingRewriter::TrackingRewriter(RewriterBase &outer,
                                   transform::TransformState &state)
    : PatternRewriter(outer.getContext()), Extension(state) {
  setListener(outer.getListener());
}

// The state's replace functions fail only if no handle holds the op or value,
// so their results are ignored.

void TrackingRewriter::replaceAllUsesWith(Value from, Value to) {
  (void)replacePayloadValue(from, to);
  PatternRewriter::replaceAllUsesWith(from, to);
}

void TrackingRewriter::replaceOp(Operation *op, Operation *replacement) {
  for (auto [from, to] :
       llvm::zip_equal(op->getResults(), replacement->getResults()))
    (void)replacePayloadValue(from, to);
  (void)replacePayloadOp(op, replacement);
  PatternRewriter::replaceOp(op, replacement);
}

void TrackingRewriter::replaceOp(Operation *op, ValueRange values) {
  for (auto [from, to] : llvm::zip_equal(op->getResults(), values))
    (void)replacePayloadValue(from, to);
  (void)replacePayloadOp(op, nullptr);
  PatternRewriter::replaceOp(op, values);
}

void TrackingRewriter::forgetArguments(Block *block) {
  for (Value argument : block->getArguments())
    (void)replacePayloadValue(argument, nullptr);
}

void TrackingRewriter::eraseBlock(Block *block) {
  forgetArguments(block);
  PatternRewriter::eraseBlock(block);
}

void TrackingRewriter::forgetContents(Operation *scope) {
  scope->walk([&](Block *block) {
    forgetArguments(block);
    for (Operation &op : *block)
      cast<Listener>(listener)->notifyOperationErased(&op);
  });
}

void baton::addTrackedPatterns(
    RewritePatternSet &patterns, transform::TransformState &state,
    function_ref<void(RewritePatternSet &)> populate) {
  size_t first = patterns.getNativePatterns().size();
  populate(patterns);
  for (auto &pattern : llvm::drop_begin(patterns.getNativePatterns(), first))
    wrapPattern(pattern, [&state](const RewritePattern &inner, Operation *op,
                                  PatternRewriter &outer) {
      TrackingRewriter rewriter(outer, state);
      rewriter.setInsertionPoint(op);
      return inner.matchAndRewrite(op, rewriter);
    });
}
