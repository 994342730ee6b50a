// Runs upstream's interpreter, and observes each of its steps.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_APPLY_INTERPRETER_H
#define BATON_LIB_SCHEDULE_APPLY_INTERPRETER_H

#include "baton/Schedule/Step.h"
#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// Applies a copy of `script`'s main sequence to `payload`. An error is
/// reported at the script op that was running, with the steps that led to it.
mlir::LogicalResult
interpret(mlir::ModuleOp script, mlir::Operation *payload,
          llvm::ArrayRef<StepObserver *> observers,
          llvm::function_ref<void(mlir::transform::TransformState &)> prepare);

} // namespace baton

#endif // BATON_LIB_SCHEDULE_APPLY_INTERPRETER_H
