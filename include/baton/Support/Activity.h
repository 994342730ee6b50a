// What this thread is doing, for a program that reports its own crashes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_ACTIVITY_H
#define BATON_SUPPORT_ACTIVITY_H

#include "mlir/IR/Location.h"
#include <functional>

namespace baton {

/// Describes the work under way for as long as it lives. The libraries install
/// no signal handler; a program that does can ask the innermost for a report.
class Activity {
public:
  /// Runs in a signal handler, with the heap in any state: it must not
  /// allocate. `ending` is such as "crashed: an abort".
  using Report =
      std::function<void(llvm::raw_ostream &stream, llvm::StringRef ending)>;

  explicit Activity(Report report);
  /// Reports "while <doing>, MLIR <ending>".
  Activity(mlir::Location location, const char *doing);
  ~Activity();
  Activity(const Activity &) = delete;
  Activity &operator=(const Activity &) = delete;

  /// False if there is none.
  static bool reportInnermost(llvm::raw_ostream &stream,
                              llvm::StringRef ending);

private:
  Report report;
  const Activity *outer;
};

/// Prints `file:line:column`, without allocating.
void printPosition(llvm::raw_ostream &stream, mlir::Location location);

} // namespace baton

#endif // BATON_SUPPORT_ACTIVITY_H
