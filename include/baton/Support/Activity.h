// What this thread is doing, for a program that reports its own crashes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_ACTIVITY_H
#define BATON_SUPPORT_ACTIVITY_H

#include "mlir/IR/Location.h"
#include <functional>

namespace baton {

/// Describes the work in progress, for this object's lifetime. The libraries
/// install no signal handler. A program that does can ask the innermost
/// activity to report a crash.
class Activity {
public:
  /// Runs in a signal handler, where the heap may be corrupt, so it must not
  /// allocate. An example of `ending` is "crashed: an abort".
  using Report =
      std::function<void(llvm::raw_ostream &stream, llvm::StringRef ending)>;

  explicit Activity(Report report);
  /// Reports "while <doing>, MLIR <ending>".
  Activity(mlir::Location location, const char *doing);
  ~Activity();
  Activity(const Activity &) = delete;
  Activity &operator=(const Activity &) = delete;

  /// Returns false if there is no activity.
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
