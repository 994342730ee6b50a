// Turns a crash into a diagnostic and exit status 1.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "CrashGuard.h"
#include "baton/Support/Activity.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <cerrno>
#include <unistd.h>

using namespace llvm;
using namespace baton;

static const pid_t firstProcess = getpid();
/// The process of the innermost guard, or 0.
static pid_t guardedProcess;
/// The stack for signal handlers, since the crash may be a stack overflow.
alignas(16) static char spareStack[1 << 18];
static constexpr StringLiteral outOfMemory = "crashed: it ran out of memory";
static std::string finalOutput;

static StringRef describe(int signal) {
  if (signal == SIGXCPU)
    return "was still running when the time was up; raise --timeout";
  // MLIR does not check malloc's result, so running out of memory is a
  // segfault.
  if (errno == ENOMEM)
    return outOfMemory;
  switch (signal) {
  case SIGSEGV:
  case SIGBUS:
    return "crashed: a bad memory access or a stack overflow";
  case SIGABRT:
    return "crashed: an abort";
  case SIGFPE:
    return "crashed: a division by zero";
  default:
    return "crashed: an illegal instruction";
  }
}

/// Returns only if no guard belongs to this process.
static void finish(StringRef ending) {
  if (guardedProcess != getpid())
    return;
  // If reporting crashes in its turn, the status is still right.
  static bool reporting;
  if (!std::exchange(reporting, true)) {
    if (!Activity::reportInnermost(errs(), ending))
      errs() << "baton: error: " << ending << "\n";
    // Remove half-written files. A child must not, because they are its
    // parent's.
    if (getpid() == firstProcess) {
      sys::RunInterruptHandlers();
      std::ignore =
          write(STDOUT_FILENO, finalOutput.data(), finalOutput.size());
    }
  }
  _exit(1);
}

static void handleSignal(int number) {
  finish(describe(number));
  signal(number, SIG_DFL);
  raise(number);
}

static void handleFatalError(void *, const char *reason, bool) {
  finish(SmallString<512>({"crashed: ", reason}));
  errs() << "LLVM ERROR: " << reason << "\n";
}

/// Uses a POSIX timer, because `runIsolated` uses the process's interval timer.
static std::optional<timer_t> startTimer(Seconds limit) {
  sigevent event{.sigev_signo = SIGXCPU, .sigev_notify = SIGEV_SIGNAL};
  timer_t timer;
  if (limit == noTimeLimit || timer_create(CLOCK_MONOTONIC, &event, &timer))
    return std::nullopt;
  int64_t ticks = std::chrono::ceil<std::chrono::nanoseconds>(limit).count();
  itimerspec span{.it_value = {ticks / std::nano::den, ticks % std::nano::den}};
  timer_settime(timer, 0, &span, nullptr);
  return timer;
}

CrashGuard::CrashGuard(Seconds timeLimit)
    : outerProcess(std::exchange(guardedProcess, getpid())) {
  stack_t stack{.ss_sp = spareStack, .ss_size = sizeof(spareStack)};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = handleSignal;
  action.sa_flags = SA_ONSTACK | SA_NODEFER;
  for (auto [signal, old] : zip_equal(signals, previous))
    sigaction(signal, &action, &old);
  timer = startTimer(timeLimit);
  if (outerProcess)
    return;
  install_fatal_error_handler(handleFatalError);
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    finish(outOfMemory);
    abort();
  });
  install_out_of_memory_new_handler();
}

CrashGuard::~CrashGuard() {
  if (timer)
    timer_delete(*timer);
  for (auto [signal, old] : zip_equal(signals, previous))
    sigaction(signal, &old, nullptr);
  guardedProcess = outerProcess;
  if (outerProcess)
    return;
  remove_fatal_error_handler();
  remove_bad_alloc_error_handler();
}

void CrashGuard::setFinalOutput(std::string text) {
  finalOutput = std::move(text);
}
