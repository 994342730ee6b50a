// Merges the loops of a structured op that walk memory as one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_MERGELOOPS_H
#define BATON_TRANSFORMS_MERGELOOPS_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

namespace baton {

/// Merges each run of parallel loops that every operand either ignores or uses
/// as adjacent dimensions. Returns the op on reshaped operands that replaces
/// `op`, which is erased, or `op` itself if there is nothing to merge.
mlir::linalg::LinalgOp mergeLoops(mlir::RewriterBase &rewriter,
                                  mlir::linalg::LinalgOp op);

} // namespace baton

#endif // BATON_TRANSFORMS_MERGELOOPS_H
