// Finds the first step of a script that changes the result or breaks down.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_BLAME_H
#define BATON_DEBUG_BLAME_H

#include "baton/Driver/Data.h"
#include "llvm/ADT/FunctionExtras.h"

namespace baton {

struct Fault {
  /// At the script op, with the calls and loops that led there.
  mlir::Diagnostic error;
  uint64_t step = 0;
  /// What the step did to the payload.
  std::string diff;
  /// The payload before the step, with a script of that step alone. Null if a
  /// script could not find the step's operands.
  mlir::OwningOpRef<mlir::ModuleOp> reproducer;
  /// The changes just before the step that could not be compiled, and so may
  /// hold the fault instead.
  size_t uncompiledBefore = 0;
};

struct Blame {
  /// Whether the script is right, and the final lowering is not.
  bool isInLowering = false;
  /// Nothing if all is well, or if no one step is at fault.
  std::optional<Fault> fault;
  /// If all is not well and this is set, it has MLIR emit its own diagnostics
  /// of what is wrong. It repeats the fault, so it may crash.
  llvm::unique_function<void()> repeat;
  /// What is wrong, if neither of those tells.
  std::string problem;
  /// How often the script changed the payload, and how many kernels were run.
  size_t changes = 0, executions = 0;

  bool isClean() const { return !fault && !repeat && problem.empty(); }
};

/// Bisects the payloads between the steps, by running each.
llvm::Expected<Blame> blame(Job &job, const DataOptions &data);

} // namespace baton

#endif // BATON_DEBUG_BLAME_H
