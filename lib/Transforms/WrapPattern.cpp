// Runs code of one's own around an existing pattern.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/WrapPattern.h"

using namespace mlir;

namespace {

struct WrappedPattern : RewritePattern {
  using AnyOp = MatchAnyOpTypeTag;

  template <typename Root>
  WrappedPattern(Root root, std::unique_ptr<RewritePattern> pattern,
                 baton::PatternWrapper wrapper)
      : RewritePattern(root, pattern->getBenefit(), pattern->getContext()),
        inner(std::move(pattern)), wrapper(std::move(wrapper)) {
    setDebugName(inner->getDebugName());
  }

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return wrapper(*inner, op, rewriter);
  }

  std::unique_ptr<RewritePattern> inner;
  baton::PatternWrapper wrapper;
};

} // namespace

void baton::wrapPattern(std::unique_ptr<RewritePattern> &pattern,
                        PatternWrapper wrapper) {
  auto wrap = [&](auto root) {
    pattern = std::make_unique<WrappedPattern>(root, std::move(pattern),
                                               std::move(wrapper));
  };
  if (std::optional<OperationName> name = pattern->getRootKind())
    wrap(name->getStringRef());
  else
    wrap(WrappedPattern::AnyOp());
}
