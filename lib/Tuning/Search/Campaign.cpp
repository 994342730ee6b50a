// One run of the tuner: its search, its finals and its database.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Campaign.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"

using namespace llvm;
using namespace baton;

/// Batch sizes, in candidates per core. Small batches let the model learn
/// sooner, and large ones leave cores idle less often.
static constexpr size_t modelDepth = 3, blindDepth = 8, firstDepth = 16;
/// Roughly how many operations the reference performs while one candidate is
/// built.
static constexpr double operationsPerBuild = 2e8;
/// The part of a run that goes to the finals, and their least and most time.
static constexpr double finalsShare = 0.1;
static constexpr Seconds shortestFinals(0.2), longestFinals(10);

Error Campaign::catchUp() {
  if (!database)
    return Error::success();
  // What failed under other limits is tried again.
  std::string limits = trialOptions.describeLimits();
  return database->read([&](Record record) {
    if (record.key != key)
      return;
    ++read;
    if (record.trial.limits.empty() || record.trial.limits == limits)
      history.add(std::move(record.trial));
  });
}

void Campaign::warnOfDamage() const {
  if (database)
    if (std::optional<std::string> damage = database->describeDamage())
      observer.relay(*damage + "\n");
}

/// Saves a record to a temporary file, when the database cannot be written.
static Error rescue(StringRef line, Error error) {
  std::string reason = toString(std::move(error));
  SmallString<128> path;
  if (!sys::fs::createTemporaryFile("baton-trial", "jsonl", path)) {
    auto spare =
        expectedToOptional(Database::open(path, Database::Access::Append));
    if (spare && !errorToBool((*spare)->append(line)))
      return createStringError(reason + "; the trial that it lacks is in '" +
                               path + "', to be added with cat");
    (void)sys::fs::remove(path);
  }
  return createStringError(reason + "; add this trial to it later:\n" +
                           line.rtrim());
}

Error Campaign::record(Trial trial) {
  if (trial.outcome == Outcome::Duplicate)
    trial.score = history.getScore(trial);
  // Round-trip the record, so that the history matches what a later run will
  // read.
  std::string line = formatRecord(key, trial);
  Expected<Record> stored = parseRecord(line);
  if (!stored)
    return stored.takeError();
  if (history.add(std::move(stored->trial)))
    observer.addTrial();
  else if (trial.outcome == Outcome::Duplicate || !trial.code)
    return Error::success();
  if (Error error = database ? database->append(line) : Error::success())
    return rescue(line, std::move(error));
  ++written;
  return Error::success();
}

Batch baton::makeBatch(const History &history, ArrayRef<Point> points) {
  Batch batch{.knownCodes = history.getCodes()};
  for (const Point &point : points)
    batch.candidates.push_back(getChanges(point));
  for (const Trial *leader : history.getLeaders(1)) {
    batch.best = getChanges(leader->point);
    batch.bestScore = leader->score;
  }
  return batch;
}

Error Campaign::search(Measurer &measurer, const SearchOptions &options,
                       Instant deadline, double operations) {
  size_t depth = options.strategy == Strategy::Model ? modelDepth : blindDepth;
  size_t firstCount = std::clamp<double>(operations / operationsPerBuild,
                                         depth * measurer.getWidth(),
                                         firstDepth * measurer.getWidth());
  if (options.strategy != Strategy::Model)
    firstCount = firstDepth * measurer.getWidth();
  std::optional<Error> failure;
  size_t earlier = read;
  Search search(history, options);
  search.run(firstCount, [&](ArrayRef<Point> points) -> size_t {
    Batch batch = makeBatch(history, points);
    batch.deadline = deadline;
    Instant start = getNow();
    size_t measured = 0;
    Error error = measurer.measure(batch, [&](Trial trial) {
      ++measured;
      return record(std::move(trial));
    });
    if (error || (error = catchUp())) {
      failure = std::move(error);
      return 0;
    }
    // Another tuner is adding trials, and would pick the same points with this
    // seed.
    if (read > earlier + written)
      search.reseed(sys::Process::GetRandomNumber());
    // If the deadline cut this batch short, there is no time for another.
    Seconds left = deadline - getNow();
    if (left <= Seconds(0) || measured == 0 ||
        (measured < points.size() && left < getNow() - start &&
         left < Seconds(1)))
      return 0;
    return depth * measurer.getWidth();
  });
  return failure ? std::move(*failure) : Error::success();
}

static Seconds getFinalsTime(Seconds total) {
  return std::clamp(finalsShare * total, shortestFinals, longestFinals);
}

Error Campaign::tune(Measurer &measurer, const SearchOptions &options,
                     Instant start, Instant end, double operations) {
  observer.start(history, end, options.trials);
  size_t resumed = history.getTrials().size();
  // The last round of the finals may run over.
  Instant deadline = end - 1.1 * getFinalsTime(end - start);
  if (resumed < options.trials && !history.getSpace().isExhausted())
    observer.setActivity("compiling, and computing the reference");
  if (Error error = search(measurer, options, deadline, operations))
    return error;

  auto sink = [&](Trial trial) {
    if (!trial.code)
      observer.warn("a finalist could not be built again: " + trial.message);
    return record(std::move(trial));
  };
  // A stored winner may never have been checked on these input files.
  bool isSettled = history.getTrials().size() == resumed &&
                   history.getWinner() && trialOptions.data.inputs.empty();
  // If the leader does not work after all, others come into contention.
  for (const Trial *leader = nullptr; !isSettled;) {
    std::vector<const Trial *> leaders = history.getLeaders(1);
    if (leaders.empty() || std::exchange(leader, leaders[0]) == leaders[0])
      break;
    observer.setActivity("timing the finalists again");
    Expected<std::optional<Trial>> winner =
        holdFinals(history, getFinalsTime(getNow() - start),
                   [&](ArrayRef<ChoiceValues> entrants, Seconds budget) {
                     return measurer.race(entrants, budget, sink);
                   });
    if (!winner)
      return winner.takeError();
    if (*winner && history.getLeaders(1) == leaders) {
      (*winner)->time = getTimeOfDay().count();
      return sink(std::move(**winner));
    }
  }
  return Error::success();
}
