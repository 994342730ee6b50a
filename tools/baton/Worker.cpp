// baton worker: runs a tuner's tasks, and prints their records.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "TuneBench.h"
#include "TuneKey.h"
#include "WorkerProtocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Process.h"

#include <iostream>
#include <sys/mman.h>

using namespace llvm;
using namespace baton;

static ExitStatus runWorker();

static Command command("worker",
                       "Run the tuning tasks on standard input; print records",
                       "  baton worker < tasks.jsonl >> trials.jsonl\n"
                       "  parallel -S host1,host2 -j1 --pipe -N1 baton worker "
                       "< tasks.jsonl >> trials.jsonl\n",
                       runWorker);

/// A path to `bytes` that leaves nothing behind.
static std::string makeFile(StringRef bytes) {
  int file = memfd_create("baton", MFD_CLOEXEC);
  if (file >= 0)
    raw_fd_ostream(file, /*shouldClose=*/false) << bytes;
  return "/proc/self/fd/" + itostr(file);
}

static Error setFlags(const WorkerJob &job) {
  TrialFlags &flags = getTrialFlags();
  flags.job.payload = makeFile(job.payload);
  flags.job.script = makeFile(job.script);
  flags.job.entry = job.key.entry;
  for (const std::string &path : job.dialectPlugins)
    flags.job.dialectPlugins.push_back(path);
  for (const std::string &path : job.passPlugins)
    flags.job.passPlugins.push_back(path);
  for (const std::string &shape : job.shapes)
    flags.data.shapes.push_back(shape);
  for (auto [prefix, base64] : zip(job.inputPrefixes, job.inputFiles)) {
    std::vector<char> bytes;
    if (Error error = decodeBase64(base64, bytes))
      return error;
    flags.data.inputs.push_back(prefix +
                                makeFile({bytes.data(), bytes.size()}));
  }
  flags.data.seed = job.seed;
  flags.data.timeout = job.timeout;
  flags.timingSeconds = job.timingSeconds;
  flags.compileTimeout = job.compileTimeout;
  flags.memoryLimit = job.memoryLimit;
  return Error::success();
}

static Error print(StringRef line) {
  outs() << line;
  outs().flush();
  std::error_code error = outs().error();
  outs().clear_error();
  return error ? createStringError("cannot write a record: " + error.message())
               : Error::success();
}

/// Nothing at the end of the input.
static Expected<std::optional<Task>> readTask() {
  static unsigned number = 0;
  for (std::string line; std::getline(std::cin, line);) {
    ++number;
    if (StringRef(line).trim().empty())
      continue;
    Expected<Task> task = parseTask(line);
    if (task)
      return std::move(*task);
    return createStringError(
        "line " + Twine(number) +
        " is not a task from 'baton tune': " + toString(task.takeError()));
  }
  return std::nullopt;
}

static Error perform(const Task &task, Bench &bench, Reply reply) {
  auto sink = [&](const Trial &trial) {
    return print(formatRecord(reply.key, trial));
  };
  Batch batch{task.candidates, task.best, task.bestScore, task.knownCodes,
              task.seconds > 0 ? getNow() + task.seconds : INFINITY};
  if (!task.candidates.empty())
    if (Error error = task.isRace
                          ? bench.race(task.candidates, task.seconds, sink)
                                .moveInto(reply.laps)
                          : bench.measure(batch, sink))
      return error;
  return task.wantsReply ? print(formatReply(reply)) : Error::success();
}

static ExitStatus serve(Job &job, Task first) {
  const WorkerJob sent = *first.job;
  job.setSettings(sent.settings);
  mlir::FailureOr<Key> own = makeKey(job);
  mlir::FailureOr<Script> lowering = job.linkScript(makeFile(sent.lowering));
  if (failed(own) || failed(lowering))
    return ExitStatus::Failure;
  if (own->baton != sent.key.baton)
    return reportFailure("the task is from Baton " + sent.key.baton +
                         ", and this is " + own->baton);
  Reply reply{.key = sent.key,
              .node = sys::Process::GetEnv("SLURMD_NODENAME").value_or(""),
              .width = int64_t(Builder::getWidth())};
  reply.key.machine = own->machine;
  reply.canRun = !errorToBool(checkHostCanRun(job.getTarget()));
  if (!reply.canRun && first.wantsReply)
    consumeError(print(formatReply(reply)));

  std::optional<Inputs> inputs;
  if (loadInputs(job, getTrialFlags().data, inputs); !inputs)
    return ExitStatus::Failure;
  reply.key.shapes = describeShapes(inputs->getWorkload());
  Builder builder(job, *lowering, inputs->getWorkload().signature);
  builder.probeSeconds = sent.probeSeconds;
  Bench bench(job, builder, std::move(*inputs));
  for (std::optional<Task> task = std::move(first); task;) {
    if (task->job && task->job->key != sent.key)
      return reportFailure("a worker takes the tasks of one job only");
    if (Error error = perform(*task, bench, reply))
      return reportFailure(std::move(error));
    if (Error error = readTask().moveInto(task))
      return reportFailure(std::move(error));
  }
  return ExitStatus::Success;
}

static ExitStatus runWorker() {
  std::optional<Task> first;
  if (Error error = readTask().moveInto(first))
    return reportFailure(std::move(error));
  if (!first)
    return ExitStatus::Success;
  if (!first->job)
    return reportFailure("the first task does not say what its job is");
  if (Error error = setFlags(*first->job))
    return reportFailure(std::move(error));
  return Job::run(getTrialFlags().job,
                  [&](Job &job) { return serve(job, std::move(*first)); });
}
