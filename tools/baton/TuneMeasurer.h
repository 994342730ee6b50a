// What the tuner asks of whatever compiles and times its candidates.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TUNEMEASURER_H
#define BATON_TOOLS_BATON_TUNEMEASURER_H

#include "TrialFlags.h"
#include "baton/Tuning/Finals.h"

#include <chrono>
#include <cmath>

namespace baton {

/// In seconds, on a steady clock.
inline double getNow() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

/// In seconds since 1970.
inline double getTimeOfDay() {
  return std::chrono::duration<double>(
             std::chrono::system_clock::now().time_since_epoch())
      .count();
}

struct Batch {
  /// Each holds the values that are not to be defaults.
  std::vector<ChoiceValues> candidates;
  /// The best candidate so far, if `bestScore` is not 0.
  ChoiceValues best;
  double bestScore = 0;
  /// Code that needs no timing.
  std::vector<uint64_t> knownCodes;
  /// By `getNow`. Candidates that it cuts short give no trial; the default
  /// always gives one.
  double deadline = INFINITY;
};

/// Takes each trial as it ends. An error ends the batch.
using TrialSink = llvm::function_ref<llvm::Error(Trial)>;

class Measurer {
public:
  virtual ~Measurer() = default;

  /// How many candidates can be compiled at once.
  virtual size_t getWidth() const = 0;

  virtual llvm::Error measure(const Batch &batch, TrialSink sink) = 0;

  /// As for `Race`. An entrant that turns out not to work gives a trial.
  virtual llvm::Expected<Laps> race(llvm::ArrayRef<ChoiceValues> entrants,
                                    double seconds, TrialSink sink) = 0;
};

} // namespace baton

#endif // BATON_TOOLS_BATON_TUNEMEASURER_H
