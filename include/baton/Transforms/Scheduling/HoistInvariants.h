// Moves what does not change out of loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SCHEDULING_HOISTINVARIANTS_H
#define BATON_TRANSFORMS_SCHEDULING_HOISTINVARIANTS_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Hoists pure ops out of each `scf.for` in `scope`, innermost first. A read of
/// a tensor leaves only a loop that is sure to run.
void hoistInvariants(mlir::RewriterBase &rewriter, mlir::Operation *scope);

} // namespace baton

#endif // BATON_TRANSFORMS_SCHEDULING_HOISTINVARIANTS_H
