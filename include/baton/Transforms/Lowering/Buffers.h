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

/// False only if no op stores to the memref `buffer`, through any alias or
/// callee.
bool mayBeWritten(mlir::Value buffer);

/// Splits each `memref.copy` into contiguous runs, so that none needs MLIR's
/// runtime library.
void populateLowerCopiesPatterns(mlir::RewritePatternSet &patterns);

/// Copies each op in `scope` that makes an empty or a read-only tensor, until
/// none has more than a few uses.
void splitEmpties(mlir::RewriterBase &rewriter, mlir::Operation *scope);

/// In bytes: for one buffer, and for all those of one function or thread.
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

/// Gives a copy to each op in `scope` that would write to a tensor's own
/// buffer, which may be an argument's or a constant's.
void protectTensors(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_LOWERING_BUFFERS_H
