// Runs work that may crash or hang in a child process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_ISOLATION_H
#define BATON_SUPPORT_ISOLATION_H

#include "baton/Support/Clock.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace baton {

/// A child that was killed or ran out of time, as against one whose work
/// returned an error.
class ChildDied : public llvm::ErrorInfo<ChildDied, llvm::StringError> {
public:
  enum Cause { Crashed, TimedOut, Stopped };

  ChildDied(const llvm::Twine &message, Cause cause)
      : ErrorInfo(message, llvm::inconvertibleErrorCode()), cause(cause) {}

  const Cause cause;
  static char ID; // NOLINT(readability-identifier-naming): LLVM's name.
};

/// Returns what `work` does, from a forked child that never outlives this
/// process. Of its other effects, only writes to shared memory are seen here,
/// and its standard output goes to standard error. Errors call it `subject`.
/// The caller must have one thread.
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

/// From now on, a child is killed rather than waited for, which gives an
/// ordinary error. Safe in a signal handler.
void cancelIsolated();
bool isCancelled();

/// Gives the child of `runIsolated` this long from now, in place of its limit.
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
