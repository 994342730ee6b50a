// Keeps the products that others share from being contracted to FMA.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_VECTORIZE_ROUNDEDPRODUCTS_H
#define BATON_TRANSFORMS_VECTORIZE_ROUNDEDPRODUCTS_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

// A product that is contracted into a sum is never rounded. That is harmless
// while it is one term of one element. A row's mean, though, must be the same
// number for each element of the row, and for whatever else reads it.

/// Marks the products in `op`'s body that are its results, or that several
/// elements of a sum or a difference share. Copies of them keep the mark.
void markSharedProducts(mlir::RewriterBase &rewriter,
                        mlir::linalg::LinalgOp op);

bool isSharedProduct(mlir::Operation *op);

/// Follows each such product with a fence that LLVM does not contract across.
void populateRoundSharedProductsPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_VECTORIZE_ROUNDEDPRODUCTS_H
