// Views, copies and placement of buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_LOWERING_BUFFERS_H
#define BATON_TRANSFORMS_LOWERING_BUFFERS_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

/// The dense row-major memref with the shape and elements of `type`.
mlir::MemRefType getDenseType(mlir::Type type);

/// Whether a dense row-major buffer can be cast to `type`.
bool canBeDense(mlir::MemRefType type);

/// Views the memory of `base` as the dense `type`.
mlir::Value createDenseView(mlir::OpBuilder &builder, mlir::Location loc,
                            mlir::Value base, mlir::MemRefType type,
                            mlir::ValueRange dynamicSizes);

/// Whether any op may write to the memref `buffer`, including through an alias
/// or in a callee. Errs towards true.
bool mayBeWritten(mlir::Value buffer);

/// Splits each `memref.copy` into contiguous runs, so that none needs MLIR's
/// runtime library.
void populateLowerCopiesPatterns(mlir::RewritePatternSet &patterns);

/// Clones each op in `scope` that creates an empty or read-only tensor, until
/// no clone has more than a few uses.
void splitEmpties(mlir::RewriterBase &rewriter, mlir::Operation *scope);

/// The most stack memory, in bytes, for one buffer and for all the buffers of
/// one function or thread.
struct StackLimits {
  uint64_t buffer, frame;
};

/// Hoists temporaries out of sequential loops, puts the small ones on the stack
/// and the others on the heap, and frees those.
mlir::LogicalResult placeBuffers(mlir::RewriterBase &rewriter,
                                 mlir::Operation *scope, StackLimits limits);

/// A new, dense buffer with the contents of `buffer`.
mlir::Value createCopy(mlir::OpBuilder &builder, mlir::Location loc,
                       mlir::Value buffer);

/// Inserts a copy wherever an op in `scope` would write to the buffer behind a
/// tensor, which may belong to an argument or a constant.
void protectTensors(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_LOWERING_BUFFERS_H
