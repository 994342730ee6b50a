// Hides where operands come from, so that upstream's passes cannot fold them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_HIDDENOPERANDS_H
#define BATON_TRANSFORMS_WORKAROUNDS_HIDDENOPERANDS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Passes each scalar or vector operand of `op` through an identity of its own,
/// which no fold or pattern sees through.
void hideOperands(mlir::RewriterBase &rewriter, mlir::Operation *op);

/// Removes those identities from `scope`, and with them the casts that
/// conversions have left, where they cancel out.
void revealOperands(mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_HIDDENOPERANDS_H
