// Measures candidates on workers that run under Slurm.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_SLURM_H
#define BATON_TUNING_SLURM_H

#include "baton/Tuning/TuningObserver.h"
#include "baton/Tuning/WorkerProtocol.h"

#include <list>

namespace baton {

struct SlurmOptions {
  unsigned jobs = 1;
  /// For `srun`, ahead of the worker's command.
  std::vector<std::string> arguments;
  /// Baton's path on the nodes.
  std::string program;
};

/// Slurm decides where and when each worker runs. A worker is long-lived, so it
/// computes the reference only once. It communicates through the standard
/// streams of `srun`, so no shared file system is needed.
class SlurmPool : public Measurer {
public:
  SlurmPool(WorkerJob job, SlurmOptions options, TuningObserver &observer);
  ~SlurmPool() override;

  /// Waits for the first worker that can run the job, and returns its key. Only
  /// workers with the same key are used.
  llvm::Expected<Key> start();

  size_t getWidth() const override;
  llvm::Error measure(const Batch &batch, TrialSink sink) override;
  llvm::Expected<Laps> race(llvm::ArrayRef<ChoiceValues> entrants,
                            Seconds budget, TrialSink sink) override;

private:
  struct Worker {
    ~Worker();

    int process = -1, socket = -1;
    std::string inbox, outbox;
    /// How many candidates it builds in parallel; 0 until it has answered.
    size_t width = 0;
    size_t codesSent = 0;
    /// What it is working on, if it has answered.
    std::optional<Task> task;
  };

  llvm::Error launch();
  llvm::Error serve(const Batch &batch, TrialSink sink);
  void assign(Worker &worker, const Batch &batch);
  llvm::Expected<bool> exchange(Worker &worker, TrialSink sink);
  bool admit(Worker &worker, const Reply &reply);
  llvm::Error replace(std::list<Worker>::iterator worker);

  WorkerJob job;
  SlurmOptions options;
  TuningObserver &observer;
  std::optional<Key> key;
  std::list<Worker> workers;
  std::deque<Task> waiting;
  Laps laps;
  std::vector<std::string> unlikeNodes;
  /// How many workers have been lost since a task was last finished.
  unsigned losses = 0;
};

} // namespace baton

#endif // BATON_TUNING_SLURM_H
