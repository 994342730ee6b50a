// Finds what is wrong with a script without a payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_CHECK_CHECK_H
#define BATON_LIB_SCHEDULE_CHECK_CHECK_H

#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// Verifies a linked script, and reports non-transform ops, unknown attributes,
/// recursion, duplicate knobs and uses of consumed handles.
mlir::LogicalResult checkScript(mlir::ModuleOp script);

/// Reports each use, in a verified sequence, of a handle that is dead on every
/// path to it.
mlir::LogicalResult checkUsesAfterConsumption(mlir::Operation *sequence);

/// Warns about each use of a handle that an earlier op has emptied.
void warnOfEmptiedHandles(mlir::ModuleOp script);

} // namespace baton

#endif // BATON_LIB_SCHEDULE_CHECK_CHECK_H
