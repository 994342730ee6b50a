// Takes apart the ops that neither schedules nor the lowering take whole.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_DECOMPOSE_H
#define BATON_TRANSFORMS_SIMPLIFY_DECOMPOSE_H

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Whether an amount may be negative, which removes elements.
bool mayCrop(mlir::tensor::PadOp pad);

/// Turns each pad into the writes of its border and of its source.
void populateDecomposePadPatterns(mlir::RewritePatternSet &patterns);

/// Turns `linalg.pack` and `linalg.unpack` with constant tiles into pads,
/// reshapes, transposes and slices.
void populateDecomposePackPatterns(mlir::RewritePatternSet &patterns);

/// Spells out the scalar and vector arithmetic that upstream lowers or
/// simplifies wrongly, or not at all.
void populateExpandArithmeticPatterns(mlir::RewritePatternSet &patterns);

/// The same for reductions, contractions, gathers and masks on vectors.
void populateExpandVectorPatterns(mlir::RewritePatternSet &patterns);

/// The same for views of buffers, and for the vector accesses to them.
void populateExpandAccessPatterns(mlir::RewritePatternSet &patterns);

/// Spells out the views among `op`'s operands on which upstream's folds would
/// crash when asked for an extent.
void clarifyViews(mlir::RewriterBase &rewriter, mlir::Operation *op);

/// Spells out the loops and switches that upstream lowers wrongly.
void populateExpandControlFlowPatterns(mlir::RewritePatternSet &patterns);

/// Turns each dynamic `memref.expand_shape` into explicit sizes and strides.
void populateLowerExpansionsPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_DECOMPOSE_H
