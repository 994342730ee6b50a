// Removes the loops, and loop dimensions, that run at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_PROMOTELOOP_H
#define BATON_TRANSFORMS_SIMPLIFY_PROMOTELOOP_H

#include "baton/Analysis/TripCount.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

struct PromotionOptions {
  /// Turn a loop that runs at most once into an `scf.if`.
  bool guard = false;
  /// Also rewrite an `scf.forall` that has a `mapping`.
  bool mapped = false;
};

/// How one loop can be promoted, that is, removed or given fewer dimensions. A
/// plan stays valid while other loops are promoted.
struct PromotionPlan {
  enum Action { Keep, DropDimensions, Inline, Guard, Erase };

  Action action = Keep;
  llvm::SmallVector<Trips> trips;
  /// Why a loop remains, and what would help. Empty if none does.
  llvm::StringRef obstacle;
};

/// Plans for an `scf.forall`, `scf.for` or `affine.for`, and changes nothing.
PromotionPlan planPromotion(mlir::Operation *loop, PromotionOptions options);

/// Carries out a plan. The ops of the body are moved, never cloned.
void promoteLoop(mlir::RewriterBase &rewriter, mlir::Operation *loop,
                 const PromotionPlan &plan);

void populatePromoteForallPatterns(mlir::RewritePatternSet &patterns,
                                   PromotionOptions options = {});
/// For `scf.for` and `affine.for`.
void populatePromoteForPatterns(mlir::RewritePatternSet &patterns,
                                PromotionOptions options = {});

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_PROMOTELOOP_H
