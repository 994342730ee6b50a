// The finals: times the best trials again, to rule out lucky measurements.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_FINALS_H
#define BATON_TUNING_FINALS_H

#include "baton/Support/Clock.h"
#include "baton/Tuning/History.h"
#include "llvm/Support/Error.h"

namespace baton {

/// The seconds of one call, for each entrant and each round. An entrant that
/// turned out not to work has no rounds.
using Laps = std::vector<std::vector<double>>;

/// Times the entrants in turn, round after round, for about `budget` in all.
using Race = llvm::function_ref<llvm::Expected<Laps>(
    llvm::ArrayRef<ChoiceValues> entrants, Seconds budget)>;

/// Returns the winner, with its `final` set. The default wins unless another
/// trial clearly beats it. Returns `std::nullopt` if no trial works.
llvm::Expected<std::optional<Trial>> holdFinals(const History &history,
                                                Seconds budget, Race race);

/// The median of `samples`, with a 95% confidence interval from order
/// statistics. With too few samples the confidence is lower, and `confidence`
/// receives it.
Interval estimateMedian(std::vector<double> samples, double &confidence);

} // namespace baton

#endif // BATON_TUNING_FINALS_H
