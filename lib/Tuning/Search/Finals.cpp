// The finals: times the best trials again, to rule out lucky measurements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Finals.h"
#include "baton/Tuning/Measurer.h"

#include <cmath>

using namespace llvm;
using namespace baton;

static constexpr size_t finalists = mostFinalists - 1, maxSemifinalists = 16;
/// A trial that is slower than the leader by more than this factor did not lose
/// by bad luck.
static constexpr double contention = 1.15;
/// The estimated cost of one entrant in a race: this many calls, and at least
/// this many seconds.
static constexpr double callsPerEntrant = 16, secondsPerEntrant = 0.05;
/// A speedup that is accepted even if a noisy round has widened the interval.
static constexpr double clearSpeedup = 1.05;

Interval baton::estimateMedian(std::vector<double> samples,
                               double &confidence) {
  sort(samples);
  size_t n = samples.size(), dropped = 0;
  // The chance that just k samples fall below the true median.
  auto chance = [&](size_t k) {
    return std::exp(std::lgamma(n + 1) - std::lgamma(k + 1) -
                    std::lgamma(n - k + 1) - n * std::log(2));
  };
  double miss = 2 * chance(0);
  while (miss + 2 * chance(dropped + 1) <= 0.05)
    miss += 2 * chance(++dropped);
  confidence = 1 - miss;
  return {samples[dropped], (samples[(n - 1) / 2] + samples[n / 2]) / 2,
          samples[n - 1 - dropped]};
}

namespace {
struct Entrant {
  const Trial *trial;
  std::vector<double> laps;
  /// The median of its times, each relative to the typical time in that round.
  double pace = 0;
};
} // namespace

static double getMedian(std::vector<double> samples) {
  double confidence = 0;
  return estimateMedian(std::move(samples), confidence).median;
}

static std::vector<double> divide(ArrayRef<double> a, ArrayRef<double> b) {
  std::vector<double> ratios;
  for (auto [x, y] : zip(a, b))
    ratios.push_back(x / y);
  return ratios;
}

/// The entrants that work, fastest first.
static Expected<std::vector<Entrant>> runHeat(ArrayRef<const Trial *> trials,
                                              Seconds budget, Race race) {
  std::vector<ChoiceValues> values;
  for (const Trial *trial : trials)
    values.push_back(getChanges(trial->point));
  Expected<Laps> laps = race(values, budget);
  if (!laps)
    return laps.takeError();
  std::vector<Entrant> entrants;
  size_t rounds = SIZE_MAX;
  for (auto [trial, own] : zip(trials, *laps)) {
    if (own.empty())
      continue;
    entrants.push_back({trial, own});
    rounds = std::min(rounds, own.size());
  }
  std::vector<double> typical;
  for (size_t round = 0; !entrants.empty() && round < rounds; ++round) {
    std::vector<double> column;
    for (const Entrant &entrant : entrants)
      column.push_back(entrant.laps[round]);
    typical.push_back(getMedian(column));
  }
  for (Entrant &entrant : entrants)
    entrant.pace = getMedian(divide(entrant.laps, typical));
  sort(entrants,
       [](const Entrant &a, const Entrant &b) { return a.pace < b.pace; });
  return entrants;
}

static Trial crown(ArrayRef<Entrant> ranking, const Trial *standard) {
  const Entrant *winner = &ranking.front();
  const Entrant *baseline = find_if(ranking, [&](const Entrant &entrant) {
    return entrant.trial == standard;
  });
  Final final;
  if (baseline != ranking.end()) {
    final.speedup =
        estimateMedian(divide(baseline->laps, winner->laps), final.confidence);
    if (final.speedup->low <= 1 && final.speedup->median < clearSpeedup) {
      winner = baseline;
      final.speedup = {1, 1, 1};
    }
  }
  final.seconds = estimateMedian(winner->laps, final.confidence);
  Trial trial = *winner->trial;
  trial.outcome = Outcome::Ok;
  trial.message.clear();
  trial.score = trial.seconds = final.seconds.median;
  trial.final = final;
  return trial;
}

Expected<std::optional<Trial>> baton::holdFinals(const History &history,
                                                 Seconds budget, Race race) {
  std::vector<const Trial *> field = history.getLeaders(maxSemifinalists);
  if (field.empty())
    return std::nullopt;
  double bestScore = field[0]->score;
  erase_if(field, [&](const Trial *trial) {
    return trial->score > contention * bestScore;
  });
  double cost = std::max(secondsPerEntrant, callsPerEntrant * bestScore);
  size_t affordable = std::max<double>(finalists, budget.count() / 2 / cost);
  field.resize(std::min(field.size(), affordable));

  // The finals vouch only for the trials that they could race.
  double bestSeen = INFINITY;
  auto hold = [&](ArrayRef<const Trial *> trials, Seconds time) {
    Expected<std::vector<Entrant>> ranking = runHeat(trials, time, race);
    for (size_t place = 0; ranking && place < ranking->size(); ++place)
      bestSeen = std::min(bestSeen, history.getScore(*(*ranking)[place].trial));
    return ranking;
  };

  // Time the finalists in new rounds, so that a lucky heat does not count
  // twice.
  if (field.size() > finalists) {
    budget /= 2;
    Expected<std::vector<Entrant>> ranking = hold(field, budget);
    if (!ranking)
      return ranking.takeError();
    field.clear();
    for (const Entrant &entrant : ArrayRef(*ranking).take_front(finalists))
      field.push_back(entrant.trial);
  }
  const Trial *standard = history.getDefault();
  if (standard) {
    erase_if(field,
             [&](const Trial *trial) { return trial->code == standard->code; });
    field.push_back(standard);
  }
  Expected<std::vector<Entrant>> ranking = hold(field, budget);
  if (!ranking)
    return ranking.takeError();
  if (ranking->empty())
    return std::nullopt;
  Trial winner = crown(*ranking, standard);
  winner.final->bestScore = bestSeen;
  return winner;
}
