// Measures candidates on workers that run under Slurm.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Slurm.h"
#include "baton/Tuning/JobKey.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace baton;

/// How often each job may be lost while no task gets done.
static constexpr unsigned maxLosses = 3;
/// How long after the deadline a worker's last trials are waited for.
static constexpr Seconds grace(2);
static constexpr int pollMilliseconds = 200;

SlurmPool::SlurmPool(WorkerJob job, SlurmOptions options,
                     TuningObserver &observer)
    : job(std::move(job)), options(std::move(options)), observer(observer) {}

SlurmPool::~SlurmPool() {
  for (Worker &worker : workers)
    shutdown(worker.socket, SHUT_WR);
}

/// An idle worker ends with its input. On SIGTERM, `srun` cancels its job.
SlurmPool::Worker::~Worker() {
  if (process > 0) {
    shutdown(socket, SHUT_WR);
    pollfd end = {socket, POLLIN, 0};
    if (width == 0 || task || poll(&end, 1, 2000) <= 0)
      kill(process, SIGTERM);
    sys::RetryAfterSignal(-1, ::waitpid, process, nullptr, 0);
  }
  close(socket);
}

Error SlurmPool::launch() {
  ErrorOr<std::string> srun = sys::findProgramByName("srun");
  if (!srun)
    return createStringError("--slurm needs 'srun' on the PATH");
  // A node to itself keeps other jobs from disturbing a worker's timings.
  std::vector<std::string> words = {*srun,
                                    "--quiet",
                                    "--nodes=1",
                                    "--ntasks=1",
                                    "--exclusive",
                                    "--cpu-bind=none",
                                    "--job-name=baton-tune"};
  append_range(words, options.arguments);
  if (!unlikeNodes.empty())
    words.push_back("--exclude=" + join(unlikeNodes, ","));
  append_values(words, options.program, "worker");
  std::vector<char *> argv;
  for (std::string &word : words)
    argv.push_back(word.data());
  argv.push_back(nullptr);

  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return errorCodeToError(errnoAsErrorCode());
  Worker &worker = workers.emplace_back();
  worker.socket = ends[0];
  worker.outbox = formatTask({.job = job, .wantsReply = true});
  pid_t parent = getpid();
  worker.process = fork();
  if (worker.process == 0) {
    std::signal(SIGTERM, SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    // Detach from the terminal, so that only the tuner receives Ctrl-C.
    setsid();
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    if (getppid() == parent)
      execv(argv[0], argv.data());
    _exit(EXIT_FAILURE);
  }
  std::error_code error = errnoAsErrorCode();
  close(ends[1]);
  return worker.process < 0 ? errorCodeToError(error) : Error::success();
}

size_t SlurmPool::getWidth() const {
  size_t width = 0;
  for (const Worker &worker : workers)
    width += worker.width;
  return std::max<size_t>(width, 1);
}

bool SlurmPool::admit(Worker &worker, const Reply &reply) {
  bool fits = key ? reply.key == *key
                  : isNative(reply.key) || reply.key.machine == job.key.machine;
  if (!fits || !reply.canRun) {
    observer.warn("leaving out the node '" + reply.node + "': it is a " +
                  reply.key.machine + ", and the trials are for a " +
                  (key ? key->machine : job.key.cpu));
    if (!reply.node.empty() && !is_contained(unlikeNodes, reply.node)) {
      unlikeNodes.push_back(reply.node);
      losses = 0;
    }
    return false;
  }
  key = reply.key;
  worker.width = std::max<int64_t>(reply.width, 1);
  return true;
}

void SlurmPool::assign(Worker &worker, const Batch &batch) {
  Task &task = worker.task.emplace(std::move(waiting.front()));
  waiting.pop_front();
  task.wantsReply = true;
  if (!task.isRace) {
    // Tasks wait with one candidate each, and are merged here, where the
    // worker's width is known.
    size_t share = divideCeil((waiting.size() + 1) * worker.width, getWidth());
    for (; task.candidates.size() < std::max(share, worker.width) &&
           !waiting.empty();
         waiting.pop_front())
      append_range(task.candidates, waiting.front().candidates);
    task.best = batch.best;
    task.bestScore = batch.bestScore;
    task.knownCodes = ArrayRef(batch.knownCodes)
                          .drop_front(std::exchange(worker.codesSent,
                                                    batch.knownCodes.size()));
    if (batch.deadline != noDeadline)
      task.time = std::max(batch.deadline - getNow(), Seconds(1e-3));
  }
  worker.outbox += formatTask(task);
}

/// Sends and receives what it can without waiting. False if the worker is lost.
Expected<bool> SlurmPool::exchange(Worker &worker, TrialSink sink) {
  ssize_t sent = send(worker.socket, worker.outbox.data(), worker.outbox.size(),
                      MSG_DONTWAIT | MSG_NOSIGNAL);
  worker.outbox.erase(0, std::max<ssize_t>(sent, 0));
  char buffer[1 << 16];
  ssize_t size = recv(worker.socket, buffer, sizeof buffer, MSG_DONTWAIT);
  if (size <= 0)
    return size < 0 && (errno == EAGAIN || errno == EINTR);
  worker.inbox.append(buffer, size);

  for (size_t end; (end = worker.inbox.find('\n')) != std::string::npos;) {
    std::string line = worker.inbox.substr(0, end);
    worker.inbox.erase(0, end + 1);
    if (std::optional<Record> record = expectedToOptional(parseRecord(line))) {
      if (!worker.task || record->key != key)
        continue;
      if (!worker.task->isRace)
        llvm::erase(worker.task->candidates, getChanges(record->trial.point));
      if (Error error = sink(std::move(record->trial)))
        return error;
    } else if (std::optional<Reply> reply =
                   expectedToOptional(parseReply(line))) {
      if (worker.width == 0 && !admit(worker, *reply))
        return false;
      if (worker.task)
        losses = 0;
      if (worker.task && worker.task->isRace)
        laps = std::move(reply->laps);
      worker.task.reset();
    } else {
      // A site's prolog may print too.
      observer.relay(line + "\n");
    }
  }
  return true;
}

Error SlurmPool::replace(std::list<Worker>::iterator worker) {
  if (worker->task) {
    observer.warn("a Slurm job was lost; its work goes to another");
    if (worker->task->isRace)
      waiting.push_front(*worker->task);
    else
      for (const ChoiceValues &values : reverse(worker->task->candidates))
        waiting.push_front({.candidates = {values}});
  }
  workers.erase(worker);
  if (++losses <= maxLosses * options.jobs)
    return launch();
  if (!workers.empty())
    return Error::success();
  return createStringError("giving up on Slurm: " + Twine(losses) +
                           " jobs in a row ended with their work undone");
}

/// Runs until there is a worker, and no task is waiting or in progress.
Error SlurmPool::serve(const Batch &batch, TrialSink sink) {
  while (!isCancelled()) {
    // The default is measured however late it is.
    if (getNow() > batch.deadline)
      erase_if(waiting, [](Task &task) { return !task.candidates[0].empty(); });
    std::vector<pollfd> sockets;
    bool isBusy = !key;
    for (Worker &worker : workers) {
      if (worker.width > 0 && !worker.task && !waiting.empty())
        assign(worker, batch);
      isBusy |= worker.task &&
                (getNow() < batch.deadline + grace ||
                 is_contained(worker.task->candidates, ChoiceValues()));
      short events = worker.outbox.empty() ? POLLIN : POLLIN | POLLOUT;
      sockets.push_back({worker.socket, events, 0});
    }
    if (!isBusy && waiting.empty())
      return Error::success();
    poll(sockets.data(), sockets.size(), pollMilliseconds);
    for (auto next = workers.begin(); next != workers.end();) {
      auto worker = next++;
      Expected<bool> isAlive = exchange(*worker, sink);
      if (!isAlive)
        return isAlive.takeError();
      if (!*isAlive)
        if (Error error = replace(worker))
          return error;
    }
  }
  return createStringError("interrupted");
}

Expected<Key> SlurmPool::start() {
  while (workers.size() < options.jobs)
    if (Error error = launch())
      return error;
  if (Error error = serve({}, [](const Trial &) { return Error::success(); }))
    return error;
  return *key;
}

Error SlurmPool::measure(const Batch &batch, TrialSink sink) {
  for (const ChoiceValues &values : batch.candidates)
    waiting.push_back({.candidates = {values}});
  return serve(batch, sink);
}

Expected<Laps> SlurmPool::race(ArrayRef<ChoiceValues> entrants, Seconds budget,
                               TrialSink sink) {
  // A worker that is still busy has overrun the search, and may never finish.
  workers.remove_if([](Worker &worker) { return worker.task.has_value(); });
  if (workers.empty())
    if (Error error = launch())
      return error;
  waiting = {{.candidates = entrants, .time = budget, .isRace = true}};
  laps.clear();
  if (Error error = serve({}, sink))
    return error;
  return laps;
}
