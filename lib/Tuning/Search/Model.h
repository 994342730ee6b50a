// Predicts the speed of points from the trials so far.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TUNING_SEARCH_MODEL_H
#define BATON_LIB_TUNING_SEARCH_MODEL_H

#include "baton/Tuning/Trial.h"
#include "llvm/ADT/DenseMap.h"

namespace baton {

/// A Gaussian process. Two points are similar if they have equal or adjacent
/// values for the choices that matter. The weight of each choice is fitted too.
class Model {
public:
  struct Sample {
    const Point *point;
    /// From 0 to 1, where 1 is the best. Unlike times, speeds give very slow
    /// points little weight.
    double speed;
  };

  /// `candidates` are the points that `pick` will choose from.
  void fit(llvm::ArrayRef<Sample> samples, llvm::ArrayRef<Point> candidates);

  /// The index of the candidate with the greatest expected improvement. It then
  /// counts as tried, so that the next one differs from it.
  size_t pick();

  /// From 0 to 1: how much of the run time the choice's op is likely to take.
  static double getShare(const Offer &offer, double mostWork);

private:
  using Vector = std::vector<double>;

  struct Features {
    /// For each axis, the rank of the value from 0 to 1, or `absent`.
    std::vector<float> positions;
    /// How far the point is from the defaults.
    double deviation = 0;
  };

  struct Candidate {
    Features features;
    /// Its covariances with the samples, through the inverse of `factor`.
    Vector projection;
    double mean = 0, variance = 0;
    bool isPicked = false;
  };

  struct Axis {
    unsigned dimension;
    std::vector<int64_t> values;
    double share = 0;
    /// How fast similarity falls with distance along this axis, and the prior
    /// for that.
    double weight = 0, priorWeight = 0;
  };

  void findAxes(llvm::ArrayRef<Sample> samples,
                llvm::ArrayRef<Point> candidates);
  Features getFeatures(const Point &point) const;
  double getDistance(const Features &a, const Features &b) const;
  double getCovariance(const Features &a, const Features &b) const;
  void factorize();
  void improveWeights();

  std::vector<Axis> axes;
  llvm::DenseMap<unsigned, size_t> axisOfDimension;
  /// Kept from one fit to the next, as multiples of the prior's, by dimension.
  llvm::DenseMap<unsigned, double> learntWeights;

  std::vector<Features> inputs;
  /// Standardized speeds.
  Vector targets;
  double noise = 0, best = 0;
  /// The rows of the Cholesky factor of the samples' covariance.
  std::vector<Vector> factor;
  std::vector<Candidate> pool;
};

} // namespace baton

#endif // BATON_LIB_TUNING_SEARCH_MODEL_H
