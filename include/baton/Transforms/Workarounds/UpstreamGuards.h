// Keeps upstream's patterns and folds away from the ops that they get wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_UPSTREAMGUARDS_H
#define BATON_TRANSFORMS_WORKAROUNDS_UPSTREAMGUARDS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Guards those of upstream's `patterns` that are known to be wrong for some
/// ops, and makes all of them keep users' attributes.
void makePatternsSound(mlir::RewritePatternSet &patterns);

/// Folds ops as the greedy driver would, but for those whose fold is wrong.
void populateSoundFoldPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_UPSTREAMGUARDS_H
