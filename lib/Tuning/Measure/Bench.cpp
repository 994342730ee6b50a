// Checks and times candidates on this machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Bench.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

#include <csignal>
#include <sys/time.h>

using namespace llvm;
using namespace baton;

/// How long one kernel runs before the next has its turn.
static constexpr Seconds slice(0.5e-3);
/// A first call is stopped after this many times the yardstick's time.
static constexpr double cutMultiple = 4;
/// No disturbance delays a good kernel's trial this long, so one that has run
/// this much over its allowance is really slow.
static constexpr Seconds hopeless(0.5);
/// A candidate that stays this far behind the best is not timed in full.
static constexpr double slowMargin = 0.15;
/// For a kernel that is faster than this, one slow round may be due to
/// preemption.
static constexpr double preemptionSeconds = 5e-3;
/// A kernel becomes the new yardstick only if its score is below this fraction
/// of the old one's, because each change adds its measurement error to later
/// scores.
static constexpr double yardstickGain = 0.85;
/// The largest factor by which the yardstick corrects a time. Without a bound,
/// errors could compound on a very busy machine.
static constexpr double maxCorrection = 1.5;
static constexpr size_t maxKept = 24;
static constexpr size_t fewestRounds = 3, usualRounds = 6, mostRounds = 25;

static std::string toBytes(ArrayRef<double> numbers) {
  return {reinterpret_cast<const char *>(numbers.data()),
          numbers.size() * sizeof(double)};
}

static std::vector<double> fromBytes(StringRef bytes) {
  std::vector<double> numbers(bytes.size() / sizeof(double));
  std::memcpy(numbers.data(), bytes.data(), numbers.size() * sizeof(double));
  return numbers;
}

Bench::Bench(Job &job, Builder &builder, Inputs inputs)
    : job(job), builder(builder), options(builder.getOptions()),
      inputs(std::move(inputs)) {}

Error Bench::prepareReference() {
  if (Error error = createOutputs(inputs->getWorkload()).moveInto(outputs))
    return error;
  if (Error error =
          computeReference(job, std::move(*inputs), options.data.timeLimit)
              .moveInto(reference))
    return error;
  return reference->checkTypicalOutputs();
}

Expected<std::vector<std::optional<Build>>>
Bench::buildAll(ArrayRef<ChoiceValues> candidates, Instant lastStart,
                Instant deadline) {
  if (reference)
    return builder.buildAll(candidates, lastStart, deadline, nullptr);
  return builder.buildAll(candidates, lastStart, deadline,
                          [&] { return prepareReference(); });
}

/// A kernel that is this much slower than the reference has hung.
Seconds Bench::getTimeLimit(Instant deadline) const {
  Seconds limit = Seconds(10) +
                  (reference->isTimeScalar() ? 50 : 500) * reference->getTime();
  if (options.data.timeLimit != noTimeLimit)
    limit = std::min(limit, options.data.timeLimit);
  return std::clamp(deadline - getNow(), Seconds(1e-6),
                    limit + 2 * options.timing);
}

/// The time limit for a candidate's first call. It is CPU time, so other load
/// on the machine does not count.
Seconds Bench::getCutOff() const {
  if (yardstick.object.empty())
    return noTimeLimit;
  // The first call also fills and copies the outputs, and starts the threads.
  constexpr double bytesPerSecond = 1e9;
  Seconds allowance(job.getTarget().threads > 1 ? 0.05 : 0.005);
  for (const Array &output : outputs)
    allowance += Seconds(output.getBytes().size() / bytesPerSecond);
  Seconds usual(std::max(yardstick.score, yardstick.seconds));
  return job.getTarget().threads * (cutMultiple * usual + allowance);
}

/// Call this only in a child process.
static void setCutOff(Seconds limit) {
  std::signal(SIGVTALRM, [](int) {
    abortIsolated("was far behind in its first call", ChildDied::Stopped);
  });
  setIntervalTimer(ITIMER_VIRTUAL, limit);
}

