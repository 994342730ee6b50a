// Turns a crash into a diagnostic and exit status 1.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/CrashGuard.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Location.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

#include <cerrno>
#include <cmath>
#include <unistd.h>

using namespace mlir;
using namespace baton;

static CrashGuard *innermost;
static const pid_t firstProcess = getpid();

/// Where handlers run, since the stack itself may be what ran out.
alignas(16) static char spareStack[1 << 18];

static constexpr StringLiteral outOfMemory = "it ran out of memory";

static std::string finalOutput;

static StringRef describe(int signal) {
  if (signal == SIGXCPU)
    return CrashGuard::timedOut;
  // MLIR uses what malloc returns without looking at it.
  if (errno == ENOMEM)
    return outOfMemory;
  switch (signal) {
  case SIGSEGV:
  case SIGBUS:
    return "a bad memory access or a stack overflow";
  case SIGABRT:
    return "an abort";
  case SIGFPE:
    return "a division by zero";
  default:
    return "an illegal instruction";
  }
}

void baton::printPosition(raw_ostream &stream, Location location) {
  if (auto name = dyn_cast<NameLoc>(location))
    return printPosition(stream, name.getChildLoc());
  if (auto call = dyn_cast<CallSiteLoc>(location))
    return printPosition(stream, call.getCallee());
  if (auto fused = dyn_cast<FusedLoc>(location);
      fused && !fused.getLocations().empty())
    return printPosition(stream, fused.getLocations().front());
  if (auto file = dyn_cast<FileLineColRange>(location))
    stream << file.getFilename().getValue() << ':' << file.getStartLine() << ':'
           << file.getStartColumn();
  else
    stream << "<unknown>";
}

/// Returns only if no guard belongs to this process.
void CrashGuard::finish(StringRef cause) {
  if (!innermost || innermost->process != getpid())
    return;
  // If reporting crashes in its turn, the status is still right.
  static bool reporting;
  if (!std::exchange(reporting, true)) {
    innermost->report(llvm::errs(), cause);
    // Removes half-written files, which in a child would be its parent's.
    if (getpid() == firstProcess) {
      llvm::sys::RunInterruptHandlers();
      std::ignore =
          write(STDOUT_FILENO, finalOutput.data(), finalOutput.size());
    }
  }
  _exit(1);
}

void CrashGuard::handleSignal(int signal) {
  finish(describe(signal));
  ::signal(signal, SIG_DFL);
  raise(signal);
}

void CrashGuard::handleFatalError(void *, const char *reason, bool) {
  finish(reason);
  llvm::errs() << "LLVM ERROR: " << reason << "\n";
}

CrashGuard::CrashGuard(Report report)
    : report(std::move(report)), outer(std::exchange(innermost, this)),
      process(getpid()) {
  stack_t stack{.ss_sp = spareStack, .ss_size = sizeof(spareStack)};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_handler = handleSignal;
  action.sa_flags = SA_ONSTACK | SA_NODEFER;
  for (auto [signal, old] : llvm::zip_equal(signals, previous))
    sigaction(signal, &action, &old);
  if (outer)
    return;
  llvm::install_fatal_error_handler(handleFatalError);
  llvm::install_bad_alloc_error_handler([](void *, const char *, bool) {
    finish(outOfMemory);
    abort();
  });
  llvm::install_out_of_memory_new_handler();
}

CrashGuard::CrashGuard(Location location, const char *activity)
    : CrashGuard([=](raw_ostream &stream, StringRef cause) {
        printPosition(stream, location);
        stream << ": error: MLIR crashed while " << activity << ": " << cause
               << "\n";
      }) {}

void CrashGuard::limitTime(double seconds) {
  // The process's own interval timer belongs to whoever isolates it.
  sigevent event{.sigev_signo = SIGXCPU, .sigev_notify = SIGEV_SIGNAL};
  if (timer_t made;
      seconds > 0 && !timer_create(CLOCK_MONOTONIC, &event, &made)) {
    timer = made;
    double whole = 0, fraction = std::modf(seconds, &whole);
    itimerspec limit{
        .it_value = {static_cast<time_t>(whole),
                     std::max(1L, static_cast<long>(fraction * 1e9))}};
    timer_settime(made, 0, &limit, nullptr);
  }
}

void CrashGuard::setFinalOutput(std::string text) {
  finalOutput = std::move(text);
}

CrashGuard::~CrashGuard() {
  if (timer)
    timer_delete(*timer);
  for (auto [signal, old] : llvm::zip_equal(signals, previous))
    sigaction(signal, &old, nullptr);
  innermost = outer;
  if (outer)
    return;
  llvm::remove_fatal_error_handler();
  llvm::remove_bad_alloc_error_handler();
}
