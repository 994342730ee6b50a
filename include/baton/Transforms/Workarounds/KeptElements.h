// Protects the elements of an init that a structured op does not write.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An op that writes a diagonal or a column passes the rest of its init on.
// Upstream takes any init that the body does not read for dead.

#ifndef BATON_TRANSFORMS_WORKAROUNDS_KEPTELEMENTS_H
#define BATON_TRANSFORMS_WORKAROUNDS_KEPTELEMENTS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Keeps the patterns for `linalg.generic` away from the ops that pass elements
/// on unread.
void spareKeptElements(mlir::RewritePatternSet &patterns);

/// Gives the bodies of those ops an idle read of the init, and keeps a vector
/// write of part of a tensor from looking like one of all. Both last until the
/// next cleanup. A returned tensor that may be a constant, or share its buffer
/// with another, is copied.
void readKeptElements(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_KEPTELEMENTS_H
