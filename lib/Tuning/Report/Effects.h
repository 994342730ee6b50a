// What a history shows of each choice, and of the candidates that failed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TUNING_REPORT_EFFECTS_H
#define BATON_LIB_TUNING_REPORT_EFFECTS_H

#include "baton/Tuning/History.h"

namespace baton {

struct Effect {
  struct Option {
    std::string label;
    bool isDefault = false;
    size_t trials = 0;
    /// Of the trials that were timed, in order.
    std::vector<double> scores;
  };

  std::string key;
  std::map<int64_t, Option> options;
  /// The number of pairs of compiled trials that differ only in this choice,
  /// how many of those have different code, and the largest ratio of a pair's
  /// scores.
  size_t pairs = 0, differentPairs = 0;
  double widestRatio = 1;

  bool changesNothing() const { return pairs > 0 && differentPairs == 0; }
};

/// The effect of each choice that had more than one option, largest first.
std::vector<Effect> findEffects(const History &history);

struct Rejection {
  const Trial *example;
  size_t count;
};

/// The trials that did not work, by their reason, the commonest first.
std::vector<Rejection> findRejections(const History &history);

} // namespace baton

#endif // BATON_LIB_TUNING_REPORT_EFFECTS_H