/// Call this only in a child process.
Expected<Runner &> Bench::startRunner(StringRef object) {
  auto runner =
      Runner::create({object}, reference->getInputs(), Placement::AtStart);
  if (!runner)
    return runner.takeError();
  limitMemory(uint64_t(options.memoryMiB) << 20);
  // Leak the kernel, because OpenMP's idle threads may still refer to its code.
  Runner &buried = **runner;
  BuryPointer(std::move(*runner));
  return buried;
}

double Bench::getScore(const Timing &timing) const {
  if (yardstick.object.empty())
    return timing.seconds;
  return timing.seconds * std::clamp(yardstick.score / timing.yardstickSeconds,
                                     1 / maxCorrection, maxCorrection);
}

Bench::Timing Bench::alternate(Runner &runner, Seconds firstCall,
                               Instant deadline) const {
  Timing timing{firstCall.count()};
  auto time = [&](size_t kernel) {
    restartTimeLimit(getTimeLimit(deadline));
    runner.select(kernel);
    return runner.time(slice).count();
  };
  Instant start = getNow();
  for (unsigned round = 1;; ++round) {
    double ratio = 1;
    timing.seconds = std::min(timing.seconds, time(0));
    if (!yardstick.object.empty()) {
      timing.yardstickSeconds = std::min(timing.yardstickSeconds, time(1));
      ratio = getScore(timing) / bestScore;
    }
    // The fewer the rounds, the more of a gap may be noise.
    timing.isBehind = ratio > 1 + std::max(slowMargin, 1.0 / (round * round)) &&
                      (round > 1 || timing.seconds > preemptionSeconds);
    // Time a potential new best for longer, so that it cannot win by luck.
    if (timing.isBehind ||
        (round >= fewestRounds &&
         getNow() - start >= options.timing * (ratio < 1 ? 2 : 1)))
      return timing;
  }
}

Expected<Bench::Timing> Bench::runAndTime(StringRef object, Instant deadline) {
  Expected<std::string> reply = runIsolated(
      "the kernel", getTimeLimit(deadline), [&]() -> Expected<std::string> {
        auto runner = startRunner(object);
        if (!runner)
          return runner.takeError();
        setCutOff(getCutOff());
        Seconds firstCall = runner->run();
        setCutOff(noTimeLimit);
        copyOutputs(runner->getOutputs(), outputs);
        if (!yardstick.object.empty())
          if (Error error = runner->load({yardstick.object}))
            return error;
        Timing timing = alternate(*runner, firstCall, deadline);
        return toBytes(
            {timing.seconds, timing.yardstickSeconds, double(timing.isBehind)});
      });
  if (!reply)
    return reply.takeError();
  std::vector<double> numbers = fromBytes(*reply);
  return Timing{numbers[0], numbers[1], numbers[2] != 0};
}

static void markWrong(Trial &trial, std::string reason) {
  trial.outcome = Outcome::Wrong;
  trial.message = std::move(reason);
  trial.seconds = trial.score = 0;
}

/// Marks `trial` as wrong if `outputs` do not match the reference.
Error Bench::compare(Trial &trial) {
  SmallVector<uint64_t> hashes;
  for (const Array &output : outputs)
    hashes.push_back(xxh3_64bits(
        StringRef(output.getBytes().data(), output.getBytes().size())));
  uint64_t hash = hash_combine_range(hashes);
  if (rightOutputs.contains(hash))
    return Error::success();
  Expected<std::optional<Mismatch>> mismatch = reference->compare(outputs);
  if (!mismatch)
    return mismatch.takeError();
  if (*mismatch)
    markWrong(trial, (*mismatch)->describe());
  else
    rightOutputs.insert(hash);
  return Error::success();
}

/// Records an error that the kernel caused in `trial`, and returns any other.
static Error blameKernel(Trial &trial, Error error) {
  if (isCancelled() || error.isA<MachineError>())
    return error;
  recordFault(trial, std::move(error));
  return Error::success();
}

CheckOptions Bench::getCheckOptions(Instant deadline) const {
  return {.timeLimit = getTimeLimit(deadline),
          .memoryLimit = uint64_t(options.memoryMiB) << 20};
}

