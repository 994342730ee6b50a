// Finds the first step of a script that changes the result, fails or crashes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_BLAME_H
#define BATON_DEBUG_BLAME_H

#include "baton/Driver/Data.h"
#include "llvm/ADT/FunctionExtras.h"

namespace baton {

struct Fault {
  /// Located at the script op, with notes for the calls and loops that led
  /// there.
  mlir::Diagnostic error;
  uint64_t step = 0;
  /// What the step did to the payload.
  std::string diff;
  /// The payload before the step, with a script of that step alone. Null if a
  /// script could not find the step's operands.
  mlir::OwningOpRef<mlir::ModuleOp> reproducer;
  /// How many payload states just before this step could not be compiled. The
  /// fault may be in one of those steps instead.
  size_t uncompiledBefore = 0;
};

struct Blame {
  /// Whether the fault is in the final lowering, and not in the user's script.
  bool isInLowering = false;
  /// Empty if nothing is wrong, or if no single step is at fault.
  std::optional<Fault> fault;
  /// If set, repeats the fault in this process, so that MLIR emits its own
  /// diagnostics for it. Calling it may crash.
  llvm::unique_function<void()> repeat;
  /// Describes a problem that neither `fault` nor `repeat` explains.
  std::string problem;
  /// How often the script changed the payload, and how many kernels were run.
  size_t changes = 0, executions = 0;

  bool isClean() const { return !fault && !repeat && problem.empty(); }
};

/// Bisects the script's steps, by compiling and checking the payload as it is
/// after each.
llvm::Expected<Blame> blame(Job &job, const DataOptions &data);

} // namespace baton

#endif // BATON_DEBUG_BLAME_H
