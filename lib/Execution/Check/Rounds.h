// The kinds of input that a check tries, and how many of each.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_ROUNDS_H
#define BATON_LIB_EXECUTION_CHECK_ROUNDS_H

#include "Check/Traits.h"

namespace baton {

/// Each is sharp for some kind of fault. docs/checking.md has the details.
enum class Round : uint8_t {
  /// No value is near zero, so that every term matters.
  Typical,
  /// Small whole numbers, whose sums are exact in any order.
  Whole,
  /// Many magnitudes, and both sides of the payload's constants.
  Wide,
  /// NaN, infinities and signed zeros, or the limits of an integer type.
  Special,
  /// One element of each reduction is its largest, and one its smallest.
  Extremes,
  /// All but one element of each reduction is neutral to a sum, or to `or`.
  Zeros,
  /// The same, for a product, or for `and`.
  Ones
};

/// One set of arguments.
struct Case {
  Round round = Round::Typical;
  /// How many cases of this round came before it.
  unsigned variant = 0;
  /// Whether it is run however long that takes.
  bool isEssential = true;

  /// For a wide case: whether the terms of each reduction are of one size.
  bool scalesGroups() const { return variant % 2 == 1 && variant % 8 != 7; }
  /// Whether a few terms of a sum may dwarf all the others.
  bool hasOutliers() const {
    return round == Round::Wide || (round == Round::Extremes && variant >= 2);
  }
  /// Completes "with random inputs ...".
  llvm::StringRef describe() const;
};

/// The first case is typical, and the second is whole numbers. A small payload
/// gets hundreds more. The number follows from the work, and not from a clock,
/// so that verdicts can be repeated.
std::vector<Case> planCases(const Workload &workload, const Traits &traits);

/// Whether the reference does enough work to repay vectorizing it.
bool isLarge(const Workload &workload);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_ROUNDS_H
