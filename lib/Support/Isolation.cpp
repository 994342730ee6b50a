// Runs work that may crash or hang in a child process.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Support/Isolation.h"
#include "baton/Support/Errors.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cmath>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace baton;

char ChildDied::ID; // NOLINT(readability-identifier-naming): LLVM's name.

/// The child's exit status, which says how to interpret the bytes that it sent.
/// The values are ones that a stray call of exit() is unlikely to give.
enum Reply { Success = 100, Failure, Crash, Stop };

static int replyPipe = -1;
static volatile std::sig_atomic_t cancelled = 0;

[[noreturn]] static void reply(Reply kind, StringRef bytes) {
  while (!bytes.empty()) {
    ssize_t written = sys::RetryAfterSignal(-1, ::write, replyPipe,
                                            bytes.data(), bytes.size());
    if (written < 0)
      _exit(EXIT_FAILURE);
    bytes = bytes.drop_front(written);
  }
  _exit(kind);
}

void baton::abortIsolated(StringRef predicate, ChildDied::Cause cause) {
  reply(cause == ChildDied::Stopped ? Stop : Crash, predicate);
}

void baton::setIntervalTimer(int timer, Seconds limit) {
  int64_t ticks = std::chrono::ceil<std::chrono::microseconds>(limit).count();
  itimerval span = {{}, {ticks / std::micro::den, ticks % std::micro::den}};
  setitimer(timer, &span, nullptr);
}

void baton::restartTimeLimit(Seconds timeLimit) {
  setIntervalTimer(ITIMER_REAL, timeLimit);
}

[[noreturn]] static void beChild(pid_t parent, Seconds timeLimit,
                                 function_ref<Expected<std::string>()> work) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent)
    _exit(EXIT_FAILURE);
  // The parent's handlers would print its stack or remove its files.
  for (int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGALRM,
                     SIGINT, SIGTERM})
    std::signal(number, SIG_DFL);
  rlimit noCore = {0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  setvbuf(stdout, nullptr, _IONBF, 0);
  remove_fatal_error_handler();
  install_fatal_error_handler([](void *, const char *reason, bool) {
    reply(Crash, std::string("gave up: ") + reason);
  });
  restartTimeLimit(timeLimit);

  Expected<std::string> result = work();
  if (!result)
    reply(Failure, toString(result.takeError()));
  reply(Success, *result);
}

void baton::cancelIsolated() { cancelled = 1; }

bool baton::isCancelled() { return cancelled; }

void baton::limitMemory(uint64_t bytes) {
  // The sixth field counts data and stack pages, which the limit applies to.
  auto usage = MemoryBuffer::getFileAsStream("/proc/self/statm");
  SmallVector<StringRef> figures;
  uint64_t pages = 0;
  rlimit limit = {};
  if (usage)
    (*usage)->getBuffer().split(figures, ' ');
  if (figures.size() < 6 || !to_integer(figures[5], pages) ||
      getrlimit(RLIMIT_DATA, &limit) != 0)
    return;
  limit.rlim_cur =
      std::min<uint64_t>(limit.rlim_cur, pages * getpagesize() + bytes);
  setrlimit(RLIMIT_DATA, &limit);
}

Expected<std::string>
baton::runIsolated(StringRef subject, Seconds timeLimit,
                   function_ref<Expected<std::string>()> work) {
  Expected<std::unique_ptr<Child>> child =
      Child::start(subject, timeLimit, work);
  if (!child)
    return child.takeError();
  return (*child)->finish();
}

Expected<std::unique_ptr<Child>>
Child::start(StringRef subject, Seconds timeLimit,
             function_ref<Expected<std::string>()> work) {
  auto cannotStart = [] {
    return make_error<MachineError>("cannot start a process: " +
                                    sys::StrError());
  };
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0)
    return cannotStart();
  std::unique_ptr<Child> child(new Child(subject, timeLimit, ends[0]));
  pid_t parent = getpid();
  child->process = fork();
  if (child->process == 0) {
    close(ends[0]);
    replyPipe = ends[1];
    beChild(parent, timeLimit, work);
  }
  scope_exit closeWritingEnd([&] { close(ends[1]); });
  if (child->process < 0)
    return cannotStart();
  return child;
}

Child::~Child() {
  close(pipe);
  if (process > 0) {
    kill(process, SIGKILL);
    reap();
  }
}

int Child::reap() {
  int status = 0;
  sys::RetryAfterSignal(-1, ::waitpid, std::exchange(process, -1), &status, 0);
  return status;
}

Expected<std::string> Child::finish() {
  // Poll with a timeout, because a cancelling signal may arrive just before the
  // wait.
  constexpr int waitMilliseconds = 250;
  SmallString<0> bytes;
  for (pollfd reply = {pipe, POLLIN, 0};
       !cancelled && poll(&reply, 1, waitMilliseconds) <= 0;)
    continue;
  if (cancelled)
    return createStringError("interrupted");
  if (Error error = sys::fs::readNativeFileToEOF(pipe, bytes))
    return error;
  int status = reap();

  auto died = [&](const Twine &predicate,
                  ChildDied::Cause cause = ChildDied::Crashed) {
    return make_error<ChildDied>(subject + " " + predicate, cause);
  };
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
    return died(formatv("did not finish in {0} s", timeLimit.count()),
                ChildDied::TimedOut);
  if (WIFSIGNALED(status))
    return died(Twine("crashed: ") + strsignal(WTERMSIG(status)));
  switch (WEXITSTATUS(status)) {
  case Success:
    return bytes.str().str();
  case Failure:
    return createStringError(bytes);
  case Crash:
    return died(bytes);
  case Stop:
    return died(bytes, ChildDied::Stopped);
  default:
    return died("exited with status " + Twine(WEXITSTATUS(status)));
  }
}
