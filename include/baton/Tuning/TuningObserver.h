// What a search tells its caller while it runs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_TUNINGOBSERVER_H
#define BATON_TUNING_TUNINGOBSERVER_H

#include "baton/Support/Clock.h"
#include "baton/Tuning/History.h"

namespace baton {

class TuningObserver {
public:
  virtual ~TuningObserver() = default;

  /// The search will end by `end`, or when `history` has `mostTrials`.
  virtual void start(const History &history, Instant end, size_t mostTrials) {}
  /// The history has one more trial.
  virtual void addTrial() {}
  virtual void setActivity(llvm::StringRef activity) {}
  virtual void warn(const llvm::Twine &message) {}
  /// Passes on text for the user from a script, a database or a Slurm job.
  virtual void relay(llvm::StringRef text) {}
};

} // namespace baton

#endif // BATON_TUNING_TUNINGOBSERVER_H
