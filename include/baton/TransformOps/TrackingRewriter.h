// A rewriter that keeps a script's handles up to date.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TRACKINGREWRITER_H
#define BATON_TRANSFORMOPS_TRACKINGREWRITER_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Updates handles exactly as a rewrite specifies, whereas upstream's listener
/// guesses from op names. If an op is replaced by another op, its handles move
/// to the replacement. If it is replaced by values, it is dropped from every
/// handle that held it. A value handle follows `replaceAllUsesWith`, even for a
/// block argument.
class TrackingRewriter : public mlir::PatternRewriter,
                         private mlir::transform::TransformState::Extension {
public:
  /// The listener of `outer` is still notified of every change.
  TrackingRewriter(mlir::RewriterBase &outer,
                   mlir::transform::TransformState &state);

  using PatternRewriter::replaceAllUsesWith;
  void replaceAllUsesWith(mlir::Value from, mlir::Value to) override;
  void replaceOp(mlir::Operation *op, mlir::Operation *replacement) override;
  void replaceOp(mlir::Operation *op, mlir::ValueRange values) override;
  void eraseBlock(mlir::Block *block) override;

  /// Drops everything inside `scope` from the handles that hold it. Call this
  /// before a rewrite that does not report its changes.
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
