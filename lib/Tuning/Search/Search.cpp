// Picks the points to try. A callback measures them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Search.h"
#include "Model.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/Sequence.h"

#include <random>
#include <unordered_set>

using namespace llvm;
using namespace baton;

/// These bound the model's time and memory, however long the history is.
static constexpr size_t bestSamples = 80, recentSamples = 80;
static constexpr size_t candidateDraws = 1200;
/// Speeds are raised to this power, so that the fit focuses on the fast points.
static constexpr double emphasis = 2;
/// How many of the best trials the candidates are variations of.
static constexpr size_t parentCount = 8;

namespace {
/// Reproducible random choices. The C++ standard specifies this engine's
/// output, but not that of its distributions, so those are avoided.
class Dice {
public:
  Dice(uint64_t seed, uint64_t stream) {
    std::seed_seq sequence{uint32_t(seed), uint32_t(seed >> 32),
                           uint32_t(stream)};
    engine.seed(sequence);
  }

  size_t below(size_t bound) { return engine() % bound; }
  bool chance(double odds) { return (engine() >> 11) * 0x1p-53 < odds; }
  int64_t pick(const Offer &offer) {
    return offer.options[below(offer.options.size())];
  }

private:
  std::mt19937_64 engine;
};

/// Points in the order added, each once.
struct PointSet {
  bool insert(const Point &point) {
    hash_code hash(0);
    for (Decision decision : point)
      hash = hash_combine(hash, decision.offer->dimension, decision.value);
    if (!hashes.insert(hash).second)
      return false;
    points.push_back(point);
    return true;
  }

  std::vector<Point> points;
  std::unordered_set<size_t> hashes;
};
} // namespace

static int64_t getDefault(const Offer &offer) { return offer.defaultValue; }

Search::Search(History &history, const SearchOptions &options)
    : history(history), options(options), model(std::make_unique<Model>()) {}

Search::~Search() = default;

/// The best trials in order, and then the latest of the others.
static std::vector<Model::Sample> getSamples(const History &history) {
  std::vector<Model::Sample> samples;
  double fastest = 0, slowest = INFINITY;
  for (const Trial &trial : history.getTrials()) {
    double score = history.getScore(trial), speed = score > 0 ? 1 / score : 0;
    samples.push_back({&trial.point, speed});
    fastest = std::max(fastest, speed);
    slowest = speed > 0 ? std::min(slowest, speed) : slowest;
  }
  // A failure counts as a little worse than the worst that works.
  for (Model::Sample &sample : samples)
    sample.speed =
        fastest == 0 ? 0
                     : std::pow(std::max(sample.speed, 0.9 * slowest) / fastest,
                                emphasis);

  auto order = to_vector(seq(samples.size()));
  auto *rest = order.begin() + std::min(order.size(), bestSamples);
  std::partial_sort(order.begin(), rest, order.end(), [&](size_t a, size_t b) {
    return std::pair(-samples[a].speed, a) < std::pair(-samples[b].speed, b);
  });
  std::sort(rest, order.end(), std::greater());
  std::vector<Model::Sample> chosen;
  for (size_t index : ArrayRef(order).take_front(bestSamples + recentSamples))
    chosen.push_back(samples[index]);
  return chosen;
}

/// Variations of the best points: mostly small ones, and mostly of the ops that
/// do the most work.
static std::vector<Point> drawCandidates(const Space &space,
                                         ArrayRef<const Point *> parents,
                                         ArrayRef<Point> taken, Dice &dice) {
  double mostWork = 0, shares = 0;
  for (Decision decision : *parents.front())
    mostWork = std::max(mostWork, decision.offer->work);
  auto getShare = [&](const Offer &offer) {
    return std::min(1.0, Model::getShare(offer, mostWork));
  };
  for (Decision decision : *parents.front())
    shares +=
        decision.offer->options.size() > 1 ? getShare(*decision.offer) : 0;

  PointSet candidates;
  for (const Point &point : taken)
    candidates.insert(point);
  for (size_t draw = 0; draw < candidateDraws; ++draw) {
    const Point &parent = *parents[dice.below(dice.below(parents.size()) + 1)];
    double changes = draw % 8 == 0 ? shares : 1 + draw % 3;
    bool keepsDefaults = dice.chance(0.5);
    DenseMap<unsigned, Decision> inherited;
    for (Decision decision : parent)
      inherited.insert({decision.offer->dimension, decision});
    space.visit(
        [&](const Offer &offer) {
          if (dice.chance(changes * getShare(offer) / std::max(shares, 1.0)))
            return dice.pick(offer);
          auto old = inherited.find(offer.dimension);
          if (old == inherited.end() ||
              (keepsDefaults && old->second.isDefault()))
            return offer.defaultValue;
          return old->second.offer == &offer
                     ? old->second.value
                     : offer.resolve({{offer.key, old->second.value}});
        },
        [&](const Point &point) {
          candidates.insert(point);
          return true;
        });
  }
  return ArrayRef(candidates.points).drop_front(taken.size());
}

void Search::proposeByModel(size_t count, std::vector<Point> &points) {
  std::vector<Model::Sample> samples = getSamples(history);
  // The default is the only point that can be pending here. It is presumed
  // good.
  if (!points.empty())
    samples.insert(samples.begin(), {&points.front(), 1});
  if (samples.empty())
    return;
  std::vector<const Point *> parents;
  for (Model::Sample sample : ArrayRef(samples).take_front(parentCount))
    parents.push_back(sample.point);
  Dice dice(options.seed, history.getTrials().size());
  std::vector<Point> candidates =
      drawCandidates(history.getSpace(), parents, points, dice);
  model->fit(samples, candidates);
  count = std::min(count, points.size() + candidates.size());
  while (points.size() < count)
    points.push_back(candidates[model->pick()]);
}

std::vector<Point> Search::propose(size_t count) {
  size_t tried = history.getTrials().size();
  count = std::min(count, options.trials - std::min(tried, options.trials));
  const Space &space = history.getSpace();
  std::vector<Point> points;
  if (count == 0)
    return points;
  space.visit(getDefault, [&](const Point &point) {
    if (isDefault(point))
      points.push_back(point);
    return true;
  });
  if (options.strategy == Strategy::Model)
    proposeByModel(count, points);

  PointSet batch;
  for (const Point &point : points)
    batch.insert(point);
  if (options.strategy == Strategy::Exhaustive && points.size() < count)
    space.visit(getDefault, [&](const Point &point) {
      return batch.insert(point) && batch.points.size() == count;
    });
  for (size_t size = batch.points.size(); size < count; ++size) {
    // Use a random stream for each trial, so that a resumed search continues as
    // the original would have.
    Dice dice(options.seed, tried + size);
    space.visit([&](const Offer &offer) { return dice.pick(offer); },
                [&](const Point &point) { return batch.insert(point); });
    if (batch.points.size() == size)
      break;
  }
  return std::move(batch.points);
}

void Search::run(size_t count, Measure measure) {
  while (count > 0) {
    std::vector<Point> points = propose(count);
    if (points.empty())
      return;
    size_t tried = history.getTrials().size();
    count = measure(points);
    // A script that fails early, or is not deterministic, must not stall the
    // search.
    if (count > 0 && history.getTrials().size() == tried)
      history.getSpace().abandon(points.front());
  }
}
