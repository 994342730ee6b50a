// Runs work that may crash or hang in a child process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_ISOLATION_H
#define BATON_SUPPORT_ISOLATION_H

#include "baton/Support/Clock.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace baton {

/// The child was killed or timed out. An error that its work returned has
/// another type.
class ChildDied : public llvm::ErrorInfo<ChildDied, llvm::StringError> {
public:
  enum Cause { Crashed, TimedOut, Stopped };

  ChildDied(const llvm::Twine &message, Cause cause)
      : ErrorInfo(message, llvm::inconvertibleErrorCode()), cause(cause) {}

  const Cause cause;
  static char ID; // NOLINT(readability-identifier-naming): LLVM's name.
};

/// Runs `work` in a forked child, and returns its result. The child never
/// outlives this process. Only its writes to shared memory are visible here,
/// and its standard output goes to standard error. Error messages refer to it
/// as `subject`. The calling process must be single-threaded.
llvm::Expected<std::string>
runIsolated(llvm::StringRef subject, Seconds timeLimit,
            llvm::function_ref<llvm::Expected<std::string>()> work);

/// `runIsolated` in two halves, so that several children can work at once.
class Child {
public:
  static llvm::Expected<std::unique_ptr<Child>>
  start(llvm::StringRef subject, Seconds timeLimit,
        llvm::function_ref<llvm::Expected<std::string>()> work);
  /// Kills the child, if it was not waited for.
  ~Child();

  /// Waits for the child. Call it once.
  llvm::Expected<std::string> finish();

private:
  Child(llvm::StringRef subject, Seconds timeLimit, int pipe)
      : subject(subject), timeLimit(timeLimit), pipe(pipe) {}
  int reap();

  std::string subject;
  Seconds timeLimit;
  int pipe, process = -1;
};

/// Cancels current and future waits: the child is killed, and the wait returns
/// an ordinary error. Safe in a signal handler.
void cancelIsolated();
bool isCancelled();

/// In the child of `runIsolated`, replaces the time limit by one that starts
/// now.
void restartTimeLimit(Seconds timeLimit);

/// Lets this process, and each child of it, allocate only `bytes` more.
void limitMemory(uint64_t bytes);

/// Ends the child of `runIsolated` with a `ChildDied` error, whose message is
/// the child's subject and then `predicate`. Safe in a signal handler.
[[noreturn]] void abortIsolated(llvm::StringRef predicate,
                                ChildDied::Cause cause = ChildDied::Crashed);

/// Sets one of this process's interval timers, such as `ITIMER_REAL`.
void setIntervalTimer(int timer, Seconds limit);

} // namespace baton

#endif // BATON_SUPPORT_ISOLATION_H
