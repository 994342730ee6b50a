// Protects the elements of an init that a structured op does not write.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An op that writes only a diagonal or a column must preserve the rest of its
// init. Upstream wrongly treats an init as dead if the body does not read it.

#ifndef BATON_TRANSFORMS_WORKAROUNDS_KEPTELEMENTS_H
#define BATON_TRANSFORMS_WORKAROUNDS_KEPTELEMENTS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Guards the patterns for `linalg.generic`, so that they skip an op which
/// preserves elements of an init that it does not read.
void spareKeptElements(mlir::RewritePatternSet &patterns);

/// Adds a dummy read of the init to the body of each op that preserves unread
/// elements. Also keeps a vector write to part of a tensor from looking like a
/// write to all of it. The next canonicalization undoes both. A returned tensor
/// is copied if it may be a constant, or may share its buffer with another.
void readKeptElements(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_KEPTELEMENTS_H
