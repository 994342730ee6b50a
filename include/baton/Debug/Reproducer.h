// Builds a standalone reproducer for one step of a script.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_REPRODUCER_H
#define BATON_DEBUG_REPRODUCER_H

#include "baton/Schedule/Step.h"
#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// One file with the payload as it is now, and a script that applies the op of
/// `step`, which is about to run, to the same operands. Null if an operand
/// holds something that no script could find again.
mlir::OwningOpRef<mlir::ModuleOp> createReproducer(const Step &step);

} // namespace baton

#endif // BATON_DEBUG_REPRODUCER_H