Error Bench::checkBriefly(Build &build, Instant deadline) {
  Expected<std::optional<Mismatch>> mismatch =
      reference->checkBriefly({build.object}, getCheckOptions(deadline));
  if (!mismatch)
    return blameKernel(build.trial, mismatch.takeError());
  if (*mismatch)
    markWrong(build.trial, (*mismatch)->describe());
  return Error::success();
}

Error Bench::checkFully(Build &build) {
  if (verifiedCodes.contains(build.trial.code))
    return Error::success();
  Expected<Verdict> verdict =
      reference->check({build.object}, getCheckOptions());
  if (!verdict)
    return blameKernel(build.trial, verdict.takeError());
  if (verdict->mismatch)
    markWrong(build.trial, verdict->mismatch->describe());
  else if (!verdict->doubt.empty())
    return cannotCheck(verdict->doubt);
  else
    verifiedCodes.insert(build.trial.code);
  return Error::success();
}

Error Bench::judge(Build &build, Instant deadline) {
  Trial &trial = build.trial;
  Expected<Timing> timing = runAndTime(build.object, deadline);
  if (!timing) {
    if (Error error = blameKernel(trial, timing.takeError()))
      return error;
    if (trial.outcome == Outcome::Cut)
      trial.score = cutMultiple * yardstick.score;
    return Error::success();
  }
  trial.seconds = timing->seconds;
  trial.score = getScore(*timing);
  yardstick.seconds = timing->yardstickSeconds;
  if (timing->isBehind)
    trial.outcome = Outcome::Slow;
  if (Error error = compare(trial))
    return error;
  return trial.outcome == Outcome::Ok ? checkBriefly(build, deadline)
                                      : Error::success();
}

void Bench::keep(Build build) {
  double score = build.trial.score;
  bestScore = std::min(bestScore, score);
  if (yardstick.object.empty() || score < yardstickGain * yardstick.score)
    yardstick = {build.object, score, build.trial.seconds};
  ChoiceValues changes = getChanges(build.trial.point);
  kept[changes] = std::move(build);
  if (kept.size() <= maxKept)
    return;
  // The default is the first, and stays.
  kept.erase(std::max_element(
      std::next(kept.begin()), kept.end(), [](const auto &a, const auto &b) {
        return a.second.trial.score < b.second.trial.score;
      }));
}

Error Bench::deliver(Trial trial, TrialSink sink) const {
  // Ctrl-C also kills the children, which must not be recorded as a crash.
  if (isCancelled())
    return createStringError("interrupted");
  trial.time = getTimeOfDay().count();
  if (trial.outcome == Outcome::Timeout || trial.outcome == Outcome::Crashed)
    trial.limits = options.describeLimits();
  return sink(std::move(trial));
}

Error Bench::measure(const Batch &batch, TrialSink sink) {
  knownCodes.insert(batch.knownCodes.begin(), batch.knownCodes.end());
  bool adoptsBest = batch.bestScore > 0 &&
                    (yardstick.object.empty() ||
                     batch.bestScore < yardstickGain * yardstick.score);
  std::vector<ChoiceValues> candidates = batch.candidates;
  if (adoptsBest)
    candidates.insert(candidates.begin(), batch.best);
  // Stop building early enough to leave time for the measurements.
  Instant start = getNow();
  Seconds allowed = batch.deadline - start;
  auto built =
      buildAll(candidates, start + 0.7 * allowed, start + 0.85 * allowed);
  if (!built)
    return built.takeError();
  MutableArrayRef<std::optional<Build>> builds = *built;
  if (adoptsBest) {
    std::optional<Build> &best = builds.consume_front();
    if (best && !best->object.empty()) {
      if (Error error = checkBriefly(*best))
        return error;
      if (best->trial.outcome == Outcome::Ok)
        yardstick = {best->object, batch.bestScore};
      else if (Error error = deliver(best->trial, sink))
        return error;
    }
  }
  if (batch.bestScore > 0 && !yardstick.object.empty())
    bestScore = std::min(bestScore, batch.bestScore);

  for (auto [changes, build] : zip(batch.candidates, builds)) {
    if (!build)
      continue;
    Trial &trial = build->trial;
    if (trial.outcome == Outcome::Ok && knownCodes.contains(trial.code))
      trial.outcome = Outcome::Duplicate;
    if (trial.outcome == Outcome::Ok) {
      Instant deadline = changes.empty() ? noDeadline : batch.deadline;
      Seconds left = deadline - getNow();
      if (left <= Seconds(0))
        continue;
      if (Error error = judge(*build, deadline))
        return error;
      if (trial.outcome == Outcome::Timeout && getNow() >= deadline) {
        // Record a kernel that clearly hangs, or every short run would retry
        // it.
        if (yardstick.object.empty() ||
            left < hopeless + 20 * getCutOff() + 2 * options.timing)
          continue;
        trial.outcome = Outcome::Cut;
        trial.score = cutMultiple * yardstick.score;
      }
      knownCodes.insert(trial.code);
    }
    if (Error error = deliver(trial, sink))
      return error;
    if (trial.outcome == Outcome::Ok)
      keep(std::move(*build));
  }
  return Error::success();
}

