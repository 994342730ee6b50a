// Schedules and compiles candidates, each in a process of its own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_BUILDER_H
#define BATON_TUNING_BUILDER_H

#include "baton/Tuning/Measurer.h"

namespace baton {

struct Build {
  /// Has the point and the hash of the code. Its outcome is `Ok` if an object
  /// was built.
  Trial trial;
  std::string object;
};

class Builder {
public:
  /// `lowering` finishes what the job's script leaves.
  Builder(Job &job, const Script &lowering, Signature signature,
          TrialOptions options);

  const TrialOptions &getOptions() const { return options; }

  /// Runs the script with its defaults, without compiling, to discover its
  /// choices. `log` receives its diagnostics.
  llvm::Expected<Point> probe(std::string &log);

  /// The default time limit of a build depends on this.
  Seconds probeTime{};

  /// How many builds run in parallel: one for each core that this process may
  /// use.
  static size_t getWidth();

  /// Builds on all cores, while this process does `meanwhile`, if any. A
  /// candidate is left out if it cannot start by `lastStart`, or end by
  /// `deadline`.
  llvm::Expected<std::vector<std::optional<Build>>>
  buildAll(llvm::ArrayRef<ChoiceValues> candidates, Instant lastStart,
           Instant deadline, llvm::function_ref<llvm::Error()> meanwhile);

private:
  llvm::Expected<Build> build(const ChoiceValues &changes, Seconds timeLimit,
                              bool compiles, std::string &log);
  llvm::Expected<std::string> work(const ChoiceValues &changes, bool compiles,
                                   llvm::raw_ostream &decisions);
  Seconds getTimeLimit(const ChoiceValues &changes) const;

  Job &job;
  const Script &lowering;
  Signature signature;
  TrialOptions options;
};

/// Sets the outcome and message of `trial` from the error of a child process.
void recordFault(Trial &trial, llvm::Error error);

} // namespace baton

#endif // BATON_TUNING_BUILDER_H
