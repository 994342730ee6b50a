// The trials that share one key.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_HISTORY_H
#define BATON_TUNING_HISTORY_H

#include "baton/Tuning/Space.h"
#include "llvm/ADT/DenseSet.h"

#include <unordered_map>

namespace baton {

/// The order in which trials are added does not change which is the best.
class History {
public:
  History() = default;
  /// A fault under other limits than these counts against no code.
  explicit History(std::string limits) : limits(std::move(limits)) {}

  /// False if `trial` is a final, or of a point that was tried before. It may
  /// still count against its code.
  bool add(Trial trial);

  /// One for each point.
  const std::deque<Trial> &getTrials() const { return trials; }
  Space &getSpace() { return space; }
  /// Each code that was run, in the order added.
  llvm::ArrayRef<uint64_t> getCodes() const { return codes; }

  /// A duplicate's is its original's. Zero for code that does not work.
  double getScore(const Trial &trial) const;

  /// The best trials that may win, each with code of its own, in order.
  std::vector<const Trial *> getLeaders(size_t count) const;
  /// The trial with every choice at its default, if that works.
  const Trial *getDefault() const;
  /// The winner of the final that has seen the best trial, if one has.
  const Trial *getWinner() const;
  /// That winner, or else the leader, or else null.
  const Trial *getBest() const;

private:
  struct Code {
    /// Its best-founded trial.
    const Trial *trial = nullptr;
    bool isFaulty = false;
  };

  void judgeCode(const Trial &trial);

  std::string limits;
  Space space;
  std::deque<Trial> trials, finals, repeats;
  std::unordered_map<uint64_t, Code> byCode;
  std::vector<uint64_t> codes;
  const Trial *defaultTrial = nullptr;
};

std::map<Outcome, size_t> countOutcomes(const History &history);
/// Such as "20 ok, 3 pruned".
std::string describeOutcomes(const History &history);

} // namespace baton

#endif // BATON_TUNING_HISTORY_H
