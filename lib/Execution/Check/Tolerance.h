// How far each element of a correct result may be from the reference.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_TOLERANCE_H
#define BATON_LIB_EXECUTION_CHECK_TOLERANCE_H

#include "baton/Execution/Array.h"
#include <cmath>
#include <vector>

namespace baton {

/// The tolerance is measured, by running the reference with random rounding
/// errors. Where those move nothing, it is zero.
class Tolerance {
public:
  static constexpr double signOfZero =
      std::numeric_limits<double>::denorm_min();

  /// `noise` is an array of f64 that holds what the samples have shown.
  Tolerance(const Array &expected, const Array &noise);

  /// Allows `multiple` times the distance to each element of `noisy`.
  void addSample(const Array &noisy, double multiple);
  /// Stops checking the elements that differ in `other`, which is from a run
  /// with other garbage in its uninitialized memory. Returns whether any do.
  bool markUndefined(const Array &other);
  /// Takes the samples into account. Until then the tolerance is zero.
  void update();

  bool isUndefined(size_t index) const {
    return std::isnan(noise.getFloat(index));
  }
  /// Whether noise moves a float by its whole size. It may then be a quotient
  /// whose divisor is near zero, and have any value. So may an integer that
  /// moves at all, if the payload `mixesBits`.
  bool isLost(size_t index, bool mixesBits) const;
  double get(size_t index) const;
  /// How far an element of `actual` is from the expected one. That is 0 for two
  /// NaNs, `signOfZero` for zeros of different sign, and infinite for other
  /// pairs that differ and are not finite.
  double measure(const Array &actual, size_t index) const;

  /// Whether an element at this distance agrees with the reference in a way
  /// that a wrong one would not, however large its tolerance.
  bool isClose(size_t index, double distance) const;

private:
  Array expected, noise;
  /// The usual noise of elements, by their biased exponent as an f64.
  std::vector<double> usualNoise;
  double ulp = 0;
  /// Added to every tolerance, if there is any noise.
  double relativeSlack = 0, absoluteSlack = 0;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_TOLERANCE_H
