// Checks and times candidates on this machine.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_BENCH_H
#define BATON_TUNING_BENCH_H

#include "baton/Tuning/Builder.h"
#include <cmath>

#include <unordered_set>

namespace baton {

/// Compiles a batch on all cores, and then times it with nothing else running.
class Bench : public Measurer {
public:
  Bench(Job &job, Builder &builder, Inputs inputs);

  size_t getWidth() const override { return Builder::getWidth(); }
  llvm::Error measure(const Batch &batch, TrialSink sink) override;
  llvm::Expected<Laps> race(llvm::ArrayRef<ChoiceValues> entrants,
                            Seconds budget, TrialSink sink) override;

private:
  /// A fast kernel that serves as a baseline. It is timed alternately with each
  /// candidate, on the same buffers. Load on the machine slows both alike, so
  /// the ratio of their times is stable.
  struct Yardstick {
    std::string object;
    double score = 0;
    /// The most recent of its timings.
    double seconds = 0;
  };

  /// The result of a child process that timed a candidate.
  struct Timing {
    double seconds = INFINITY, yardstickSeconds = INFINITY;
    bool isBehind = false;
  };

  llvm::Error prepareReference();
  /// The first call also computes the reference, while the builds run.
  llvm::Expected<std::vector<std::optional<Build>>>
  buildAll(llvm::ArrayRef<ChoiceValues> candidates, Instant lastStart,
           Instant deadline);
  Seconds getTimeLimit(Instant deadline = noDeadline) const;
  Seconds getCutOff() const;
  llvm::Expected<Runner &> startRunner(llvm::StringRef object);
  llvm::Expected<Timing> runAndTime(llvm::StringRef object, Instant deadline);
  double getScore(const Timing &timing) const;
  Timing alternate(Runner &runner, Seconds firstCall, Instant deadline) const;
  llvm::Error compare(Trial &trial);
  CheckOptions getCheckOptions(Instant deadline = noDeadline) const;
  llvm::Error checkBriefly(Build &build, Instant deadline = noDeadline);
  llvm::Error checkFully(Build &build);
  llvm::Error judge(Build &build, Instant deadline);
  void keep(Build build);
  llvm::Error deliver(Trial trial, TrialSink sink) const;
  llvm::Expected<std::vector<double>>
  runRound(llvm::ArrayRef<const Build *> builds, size_t round, Seconds budget);

  Job &job;
  Builder &builder;
  const TrialOptions &options;
  /// The inputs move into the reference, when that is first needed.
  std::optional<Inputs> inputs;
  std::optional<Reference> reference;
  Outputs outputs;
  /// Hashes of outputs that passed the check. Many kernels give bit-identical
  /// outputs, which need not be compared again.
  std::unordered_set<uint64_t> rightOutputs;
  std::unordered_set<uint64_t> knownCodes, verifiedCodes;
  Yardstick yardstick;
  double bestScore = INFINITY;
  /// The default and the best few, for the finals.
  std::map<ChoiceValues, Build> kept;
};

} // namespace baton

#endif // BATON_TUNING_BENCH_H
