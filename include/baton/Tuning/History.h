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
  /// A timeout or crash under other resource limits than `limits` does not mark
  /// its code as faulty.
  explicit History(std::string limits) : limits(std::move(limits)) {}

  /// Returns false if `trial` is from the finals, or its point was tried
  /// before. It may still mark its code as faulty.
  bool add(Trial trial);

  /// One for each point.
  const std::deque<Trial> &getTrials() const { return trials; }
  Space &getSpace() { return space; }
  /// The hash of each distinct kernel that was run, in the order added.
  llvm::ArrayRef<uint64_t> getCodes() const { return codes; }

  /// A duplicate gets the score of its original. Code that does not work gets
  /// 0.
  double getScore(const Trial &trial) const;

  /// The best trials that are eligible to win, best first, and with distinct
  /// code.
  std::vector<const Trial *> getLeaders(size_t count) const;
  /// The trial with every choice at its default, if that works.
  const Trial *getDefault() const;
  /// The winner of the finals, if they included the best trial so far.
  const Trial *getWinner() const;
  /// The winner of the finals, or else the best-scoring trial, or else null.
  const Trial *getBest() const;

private:
  struct Code {
    /// The most reliable trial of this code.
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
