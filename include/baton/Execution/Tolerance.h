// How far each element of a right result may be from the reference's.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_TOLERANCE_H
#define BATON_EXECUTION_TOLERANCE_H

#include "baton/Execution/Array.h"

#include <map>

namespace baton {

/// Measured rather than assumed: it is a multiple of how far random rounding
/// errors move the element, or those of about its size.
class Tolerance {
public:
  /// `expected` must outlive this.
  static llvm::Expected<Tolerance> create(const Array &expected);

  /// Takes note of the result of a noisy run. A child process may do this.
  void addSample(const Array &noisy);
  /// Gives up on the elements that a run on other garbage has changed.
  void markUndefined(const Array &other);
  /// Whether it is an array of integers, some of which have moved.
  bool hasUnsteadyIntegers() const;
  /// Call this after adding samples.
  void update();

  /// Infinite where the element proves nothing.
  double get(size_t index) const;
  /// How far an element of `actual` is from the expected one.
  double measure(const Array &actual, size_t index) const;
  bool accepts(const Array &actual, size_t index) const;
  /// How many elements are NaN, or prove nothing.
  size_t countUnchecked() const;

private:
  Tolerance(const Array &expected, Array noise);

  const Array *expected;
  /// The largest distance that each element has been seen to move.
  Array noise;
  /// The typical noise of the elements up to each binary exponent.
  std::map<int, double> typicalNoise;
  /// A few units in the last place, relative and near zero.
  double relativeSlack = 0, absoluteSlack = 0;
};

} // namespace baton

#endif // BATON_EXECUTION_TOLERANCE_H
