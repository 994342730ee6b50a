// Keeps affine maps from the simplifier where it would change their values.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMS_WORKAROUNDS_AFFINEFAULTS_H
#define BATON_LIB_TRANSFORMS_WORKAROUNDS_AFFINEFAULTS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Whether upstream simplifies the maps of `op` correctly, after composing them
/// with the maps of its producers.
bool hasPlainAffineMaps(mlir::Operation *op);

/// Lowers the affine ops that fail `hasPlainAffineMaps` to `arith`, `scf` and
/// `memref`.
void populateExpandAffinePatterns(mlir::RewritePatternSet &patterns);

} // namespace baton

#endif // BATON_LIB_TRANSFORMS_WORKAROUNDS_AFFINEFAULTS_H
