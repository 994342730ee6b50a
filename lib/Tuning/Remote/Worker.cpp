// Runs a tuner's tasks on this machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Worker.h"
#include "baton/Tuning/Bench.h"
#include "baton/Tuning/JobKey.h"
#include "baton/Tuning/WorkerProtocol.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Process.h"
#include <sys/mman.h>

using namespace llvm;
using namespace baton;

/// Returns the path of an in-memory file that holds `bytes`.
static std::string makeFile(StringRef bytes) {
  int file = memfd_create("baton", MFD_CLOEXEC);
  if (file >= 0)
    raw_fd_ostream(file, /*shouldClose=*/false) << bytes;
  return "/proc/self/fd/" + itostr(file);
}

static Expected<TrialOptions> getTrialOptions(const WorkerJob &job) {
  TrialOptions options{{job.shapes, {}, job.seed, job.timeLimit},
                       job.timing,
                       job.compileTimeLimit,
                       static_cast<unsigned>(job.memoryLimit)};
  for (auto [prefix, base64] : zip(job.inputPrefixes, job.inputFiles)) {
    std::vector<char> bytes;
    if (Error error = decodeBase64(base64, bytes))
      return error;
    options.data.inputs.push_back(prefix +
                                  makeFile({bytes.data(), bytes.size()}));
  }
  return options;
}

namespace {
struct Worker {
  Error print(StringRef line);
  /// Returns `std::nullopt` at the end of the input.
  Expected<std::optional<Task>> readTask();
  Error perform(const Task &task, Bench &bench, Reply reply);
  Error serve(Job &job, Task first);

  std::istream &tasks;
  raw_fd_ostream &records;
  unsigned linesRead = 0;
};
} // namespace

Error Worker::print(StringRef line) {
  (records << line).flush();
  std::error_code error = records.error();
  records.clear_error();
  return error ? createStringError("cannot write a record: " + error.message())
               : Error::success();
}

Expected<std::optional<Task>> Worker::readTask() {
  for (std::string line; std::getline(tasks, line);) {
    ++linesRead;
    if (StringRef(line).trim().empty())
      continue;
    Expected<Task> task = parseTask(line);
    if (task)
      return std::move(*task);
    return createStringError(
        "line " + Twine(linesRead) +
        " is not a task from 'baton tune': " + toString(task.takeError()));
  }
  return std::nullopt;
}

Error Worker::perform(const Task &task, Bench &bench, Reply reply) {
  auto sink = [&](const Trial &trial) {
    return print(formatRecord(reply.key, trial));
  };
  Batch batch{task.candidates, task.best, task.bestScore, task.knownCodes,
              task.time > noTimeLimit ? getNow() + task.time : noDeadline};
  if (!task.candidates.empty())
    if (Error error = task.isRace ? bench.race(task.candidates, task.time, sink)
                                        .moveInto(reply.laps)
                                  : bench.measure(batch, sink))
      return error;
  return task.wantsReply ? print(formatReply(reply)) : Error::success();
}

Error Worker::serve(Job &job, Task first) {
  const WorkerJob sent = *first.job;
  job.setSettings(sent.settings);
  Expected<Key> own = makeKey(job);
  if (!own)
    return own.takeError();
  mlir::FailureOr<Script> lowering = job.linkScript(makeFile(sent.lowering));
  if (failed(lowering))
    return diagnosed();
  if (own->baton != sent.key.baton)
    return createStringError("the task is from Baton " + sent.key.baton +
                             ", and this is " + own->baton);

  Reply reply{.key = sent.key,
              .node = sys::Process::GetEnv("SLURMD_NODENAME").value_or(""),
              .width = int64_t(Builder::getWidth())};
  reply.key.machine = own->machine;
  reply.canRun = !errorToBool(checkHostCanRun(job.getTarget()));
  if (!reply.canRun && first.wantsReply)
    consumeError(print(formatReply(reply)));
  Expected<TrialOptions> options = getTrialOptions(sent);
  if (!options)
    return options.takeError();
  Expected<Inputs> inputs = loadInputs(job, options->data);
  if (!inputs)
    return inputs.takeError();
  reply.key.shapes = describeShapes(inputs->getWorkload());

  Builder builder(job, *lowering, inputs->getWorkload().signature, *options);
  builder.probeTime = sent.probeTime;
  Bench bench(job, builder, std::move(*inputs));
  for (std::optional<Task> task = std::move(first); task;) {
    if (task->job && task->job->key != sent.key)
      return createStringError("a worker takes the tasks of one job only");
    if (Error error = perform(*task, bench, reply))
      return error;
    if (Error error = readTask().moveInto(task))
      return error;
  }
  return Error::success();
}

Error baton::serveTasks(std::istream &tasks, raw_fd_ostream &records,
                        JobOptions options) {
  Worker worker{tasks, records};
  std::optional<Task> first;
  if (Error error = worker.readTask().moveInto(first); error || !first)
    return error;
  if (!first->job)
    return createStringError("the first task does not say what its job is");
  options.payload = makeFile(first->job->payload);
  options.script = makeFile(first->job->script);
  options.entry = first->job->key.entry;
  options.library = {{}, first->job->dialectPlugins, first->job->passPlugins};
  Expected<std::unique_ptr<Job>> job = Job::create(std::move(options));
  return job ? worker.serve(**job, std::move(*first)) : job.takeError();
}
