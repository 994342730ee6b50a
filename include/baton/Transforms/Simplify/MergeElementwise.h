// Merges elementwise ops into the bodies of their users.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_MERGEELEMENTWISE_H
#define BATON_TRANSFORMS_SIMPLIFY_MERGEELEMENTWISE_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Merges an elementwise op into its user where no element is then computed
/// twice, and a copy, broadcast, transpose or fill into any user. What could be
/// vectorized before still can be.
void populateElementwiseFusionPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_MERGEELEMENTWISE_H
