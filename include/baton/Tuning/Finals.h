// Times the best trials again, to find the one that is really best.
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

/// The winner, with its `final`. It is the default unless it clearly beats the
/// default. Nothing if no trial works.
llvm::Expected<std::optional<Trial>> holdFinals(const History &history,
                                                Seconds budget, Race race);

/// The median of `samples`, between the order statistics that hold it with 95%
/// confidence, or with as much as so few samples allow.
Interval estimateMedian(std::vector<double> samples, double &confidence);

} // namespace baton

#endif // BATON_TUNING_FINALS_H
