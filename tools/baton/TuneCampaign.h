// One run of the tuner: its search, its finals and its database.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TUNECAMPAIGN_H
#define BATON_TOOLS_BATON_TUNECAMPAIGN_H

#include "TuneMeasurer.h"
#include "baton/Tuning/Database.h"
#include "baton/Tuning/Search.h"

namespace baton {

class Progress;

class Campaign {
public:
  /// `database` may be null.
  Campaign(Key key, std::unique_ptr<Database> database)
      : key(std::move(key)), database(std::move(database)),
        history(getTrialFlags().describeLimits()) {}

  /// Takes in the trials of earlier runs, and of other tuners at work now.
  llvm::Error catchUp();
  void warnOfDamage() const;

  History &getHistory() { return history; }

  /// Searches, and holds the finals, all by `end`. The first batch is built
  /// while the reference runs, which has `operations` to do.
  llvm::Error tune(Measurer &measurer, const SearchOptions &options,
                   double start, double end, double operations);

private:
  llvm::Error record(Trial trial, Progress &progress);
  llvm::Error search(Measurer &measurer, const SearchOptions &options,
                     double deadline, double operations, Progress &progress);

  Key key;
  std::unique_ptr<Database> database;
  History history;
  /// How many records of the key this run has written, and has read.
  size_t written = 0, read = 0;
};

/// `points` and what `history` knows, for a measurer.
Batch makeBatch(const History &history, llvm::ArrayRef<Point> points);

} // namespace baton

#endif // BATON_TOOLS_BATON_TUNECAMPAIGN_H
