// Runs a script in a child process, to learn where it fails.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_REHEARSAL_H
#define BATON_DEBUG_REHEARSAL_H

#include "baton/Debug/Survey.h"
#include "baton/Execution/Array.h"
#include "baton/Support/Clock.h"

namespace baton {

/// Like `runIsolated`, but discards what the child prints.
llvm::Expected<std::string>
runQuietly(llvm::StringRef subject, Seconds timeLimit,
           llvm::function_ref<llvm::Expected<std::string>()> work);

struct Rehearsal {
  enum class Ending { Succeeded, Failed, Crashed, TimedOut };

  /// Runs `apply` under a `Surveyor` of `payload`, which may be null. Nothing
  /// changes in this process, and nothing is printed.
  static llvm::Expected<Rehearsal>
  run(mlir::Operation *payload, Seconds timeLimit,
      llvm::function_ref<mlir::LogicalResult(StepObserver &)> apply,
      std::optional<CheckedRange> range = {});

  const Survey &getSurvey() const {
    return *reinterpret_cast<const Survey *>(memory.get());
  }

  Ending ending;
  Mapping memory;
};

} // namespace baton

#endif // BATON_DEBUG_REHEARSAL_H
