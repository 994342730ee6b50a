// How far each element of a correct result may be from the reference.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_TOLERANCE_H
#define BATON_EXECUTION_TOLERANCE_H

#include "baton/Execution/Array.h"

#include <map>

namespace baton {

/// The tolerance is measured, by running the reference with random rounding
/// errors. It is a multiple of how far those move the element, or move other
/// elements of similar magnitude.
class Tolerance {
public:
  /// `expected` must outlive this.
  static llvm::Expected<Tolerance> create(const Array &expected);

  /// Takes note of the result of a noisy run. A child process may do this.
  void addSample(const Array &noisy);
  /// Stops checking the elements that differ in `other`, which is from a run
  /// with other garbage in its uninitialized memory.
  void markUndefined(const Array &other);
  /// Whether the array holds integers, and some differed in a noisy run.
  bool hasUnsteadyIntegers() const;
  /// Call this after adding samples.
  void update();

  /// Infinite for an element that cannot be checked.
  double get(size_t index) const;
  /// How far an element of `actual` is from the expected one.
  double measure(const Array &actual, size_t index) const;
  bool accepts(const Array &actual, size_t index) const;
  /// How many elements are NaN, or otherwise cannot be checked.
  size_t countUnchecked() const;

private:
  Tolerance(const Array &expected, Array noise);

  const Array *expected;
  /// The largest distance that each element has been seen to move.
  Array noise;
  /// The typical noise of elements by magnitude. Each key is the largest binary
  /// exponent in a pool of elements.
  std::map<int, double> typicalNoise;
  /// Added to every tolerance: a few ULPs, and an absolute amount for values
  /// near zero.
  double relativeSlack = 0, absoluteSlack = 0;
};

} // namespace baton

#endif // BATON_EXECUTION_TOLERANCE_H
