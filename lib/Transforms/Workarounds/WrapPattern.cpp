// Wraps an existing rewrite pattern in extra code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Workarounds/WrapPattern.h"

using namespace mlir;

namespace {

struct WrappedPattern : RewritePattern {
  using AnyOp = MatchAnyOpTypeTag;
  using Interface = MatchInterfaceOpTypeTag;
  using Trait = MatchTraitOpTypeTag;

  template <typename... Root>
  WrappedPattern(std::unique_ptr<RewritePattern> pattern,
                 baton::PatternWrapper wrapper, Root... root)
      : RewritePattern(root..., pattern->getBenefit(), pattern->getContext()),
        inner(std::move(pattern)), wrapper(std::move(wrapper)) {
    setDebugName(inner->getDebugName());
    addDebugLabels(inner->getDebugLabels());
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
  auto wrap = [&](auto... root) {
    pattern = std::make_unique<WrappedPattern>(std::move(pattern),
                                               std::move(wrapper), root...);
  };
  if (std::optional<OperationName> name = pattern->getRootKind())
    wrap(name->getStringRef());
  else if (std::optional<TypeID> interface = pattern->getRootInterfaceID())
    wrap(WrappedPattern::Interface(), *interface);
  else if (std::optional<TypeID> trait = pattern->getRootTraitID())
    wrap(WrappedPattern::Trait(), *trait);
  else
    wrap(WrappedPattern::AnyOp());
}

void baton::guardPattern(std::unique_ptr<RewritePattern> &pattern,
                         bool (*safe)(Operation *)) {
  wrapPattern(pattern, [safe](const RewritePattern &inner, Operation *root,
                              PatternRewriter &rewriter) {
    return safe(root) ? inner.matchAndRewrite(root, rewriter) : failure();
  });
}
