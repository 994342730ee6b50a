// Questions about a structured op's loops and operands.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_STRUCTURED_H
#define BATON_ANALYSIS_STRUCTURED_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"

#include <optional>

namespace baton {

/// How far `expr` moves with each step of `loop`: 0 if it does not use the
/// loop, and nothing unless it is linear in it.
std::optional<int64_t> getCoefficient(mlir::AffineExpr expr, unsigned loop);

/// The size of `shaped` along `dim`. Looks through ops that preserve the shape,
/// so that it never adds a use to a structured op's result.
mlir::OpFoldResult getDimSize(mlir::OpBuilder &builder, mlir::Location loc,
                              mlir::Value shaped, unsigned dim);
llvm::SmallVector<mlir::OpFoldResult>
getDimSizes(mlir::OpBuilder &builder, mlir::Location loc, mlir::Value shaped);

/// Adapts `offsets` for a slice of `shaped`. An offset into a dimension of size
/// 0 becomes an SSA value, because the verifier rejects any constant offset
/// there, even for an empty slice.
llvm::SmallVector<mlir::OpFoldResult>
getValidOffsets(mlir::OpBuilder &builder, mlir::Value shaped,
                llvm::ArrayRef<mlir::OpFoldResult> offsets);

/// A proven constant upper bound on `size`. Gives up after a fixed effort.
std::optional<int64_t> getUpperBound(mlir::OpFoldResult size);

/// Whether `value` is provably 0 or more. Gives up after a fixed effort.
bool isNonNegative(mlir::OpFoldResult value);

/// A constant that the size of `shaped` along `dim` provably never exceeds.
std::optional<int64_t> getDimBound(mlir::Value shaped, unsigned dim);

/// The number of iterations of one of `op`'s loops, and a bound on it.
mlir::OpFoldResult getLoopExtent(mlir::OpBuilder &builder,
                                 mlir::linalg::LinalgOp op, unsigned loop);
std::optional<int64_t> getLoopBound(mlir::linalg::LinalgOp op, unsigned loop);

bool isReductionLoop(mlir::linalg::LinalgOp op, unsigned loop);

/// Whether an extent is static in one operand of `op` and dynamic in another.
bool hasMixedExtents(mlir::linalg::LinalgOp op);

/// Whether `op` writes every element of `init` without reading any.
bool overwrites(mlir::linalg::LinalgOp op, mlir::OpOperand &init);

/// The op that defines `tensor`, if it gives every element the same value. Any
/// slice of such a tensor is cheap to recompute.
mlir::linalg::LinalgOp getDefiningFill(mlir::Value tensor);

/// Clones `op` at the insertion point, with other operands.
mlir::linalg::LinalgOp cloneWithOperands(mlir::OpBuilder &builder,
                                         mlir::linalg::LinalgOp op,
                                         mlir::ValueRange operands);

} // namespace baton

#endif // BATON_ANALYSIS_STRUCTURED_H
