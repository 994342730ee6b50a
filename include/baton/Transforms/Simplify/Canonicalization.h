// Upstream's canonicalization patterns, without those that miscompile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_CANONICALIZATION_H
#define BATON_TRANSFORMS_SIMPLIFY_CANONICALIZATION_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Adds the canonicalization patterns of all loaded dialects, except for those
/// known to change results. The promotion patterns take their place.
void populateSoundCanonicalizationPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_CANONICALIZATION_H
