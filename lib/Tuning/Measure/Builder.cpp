// Schedules and compiles candidates, each in a process of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Builder.h"
#include "baton/Schedule/Settings.h"
#include "baton/Tuning/Record.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/xxhash.h"

#include <atomic>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;
using namespace baton;

/// The default time limit for a build is the larger of a fixed time and a
/// multiple of the default candidate's script time, which is about a third of
/// its build.
static constexpr Seconds leastTimeLimit(10);
static constexpr double timeLimitMultiple = 60;
static constexpr size_t maxLogBytes = 1 << 20, maxMessageBytes = 400;

namespace {
/// An in-memory file that keeps a child's output even if the child crashes.
struct MemoryFile {
  int file = memfd_create("baton", MFD_CLOEXEC);
  ~MemoryFile() { close(file); }

  std::string read(size_t limit = SIZE_MAX) const {
    off_t size = std::max<off_t>(lseek(file, 0, SEEK_END), 0);
    std::string text(std::min<size_t>(size, limit), '\0');
    text.resize(std::max<ssize_t>(pread(file, text.data(), text.size(), 0), 0));
    return text;
  }
};
} // namespace

void baton::recordFault(Trial &trial, Error error) {
  trial.outcome = Outcome::Failed;
  trial.seconds = trial.score = 0;
  handleAllErrors(
      std::move(error),
      [&](const ChildDied &death) {
        trial.outcome = death.cause == ChildDied::TimedOut  ? Outcome::Timeout
                        : death.cause == ChildDied::Stopped ? Outcome::Cut
                                                            : Outcome::Crashed;
        trial.message = death.message();
      },
      [&](const StageFailed &failure) {
        if (failure.stage == Stage::Schedule)
          trial.outcome = Outcome::Pruned;
      },
      [&](const ErrorInfoBase &other) { trial.message = other.message(); });
}

Builder::Builder(Job &job, const Script &lowering, Signature signature,
                 TrialOptions options)
    : job(job), lowering(lowering), signature(std::move(signature)),
      options(std::move(options)) {}

size_t Builder::getWidth() {
  return hardware_concurrency().compute_thread_count();
}

static const Offer *makeOffer(const Script &script, const Choice &choice) {
  // A script that was tuned before starts from its stored values.
  bool isOffered = is_contained(choice.options, choice.value);
  Offer offer{choice.key, isOffered ? choice.value : choice.defaultValue,
              choice.options, choice.work};
  // Only upstream's knobs have labels, and they have no work estimate.
  if (choice.work > 0)
    return Offer::intern(std::move(offer));
  bool needsLabels = false;
  for (int64_t option : choice.options) {
    offer.labels.push_back(formatValue(script, choice.key, option));
    needsLabels |= offer.labels.back() != std::to_string(option);
  }
  if (!needsLabels)
    offer.labels.clear();
  return Offer::intern(std::move(offer));
}

/// Gives the outcome in one byte, and then the object or a message.
Expected<std::string> Builder::work(const ChoiceValues &changes, bool compiles,
                                    raw_ostream &decisions) {
  auto reply = [](Outcome outcome, StringRef rest = "") {
    return static_cast<char>(outcome) + rest.str();
  };
  Choices choices{job.getSettings(), [&](const Choice &choice) {
                    const Offer *offer = makeOffer(job.getScript(), choice);
                    int64_t value = offer->resolve(changes);
                    decisions << formatRecord({}, {{{offer, value}}});
                    return value;
                  }};
  // The process is about to end, so freeing the module would be wasted time.
  Expected<std::string> object =
      buildKernel(job, startKernel(job, signature).release(),
                  {.last = compiles ? Stage::Generate : Stage::Schedule,
                   .schedule = {&choices},
                   .lowering = &lowering,
                   .code = {CodeFormat::Runnable}});
  if (object && !compiles &&
      failed(checkSettingsWereUsed(job.getScript(), choices)))
    return reply(Outcome::Failed);
  if (object)
    return reply(Outcome::Ok, *object);
  Trial fault;
  recordFault(fault, object.takeError());
  return reply(fault.outcome, fault.message);
}

/// The message to store with a trial whose build has failed.
static StringRef findFirstError(StringRef log) {
  for (StringRef line : split(log, '\n'))
    if (line.contains("error: ") || line.starts_with("LLVM ERROR"))
      return line.take_front(maxMessageBytes);
  return "";
}

