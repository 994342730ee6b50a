// Turns a crash into a diagnostic and exit status 1.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_CRASHGUARD_H
#define BATON_TOOLS_BATON_CRASHGUARD_H

#include "baton/Support/Clock.h"
#include <csignal>
#include <optional>
#include <string>

namespace baton {

/// While this lives, a segmentation fault, abort, stack overflow or fatal LLVM
/// error reports the innermost `Activity` and ends the process with status 1.
/// So does the end of `timeLimit`. A child process does not inherit it.
class CrashGuard {
public:
  explicit CrashGuard(Seconds timeLimit = noTimeLimit);
  ~CrashGuard();
  CrashGuard(const CrashGuard &) = delete;
  CrashGuard &operator=(const CrashGuard &) = delete;

  /// What any guard prints on standard output before it ends the process.
  static void setFinalOutput(std::string text);

private:
  static constexpr int signals[] = {SIGSEGV, SIGBUS,  SIGABRT, SIGFPE,
                                    SIGILL,  SIGTRAP, SIGXCPU};

  pid_t outerProcess;
  std::optional<timer_t> timer;
  struct sigaction previous[std::size(signals)];
};

} // namespace baton

#endif // BATON_TOOLS_BATON_CRASHGUARD_H
