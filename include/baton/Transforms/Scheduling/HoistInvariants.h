// Hoists loop-invariant code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SCHEDULING_HOISTINVARIANTS_H
#define BATON_TRANSFORMS_SCHEDULING_HOISTINVARIANTS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Hoists pure ops out of each `scf.for` in `scope`, innermost first. An op
/// that may fault, such as a tensor read, is hoisted only from a loop that
/// provably runs.
void hoistInvariants(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_SCHEDULING_HOISTINVARIANTS_H
