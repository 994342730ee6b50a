// Keeps shared products from being contracted into FMAs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_VECTORIZE_ROUNDEDPRODUCTS_H
#define BATON_TRANSFORMS_VECTORIZE_ROUNDEDPRODUCTS_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

// A product that is contracted into an FMA is not rounded. That is harmless if
// it is one term of one element. But a shared value, such as a row's mean, must
// be rounded the same way for all of its users.

/// Marks each product in `op`'s body that is a result of `op`, or that several
/// elements add or subtract. Clones keep the mark.
void markSharedProducts(mlir::RewriterBase &rewriter,
                        mlir::linalg::LinalgOp op);

bool isSharedProduct(mlir::Operation *op);

/// Puts a fence after each shared product, which LLVM does not contract across.
void populateRoundSharedProductsPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_VECTORIZE_ROUNDEDPRODUCTS_H
