// Predicts the speed of points from the trials so far.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Model.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

#include <cmath>
#include <numbers>
#include <numeric>

using namespace llvm;
using namespace baton;

static constexpr float absent = -1;
/// The part of the distance between two values that applies whenever they
/// differ. The rest is proportional to the difference in rank, since options
/// are mostly sizes.
static constexpr double categorical = 0.25;
/// The weights of all axes together, before anything is learnt.
static constexpr double totalPriorWeight = 2;
/// The variance of the standardized speeds, over the whole space.
static constexpr double amplitude = 2;
/// The variance of a weight's logarithm about the prior's.
static constexpr double weightVariance = 0.8;
static constexpr unsigned weightSteps = 6;
/// The script's author chose the defaults, so the prior expects each change to
/// cost this many standard deviations of speed, with this variance.
static constexpr double deviationCost = 0.08, deviationVariance = 0.006;
/// The measurement error of a sample's speed, on a scale where the best is 1.
static constexpr double timingError = 0.025;

static double dot(ArrayRef<double> a, ArrayRef<double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

/// Solves `lower` x = `b` in place, for the leading rows of a triangle.
static void solve(ArrayRef<std::vector<double>> lower,
                  MutableArrayRef<double> b) {
  for (size_t i = 0; i < b.size(); ++i)
    b[i] = (b[i] - dot(b.take_front(i), lower[i])) / lower[i][i];
}

static double getAxisDistance(float a, float b) {
  if (a == b)
    return 0;
  if (a == absent || b == absent)
    return categorical + (1 - categorical) / 2;
  return categorical + (1 - categorical) * std::abs(a - b);
}

double Model::getShare(const Offer &offer, double mostWork) {
  if (offer.work <= 0)
    return 1;
  // Ops with little arithmetic are mostly memory-bound, so they take a larger
  // share of the time than of the work.
  return std::max(0.02, std::sqrt(offer.work / mostWork));
}

void Model::findAxes(ArrayRef<Sample> samples, ArrayRef<Point> candidates) {
  SetVector<const Offer *> offers;
  auto collect = [&](const Point &point) {
    for (Decision decision : point)
      offers.insert(decision.offer);
  };
  for (const Sample &sample : samples)
    collect(*sample.point);
  for_each(candidates, collect);
  double mostWork = 0;
  for (const Offer *offer : offers)
    mostWork = std::max(mostWork, offer->work);

  MapVector<unsigned, Axis> found;
  for (const Offer *offer : offers) {
    Axis &axis = found[offer->dimension];
    axis.dimension = offer->dimension;
    append_range(axis.values, offer->options);
    axis.share = std::max(axis.share, getShare(*offer, mostWork));
  }
  axes.clear();
  axisOfDimension.clear();
  double shares = 0;
  for (Axis &axis : make_second_range(found)) {
    sort(axis.values);
    axis.values.erase(llvm::unique(axis.values), axis.values.end());
    if (axis.values.size() < 2)
      continue;
    shares += axis.share;
    axisOfDimension[axis.dimension] = axes.size();
    axes.push_back(std::move(axis));
  }
  for (Axis &axis : axes) {
    axis.priorWeight = totalPriorWeight * axis.share / shares;
    axis.weight = axis.priorWeight * learntWeights.lookup_or(axis.dimension, 1);
  }
}

Model::Features Model::getFeatures(const Point &point) const {
  Features features{std::vector<float>(axes.size(), absent)};
  for (Decision decision : point) {
    auto index = axisOfDimension.find(decision.offer->dimension);
    if (index == axisOfDimension.end())
      continue;
    const Axis &axis = axes[index->second];
    features.positions[index->second] =
        float(lower_bound(axis.values, decision.value) - axis.values.begin()) /
        float(axis.values.size() - 1);
    features.deviation += decision.isDefault() ? 0 : axis.share;
  }
  return features;
}

double Model::getDistance(const Features &a, const Features &b) const {
  double distance = 0;
  for (size_t i = 0; i < axes.size(); ++i)
    distance +=
        axes[i].weight * getAxisDistance(a.positions[i], b.positions[i]);
  return distance;
}

/// The constant stands for the unknown mean.
double Model::getCovariance(const Features &a, const Features &b) const {
  return 1 + amplitude * std::exp(-getDistance(a, b)) +
         deviationVariance * a.deviation * b.deviation;
}

void Model::factorize() {
  factor.clear();
  for (auto [index, input] : enumerate(inputs)) {
    Vector row;
    for (const Features &earlier : ArrayRef(inputs).take_front(index))
      row.push_back(getCovariance(input, earlier));
    solve(factor, row);
    double rest = getCovariance(input, input) - dot(row, row);
    row.push_back(std::sqrt(std::max(rest, 0.0) + noise));
    factor.push_back(std::move(row));
  }
}

/// One bounded step up the gradient of the weights' posterior.
void Model::improveWeights() {
  size_t n = inputs.size();
  Vector whitened = targets;
  solve(factor, whitened);
  // The columns of the factor's inverse give the covariance's inverse.
  std::vector<Vector> columns(n, Vector(n));
  Vector alpha(n);
  for (size_t i = 0; i < n; ++i) {
    Vector &column = columns[i];
    column[i] = 1 / factor[i][i];
    for (size_t j = i + 1; j < n; ++j)
      column[j] = -dot(ArrayRef(column).slice(i, j - i),
                       ArrayRef(factor[j]).drop_front(i)) /
                  factor[j][j];
    alpha[i] = dot(column, whitened);
  }
  Vector gradient(axes.size());
  for (size_t i = 0; i < n; ++i) {
    for (size_t j = 0; j < i; ++j) {
      double inverse = dot(ArrayRef(columns[i]).drop_front(i),
                           ArrayRef(columns[j]).drop_front(i));
      double pull = (alpha[i] * alpha[j] - inverse) * amplitude *
                    std::exp(-getDistance(inputs[i], inputs[j]));
      for (size_t k = 0; k < axes.size(); ++k)
        gradient[k] -= pull * getAxisDistance(inputs[i].positions[k],
                                              inputs[j].positions[k]);
    }
  }
  for (auto [axis, slope] : zip(axes, gradient)) {
    double ascent = slope * axis.weight -
                    std::log(axis.weight / axis.priorWeight) / weightVariance;
    axis.weight *= std::exp(0.3 * std::tanh(ascent / 2));
    learntWeights[axis.dimension] = axis.weight / axis.priorWeight;
  }
}

void Model::fit(ArrayRef<Sample> samples, ArrayRef<Point> candidates) {
  findAxes(samples, candidates);
  double mean = 0, variance = 0;
  for (const Sample &sample : samples)
    mean += sample.speed / samples.size();
  for (const Sample &sample : samples)
    variance += std::pow(sample.speed - mean, 2) / samples.size();
  double spread = std::max(std::sqrt(variance), 2 * timingError);
  noise = std::pow(timingError / spread, 2) + 1e-3;

  inputs.clear();
  targets.clear();
  for (const Sample &sample : samples) {
    inputs.push_back(getFeatures(*sample.point));
    targets.push_back((sample.speed - mean) / spread +
                      deviationCost * inputs.back().deviation);
  }
  best = samples.empty() ? 0 : (1 - mean) / spread;
  factorize();
  for (unsigned step = 0; step < weightSteps; ++step) {
    improveWeights();
    factorize();
  }

  Vector whitened = targets;
  solve(factor, whitened);
  pool.clear();
  for (const Point &point : candidates) {
    Candidate &candidate = pool.emplace_back(Candidate{getFeatures(point)});
    const Features &features = candidate.features;
    for (const Features &input : inputs)
      candidate.projection.push_back(getCovariance(features, input));
    solve(factor, candidate.projection);
    candidate.mean = dot(candidate.projection, whitened) -
                     deviationCost * features.deviation;
    candidate.variance = getCovariance(features, features) -
                         dot(candidate.projection, candidate.projection);
  }
}

static double getExpectedImprovement(double lead, double variance) {
  double sigma = std::sqrt(std::max(variance, 1e-9)), z = lead / sigma;
  return lead * std::erfc(-z / std::numbers::sqrt2) / 2 +
         sigma * std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi);
}

size_t Model::pick() {
  size_t index = 0;
  double most = -INFINITY;
  for (auto [position, candidate] : enumerate(pool)) {
    double gain =
        getExpectedImprovement(candidate.mean - best, candidate.variance);
    if (!candidate.isPicked && gain > most) {
      most = gain;
      index = position;
    }
  }
  // Treat the pick as measured at its predicted value, so only variances
  // change.
  pool[index].isPicked = true;
  const Candidate picked = pool[index];
  best = std::max(best, picked.mean);
  double pivot = std::sqrt(std::max(picked.variance, 0.0) + noise);
  for (Candidate &candidate : pool) {
    double shared = (getCovariance(candidate.features, picked.features) -
                     dot(candidate.projection, picked.projection)) /
                    pivot;
    candidate.projection.push_back(shared);
    candidate.variance -= shared * shared;
  }
  return index;
}
