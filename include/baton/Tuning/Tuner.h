// Searches a job's choices for the fastest checked kernel.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_TUNER_H
#define BATON_TUNING_TUNER_H

#include "baton/Tuning/Campaign.h"
#include "baton/Tuning/Slurm.h"

namespace baton {

struct TuningOptions {
  TrialOptions trial;
  SearchOptions search;
  /// For the whole run, from `start`. Time in Slurm's queue does not count.
  Seconds budget = std::chrono::minutes(1);
  Instant start = getNow();
  /// The path of a database to resume from and add to.
  std::optional<std::string> database;
  /// Without this, the trials run on this machine.
  std::optional<SlurmOptions> slurm;
};

class Tuner {
public:
  /// Runs the script once to learn what it offers, and reads the database.
  static llvm::Expected<std::unique_ptr<Tuner>>
  create(Job &job, TuningOptions options, TuningObserver &observer);

  /// Searches, and then times the finalists again. After an error or
  /// `cancelIsolated`, the history has the trials so far.
  llvm::Error run();

  /// Writes the next trials as tasks for `serveTasks`, and runs none.
  llvm::Error writeTasks(llvm::raw_ostream &stream);

  /// Writes the job's script with `trial`'s choices and the target fixed.
  void writeScript(llvm::raw_ostream &stream, const Trial &trial) const;

  const History &getHistory() const { return campaign->getHistory(); }
  /// How many of those trials came from the database.
  size_t countResumed() const { return resumed; }
  Seconds getElapsed() const { return getNow() - options.start; }
  /// What the script printed with its defaults.
  llvm::StringRef getScriptLog() const { return scriptLog; }

private:
  Tuner(Job &job, TuningOptions options, TuningObserver &observer)
      : job(job), options(std::move(options)), observer(observer) {}
  llvm::Error prepare();
  llvm::Error startSlurm();

  Job &job;
  TuningOptions options;
  TuningObserver &observer;
  Key key;
  std::string scriptLog;
  /// The arithmetic operations in one call, or 0 if the inputs are on other
  /// machines.
  double operations = 0;
  size_t resumed = 0;
  std::optional<Builder> builder;
  std::unique_ptr<Measurer> measurer;
  std::unique_ptr<Campaign> campaign;
};

} // namespace baton

#endif // BATON_TUNING_TUNER_H
