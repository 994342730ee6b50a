// What the tuner asks of whatever compiles and times its candidates.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_MEASURER_H
#define BATON_TUNING_MEASURER_H

#include "baton/Tuning/Finals.h"
#include "baton/Tuning/TrialOptions.h"

namespace baton {

struct Batch {
  /// Each candidate lists only the choices that differ from their defaults.
  std::vector<ChoiceValues> candidates;
  /// The best candidate so far, if `bestScore` is not 0.
  ChoiceValues best;
  double bestScore = 0;
  /// The hashes of kernels that need not be timed again.
  std::vector<uint64_t> knownCodes;
  /// A candidate that the deadline interrupts gives no trial. The default
  /// candidate always gives one.
  Instant deadline = noDeadline;
};

/// Takes each trial as it ends. An error ends the batch.
using TrialSink = llvm::function_ref<llvm::Error(Trial)>;

/// The best three, and the default.
constexpr size_t mostFinalists = 4;

class Measurer {
public:
  virtual ~Measurer() = default;

  /// How many candidates can be compiled at once.
  virtual size_t getWidth() const = 0;

  virtual llvm::Error measure(const Batch &batch, TrialSink sink) = 0;

  /// As for `Race`. An entrant that turns out not to work gives a trial. A race
  /// of at most `mostFinalists` may be reported, so each gets the whole check.
  virtual llvm::Expected<Laps> race(llvm::ArrayRef<ChoiceValues> entrants,
                                    Seconds budget, TrialSink sink) = 0;
};

} // namespace baton

#endif // BATON_TUNING_MEASURER_H
