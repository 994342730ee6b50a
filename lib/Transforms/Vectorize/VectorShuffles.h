// Moves elements between the lanes of 1-d vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMS_VECTORIZE_VECTORSHUFFLES_H
#define BATON_LIB_TRANSFORMS_VECTORIZE_VECTORSHUFFLES_H

#include "mlir/IR/Builders.h"

namespace baton {

/// `count` elements of `vector`, `step` apart, from `first`.
mlir::Value takeLanes(mlir::ImplicitLocOpBuilder &builder, mlir::Value vector,
                      int64_t first, int64_t count, int64_t step = 1);

/// The columns of the matrix with these `rows`. Both its sides are powers of 2.
llvm::SmallVector<mlir::Value>
transposeVectors(mlir::ImplicitLocOpBuilder &builder,
                 llvm::ArrayRef<mlir::Value> rows);

/// Reduces each vector to a scalar. The vectors share their shuffles, so 16
/// vectors of 16 lanes take 15 calls of `combine` instead of 64.
llvm::SmallVector<mlir::Value>
reduceLanes(mlir::ImplicitLocOpBuilder &builder,
            llvm::ArrayRef<mlir::Value> vectors,
            llvm::function_ref<mlir::Value(mlir::Value, mlir::Value)> combine);

} // namespace baton

#endif // BATON_LIB_TRANSFORMS_VECTORIZE_VECTORSHUFFLES_H
