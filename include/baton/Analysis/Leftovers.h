// Finds what a finished schedule should not have left behind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_LEFTOVERS_H
#define BATON_ANALYSIS_LEFTOVERS_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace baton {

// Each function returns the first such op at or inside `scope`, or null.

/// An op that would be lowered to scalar loops: a linalg op, a `tensor.pad` or
/// a `tensor.generate`.
mlir::Operation *findUnvectorizedOp(mlir::Operation *scope);

/// An op that allocates, or that creates a tensor which bufferization would
/// allocate. Callees are searched too.
mlir::Operation *findAllocation(mlir::Operation *scope, bool allowStack);

/// An op that uses or defines a vector of more than `bits`. Sets `type` to that
/// vector's type. A scalable vector counts at its minimum size.
mlir::Operation *findLargerVector(mlir::Operation *scope, int64_t bits,
                                  mlir::VectorType &type);

} // namespace baton

#endif // BATON_ANALYSIS_LEFTOVERS_H