/// Each round has a process and buffers of its own, since a kernel's speed
/// depends on which pages those happen to get.
Expected<std::vector<double>> Bench::runRound(ArrayRef<const Build *> builds,
                                              size_t round, Seconds budget) {
  Expected<std::string> reply = runIsolated(
      "a finalist", budget + builds.size() * getTimeLimit(),
      [&]() -> Expected<std::string> {
        auto runner = startRunner(builds.front()->object);
        if (!runner)
          return runner.takeError();
        for (const Build *build : builds.drop_front())
          if (Error error = runner->load({build->object}))
            return error;
        runner->run();
        std::vector<double> laps(builds.size(), INFINITY);
        Instant start = getNow();
        for (size_t pass = 0; pass == 0 || getNow() - start < budget; ++pass) {
          // Rotate and reverse the order, so that no kernel always follows the
          // same one.
          for (size_t step = 0; step < laps.size(); ++step) {
            size_t place = (round + pass) % 2 ? laps.size() - 1 - step : step;
            size_t index = (round / 2 + place) % laps.size();
            restartTimeLimit(getTimeLimit());
            runner->select(index);
            laps[index] = std::min(laps[index], runner->time(slice).count());
          }
        }
        return toBytes(laps);
      });
  if (!reply)
    return reply.takeError();
  return fromBytes(*reply);
}

Expected<Laps> Bench::race(ArrayRef<ChoiceValues> entrants, Seconds budget,
                           TrialSink sink) {
  std::vector<ChoiceValues> missing;
  copy_if(entrants, std::back_inserter(missing),
          [&](const ChoiceValues &values) { return !kept.contains(values); });
  Instant start = getNow();
  auto built = buildAll(missing, noDeadline, noDeadline);
  if (!built)
    return built.takeError();
  for (auto [values, build] : zip(missing, *built))
    kept[values] = std::move(*build);
  for (const ChoiceValues &values : entrants) {
    Build &build = kept[values];
    if (build.trial.outcome == Outcome::Ok) {
      if (Error error = entrants.size() <= mostFinalists ? checkFully(build)
                        : is_contained(missing, values)  ? checkBriefly(build)
                                                         : Error::success())
        return error;
    }
    if (build.trial.outcome == Outcome::Ok)
      continue;
    Trial trial = build.trial;
    kept.erase(values);
    if (Error error = deliver(std::move(trial), sink))
      return error;
  }

  std::vector<const Build *> builds;
  std::vector<size_t> positions;
  for (auto [position, values] : enumerate(entrants)) {
    if (auto found = kept.find(values); found != kept.end()) {
      builds.push_back(&found->second);
      positions.push_back(position);
    }
  }
  Laps laps(entrants.size());
  for (size_t round = 0; !builds.empty() && round < mostRounds; ++round) {
    // Six rounds are the fewest that give an interval of 95%.
    Seconds spent = getNow() - start;
    if (spent >= budget &&
        round >= (spent < budget + Seconds(2) ? usualRounds : fewestRounds))
      break;
    auto times = runRound(builds, round, budget / mostRounds);
    if (!times)
      return times.takeError();
    for (auto [position, time] : zip(positions, *times))
      laps[position].push_back(time);
  }
  return laps;
}
