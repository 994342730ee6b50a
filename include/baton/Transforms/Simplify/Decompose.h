// Decomposes the ops that schedules and the lowering cannot handle directly.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_DECOMPOSE_H
#define BATON_TRANSFORMS_SIMPLIFY_DECOMPOSE_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Whether a padding amount may be negative, which crops the source.
bool mayCrop(mlir::tensor::PadOp pad);

/// Turns each pad into the writes of its border and of its source.
void populateDecomposePadPatterns(mlir::RewritePatternSet &patterns);

/// Turns `linalg.pack` and `linalg.unpack` with constant tiles into pads,
/// reshapes, transposes and slices.
void populateDecomposePackPatterns(mlir::RewritePatternSet &patterns);

/// Expands the scalar and vector arithmetic that upstream lowers or simplifies
/// wrongly, or cannot lower.
void populateExpandArithmeticPatterns(mlir::RewritePatternSet &patterns);

/// Expands the vector reductions, contractions, gathers and masks that upstream
/// lowers wrongly.
void populateExpandVectorPatterns(mlir::RewritePatternSet &patterns);

/// Expands the buffer views and vector accesses that upstream lowers wrongly.
void populateExpandAccessPatterns(mlir::RewritePatternSet &patterns);

/// Rewrites those views among `op`'s operands on which upstream's folds would
/// crash when computing an extent.
void clarifyViews(mlir::RewriterBase &rewriter, mlir::Operation *op);

/// Expands the loops and switches that upstream lowers wrongly.
void populateExpandControlFlowPatterns(mlir::RewritePatternSet &patterns);

/// Turns each dynamic `memref.expand_shape` into explicit sizes and strides.
void populateLowerExpansionsPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_DECOMPOSE_H
