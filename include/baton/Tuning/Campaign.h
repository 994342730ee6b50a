// One run of the tuner: its search, its finals and its database.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_CAMPAIGN_H
#define BATON_TUNING_CAMPAIGN_H

#include "baton/Tuning/Database.h"
#include "baton/Tuning/Measurer.h"
#include "baton/Tuning/Search.h"
#include "baton/Tuning/TuningObserver.h"

namespace baton {

class Campaign {
public:
  /// `database` may be null.
  Campaign(Key key, std::unique_ptr<Database> database,
           const TrialOptions &trialOptions, TuningObserver &observer)
      : key(std::move(key)), database(std::move(database)),
        trialOptions(trialOptions), observer(observer),
        history(trialOptions.describeLimits()) {}

  /// Reads the trials that earlier runs and concurrent tuners have recorded.
  llvm::Error catchUp();
  void warnOfDamage() const;

  History &getHistory() { return history; }

  /// Runs the search and then the finals, finishing by `end`. The first batch
  /// is built while the reference runs, so its size depends on `operations`,
  /// the amount of arithmetic in the reference.
  llvm::Error tune(Measurer &measurer, const SearchOptions &options,
                   Instant start, Instant end, double operations);

private:
  llvm::Error record(Trial trial);
  llvm::Error search(Measurer &measurer, const SearchOptions &options,
                     Instant deadline, double operations);

  Key key;
  std::unique_ptr<Database> database;
  const TrialOptions &trialOptions;
  TuningObserver &observer;
  History history;
  /// How many records of the key this run has written, and has read.
  size_t written = 0, read = 0;
};

/// Builds a measurer's batch from `points`, with the best trial and the known
/// code from `history`.
Batch makeBatch(const History &history, llvm::ArrayRef<Point> points);

} // namespace baton

#endif // BATON_TUNING_CAMPAIGN_H
