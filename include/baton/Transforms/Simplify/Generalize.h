// Rewrites other ops as linalg.generic.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_GENERALIZE_H
#define BATON_TRANSFORMS_SIMPLIFY_GENERALIZE_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace baton {

/// Replaces `op` by a generic with its body, location and discardable
/// attributes.
mlir::linalg::GenericOp generalize(mlir::RewriterBase &rewriter,
                                   mlir::linalg::LinalgOp op);

/// Generalizes each `linalg.map`.
void populateGeneralizeMapPatterns(mlir::RewritePatternSet &patterns);

/// Generalizes `tensor.generate`, and every structured op except a fill.
void populateGeneralizePatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_GENERALIZE_H
