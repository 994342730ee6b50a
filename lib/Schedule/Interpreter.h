// Runs upstream's interpreter, and sees each step that it takes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_INTERPRETER_H
#define BATON_LIB_SCHEDULE_INTERPRETER_H

#include "baton/Schedule/Step.h"

namespace baton {

/// Applies the sequence `main` to `payload`. An error, a crash or the end of
/// `timeLimit` is reported at the script op that was running, with the steps
/// that led to it.
mlir::LogicalResult
interpret(mlir::transform::TransformOpInterface main, mlir::Operation *payload,
          llvm::ArrayRef<StepObserver *> observers, double timeLimit,
          llvm::function_ref<void(mlir::transform::TransformState &)> prepare);

} // namespace baton

#endif // BATON_LIB_SCHEDULE_INTERPRETER_H
