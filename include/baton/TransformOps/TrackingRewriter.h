// A rewriter that keeps a script's handles current.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TRACKINGREWRITER_H
#define BATON_TRANSFORMOPS_TRACKINGREWRITER_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Updates handles by what a rewrite says, where upstream's listener guesses
/// from op names. An op replaced by an op hands its handles over. An op
/// replaced by values leaves its handles. Value handles follow their uses,
/// those of block arguments too.
class TrackingRewriter : public mlir::PatternRewriter,
                         private mlir::transform::TransformState::Extension {
public:
  /// The listener of `outer` still hears of every change.
  TrackingRewriter(mlir::RewriterBase &outer,
                   mlir::transform::TransformState &state);

  using PatternRewriter::replaceAllUsesWith;
  void replaceAllUsesWith(mlir::Value from, mlir::Value to) override;
  void replaceOp(mlir::Operation *op, mlir::Operation *replacement) override;
  void replaceOp(mlir::Operation *op, mlir::ValueRange values) override;
  void eraseBlock(mlir::Block *block) override;

  /// Takes all that `scope` holds out of its handles, before a rewrite that
  /// does not report its changes.
  void forgetContents(mlir::Operation *scope);

private:
  void forgetArguments(mlir::Block *block);
};

/// Adds the patterns of `populate`, each running on a TrackingRewriter.
void addTrackedPatterns(
    mlir::RewritePatternSet &patterns, mlir::transform::TransformState &state,
    llvm::function_ref<void(mlir::RewritePatternSet &)> populate);

} // namespace baton

#endif // BATON_TRANSFORMOPS_TRACKINGREWRITER_H
