// Turns a crash into a diagnostic and exit status 1.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_CRASHGUARD_H
#define BATON_SCHEDULE_CRASHGUARD_H

#include "mlir/IR/Location.h"

#include <functional>
#include <signal.h>

namespace baton {

/// While it is the innermost of its kind, a segmentation fault, abort, stack
/// overflow or fatal LLVM error calls `report` and ends the process with status
/// 1. A child process does not inherit it.
class CrashGuard {
public:
  /// Runs in a signal handler, with the heap in any state: it must not
  /// allocate.
  using Report =
      std::function<void(llvm::raw_ostream &stream, llvm::StringRef cause)>;

  explicit CrashGuard(Report report);
  /// Reports "MLIR crashed while <activity>".
  CrashGuard(mlir::Location location, const char *activity);
  ~CrashGuard();

  CrashGuard(const CrashGuard &) = delete;
  CrashGuard &operator=(const CrashGuard &) = delete;

  /// Also ends the process, with the cause `timedOut`, once this many seconds
  /// have passed. 0 is no limit.
  void limitTime(double seconds);
  static constexpr llvm::StringLiteral timedOut = "it ran out of time";

  /// What any guard prints on standard output before it ends the process.
  static void setFinalOutput(std::string text);

private:
  static void handleSignal(int signal);
  static void handleFatalError(void *, const char *reason, bool);
  static void finish(llvm::StringRef cause);

  static constexpr int signals[] = {SIGSEGV, SIGBUS,  SIGABRT, SIGFPE,
                                    SIGILL,  SIGTRAP, SIGXCPU};

  Report report;
  CrashGuard *outer;
  pid_t process;
  std::optional<timer_t> timer;
  struct sigaction previous[std::size(signals)];
};

/// Prints `file:line:column`, without allocating.
void printPosition(llvm::raw_ostream &stream, mlir::Location location);

} // namespace baton

#endif // BATON_SCHEDULE_CRASHGUARD_H
