// Collapses the loops of a structured op, and drops those of extent 1.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SCHEDULING_MERGELOOPS_H
#define BATON_TRANSFORMS_SCHEDULING_MERGELOOPS_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace baton {

/// Merges each run of parallel loops that every operand either ignores or uses
/// as adjacent dimensions. Returns the op on reshaped operands that replaces
/// `op`, which is erased, or `op` itself if there is nothing to merge.
mlir::linalg::LinalgOp mergeLoops(mlir::RewriterBase &rewriter,
                                  mlir::linalg::LinalgOp op);

/// Drops the loops of extent 1 from generics, by reshaping their operands.
void populateDropUnitLoopsPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SCHEDULING_MERGELOOPS_H
