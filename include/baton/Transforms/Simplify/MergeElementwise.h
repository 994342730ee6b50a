// Merges elementwise ops into the bodies of their users.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_MERGEELEMENTWISE_H
#define BATON_TRANSFORMS_SIMPLIFY_MERGEELEMENTWISE_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Merges an elementwise op into its user unless an element would then be
/// computed twice, and merges a copy, broadcast, transpose or fill into every
/// user. A merge never makes a vectorizable op unvectorizable.
void populateElementwiseFusionPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_MERGEELEMENTWISE_H
