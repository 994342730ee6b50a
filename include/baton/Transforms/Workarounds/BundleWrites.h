// Hides chains of writes from bufferization, whose time is cubic in them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_BUNDLEWRITES_H
#define BATON_TRANSFORMS_WORKAROUNDS_BUNDLEWRITES_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Erases all but the last of each chain of writes into one tensor, and
/// attaches the operands of the erased writes to that one. The length of a
/// chain does not affect which buffer it may use, so bufferization makes the
/// same decisions.
void bundleWrites(mlir::RewriterBase &rewriter, mlir::Operation *scope);

/// Recreates the hidden writes, on the buffer that the last write was given.
void unbundleWrites(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_BUNDLEWRITES_H
