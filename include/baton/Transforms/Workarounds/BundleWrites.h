// Hides chains of writes from bufferization, whose time is cubic in them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_BUNDLEWRITES_H
#define BATON_TRANSFORMS_WORKAROUNDS_BUNDLEWRITES_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Leaves only the last of each chain of writes into one tensor, and makes the
/// operands of the others its cargo. Which buffer a chain may use does not
/// depend on its length, so bufferization decides as it would have.
void bundleWrites(mlir::RewriterBase &rewriter, mlir::Operation *scope);

/// Writes the cargo to the buffer that its carrier was given.
void unbundleWrites(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_BUNDLEWRITES_H
