// Static facts about payload ops, as integers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_QUERIES_H
#define BATON_ANALYSIS_QUERIES_H

#include "baton/Expression/Value.h"
#include "mlir/IR/Operation.h"

namespace baton {

// Each function returns `std::nullopt` if the op has no such property, and uses
// `dynamicExtent` for a number that is not known statically.

/// The extent of each loop of a linalg or other tileable op.
std::optional<Integers> getLoopExtents(mlir::Operation *op);
/// Like `getLoopExtents`, but replaces a dynamic extent by a proven upper bound
/// where there is one.
std::optional<Integers> getMaxLoopExtents(mlir::Operation *op);
/// For each of those loops, 0 if it is parallel and 1 if it reduces.
std::optional<Integers> getIteratorKinds(mlir::Operation *op);
/// What a dynamic extent counts as where a script gives no guess of its own.
constexpr int64_t usualExtent = 512;

/// The trip count of each induction variable of a loop.
std::optional<Integers> getTripCounts(mlir::Operation *op);

/// How many elements a linalg op's access to `operand` moves in one step of
/// each loop, were the operand dense and row-major. A dynamic extent counts as
/// `guess`, and a step that is not constant as `irregularStride`.
std::optional<Integers> getAccessStrides(mlir::OpOperand &operand,
                                         int64_t guess = 1 << 12);
constexpr int64_t irregularStride = int64_t(1) << 40;

/// The width of a scalar, or of a shaped type's elements.
std::optional<int64_t> getElementBits(mlir::Type type);

/// Roughly how many scalar operations the tileable ops at or inside `op`
/// perform in one call of their function.
double estimateWork(mlir::Operation *op);

} // namespace baton

#endif // BATON_ANALYSIS_QUERIES_H
