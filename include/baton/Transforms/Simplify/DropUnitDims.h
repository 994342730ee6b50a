// Removes unit dimensions from the vectors that control flow carries.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_DROPUNITDIMS_H
#define BATON_TRANSFORMS_SIMPLIFY_DROPUNITDIMS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Removes fixed unit dimensions from the vectors that the `scopes`, and the
/// ops inside them, forward or compute on elementwise. Scopes may repeat and
/// nest. Returns whether anything changed.
bool dropLoopUnitDims(mlir::RewriterBase &rewriter,
                      llvm::ArrayRef<mlir::Operation *> scopes);

/// The pattern rewrites the whole block of the op that it matches.
void populateDropLoopUnitDimsPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_DROPUNITDIMS_H
