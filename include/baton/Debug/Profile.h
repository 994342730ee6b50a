// Ranks script ops by the time that they take.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_PROFILE_H
#define BATON_DEBUG_PROFILE_H

#include "baton/Debug/ScriptClock.h"
#include "baton/Schedule/Step.h"

namespace baton {

class Profiler : public StepObserver {
public:
  mlir::LogicalResult before(const Step &step) override;
  mlir::LogicalResult
  after(const Step &step, mlir::DiagnosedSilenceableFailure &outcome) override;

  /// Prints a table, sorted by self time, with the slowest op first.
  void print(llvm::raw_ostream &stream) const;

private:
  struct Row {
    std::string title;
    uint64_t runs = 0, failures = 0;
    /// The time excluding and including nested steps.
    Seconds self{}, total{};
  };
  struct Open {
    Seconds start, inner{};
  };

  ScriptClock clock;
  std::vector<Open> open;
  llvm::MapVector<std::pair<mlir::Location, mlir::OperationName>, Row> rows;
};

} // namespace baton

#endif // BATON_DEBUG_PROFILE_H