Expected<Build> Builder::build(const ChoiceValues &changes, Seconds timeLimit,
                               bool compiles, std::string &log) {
  MemoryFile decisions, diagnostics;
  if (decisions.file < 0 || diagnostics.file < 0)
    return errorCodeToError(errnoAsErrorCode());
  Expected<std::string> reply = runIsolated("the compilation", timeLimit, [&] {
    limitMemory(uint64_t(options.memoryMiB) << 20);
    dup2(diagnostics.file, STDERR_FILENO);
    dup2(diagnostics.file, STDOUT_FILENO);
    raw_fd_ostream stream(decisions.file, /*shouldClose=*/false,
                          /*unbuffered=*/true);
    return work(changes, compiles, stream);
  });
  // Any other error is the machine's fault, and not the candidate's.
  if (!reply && !reply.errorIsA<ChildDied>())
    return reply.takeError();

  Build build;
  Trial &trial = build.trial;
  if (!reply) {
    recordFault(trial, reply.takeError());
  } else {
    trial.outcome = static_cast<Outcome>(reply->front());
    (trial.outcome == Outcome::Ok ? build.object : trial.message) =
        reply->substr(1);
  }
  if (!build.object.empty())
    trial.code = std::max<uint64_t>(xxh3_64bits(build.object), 1);
  log = diagnostics.read(maxLogBytes);
  if (StringRef error = findFirstError(log); !error.empty() &&
                                             trial.outcome != Outcome::Ok &&
                                             trial.outcome != Outcome::Timeout)
    trial.message = error;
  std::string lines = decisions.read();
  for (StringRef line : split(lines, '\n'))
    if (std::optional<Record> record = expectedToOptional(parseRecord(line)))
      append_range(trial.point, record->trial.point);
  return build;
}

Seconds Builder::getTimeLimit(const ChoiceValues &changes) const {
  constexpr std::chrono::days asGoodAsNone(100);
  if (options.compileTimeLimit != noTimeLimit)
    return options.compileTimeLimit;
  if (!changes.empty())
    return std::max(leastTimeLimit, timeLimitMultiple * probeTime);
  return options.data.timeLimit == noTimeLimit
             ? asGoodAsNone
             : std::max(options.data.timeLimit, leastTimeLimit);
}

Expected<Point> Builder::probe(std::string &log) {
  Instant start = getNow();
  Expected<Build> result = build({}, getTimeLimit({}), /*compiles=*/false, log);
  if (!result)
    return result.takeError();
  if (result->trial.outcome == Outcome::Failed)
    return createStringError("cannot tune with these settings");
  if (result->trial.outcome != Outcome::Timeout)
    probeTime = getNow() - start;
  return result->trial.point;
}

/// Encodes a build as one line. An `Ok` record must have a score, so
/// `Duplicate` stands in for that outcome.
static std::string encode(size_t index, Build build) {
  if (build.trial.outcome == Outcome::Ok)
    build.trial.outcome = Outcome::Duplicate;
  return utostr(index) + " " + encodeBase64(build.object) + " " +
         formatRecord({}, build.trial);
}

static void decode(StringRef line,
                   MutableArrayRef<std::optional<Build>> builds) {
  auto [index, rest] = line.split(' ');
  auto [base64, record] = rest.split(' ');
  std::vector<char> object;
  cantFail(decodeBase64(base64, object));
  Build build{cantFail(parseRecord(record)).trial,
              {object.begin(), object.end()}};
  if (!object.empty())
    build.trial.outcome = Outcome::Ok;
  builds[std::stoul(index.str())] = std::move(build);
}

Expected<std::vector<std::optional<Build>>>
Builder::buildAll(ArrayRef<ChoiceValues> candidates, Instant lastStart,
                  Instant deadline, function_ref<Error()> meanwhile) {
  Expected<Mapping> shared = mapMemory(sizeof(std::atomic<size_t>),
                                       PROT_READ | PROT_WRITE, MAP_SHARED);
  if (!shared)
    return shared.takeError();
  auto &next = *new (shared->get()) std::atomic<size_t>(0);
  // Each child takes candidates from a shared counter until none is left.
  auto takeCandidates = [&]() -> Expected<std::string> {
    // `meanwhile` cannot be parallelized, so give it priority over the builds.
    if (meanwhile)
      setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 5);
    std::string lines, log;
    for (size_t index; (index = next++) < candidates.size();) {
      const ChoiceValues &changes = candidates[index];
      Seconds limit = getTimeLimit(changes);
      Instant now = getNow();
      bool isHurried = !changes.empty() && deadline - now < limit;
      if (!changes.empty() && now >= std::min(lastStart, deadline))
        continue;
      Expected<Build> result =
          build(changes, isHurried ? deadline - now : limit,
                /*compiles=*/true, log);
      if (!result)
        return result.takeError();
      if (!isHurried || result->trial.outcome != Outcome::Timeout)
        lines += encode(index, std::move(*result));
    }
    return lines;
  };
  std::vector<std::unique_ptr<Child>> processes(
      std::min(getWidth(), candidates.size()));
  for (std::unique_ptr<Child> &process : processes)
    if (Error error =
            Child::start("a compiling process", noTimeLimit, takeCandidates)
                .moveInto(process))
      return error;
  if (Error error = meanwhile ? meanwhile() : Error::success())
    return error;
  std::vector<std::optional<Build>> builds(candidates.size());
  for (std::unique_ptr<Child> &process : processes) {
    Expected<std::string> lines = process->finish();
    if (!lines)
      return lines.takeError();
    for (StringRef line : split(*lines, '\n'))
      if (!line.empty())
        decode(line, builds);
  }
  return builds;
}
