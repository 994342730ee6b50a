// Rewrites linalg.map as linalg.generic.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_GENERALIZEMAP_H
#define BATON_TRANSFORMS_GENERALIZEMAP_H

#include "mlir/IR/PatternMatch.h"

namespace mlir::linalg {
class GenericOp;
class MapOp;
} // namespace mlir::linalg

namespace baton {

/// Replaces `map` by a generic, which takes over its body and its discardable
/// attributes.
mlir::linalg::GenericOp generalizeMap(mlir::RewriterBase &rewriter,
                                      mlir::linalg::MapOp map);

void populateGeneralizeMapPatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_TRANSFORMS_GENERALIZEMAP_H
