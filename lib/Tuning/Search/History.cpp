// The trials that share one key.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/History.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace baton;

static bool isFault(Outcome outcome) { return outcome >= Outcome::Failed; }

static auto getRank(const Trial *trial) {
  return std::tuple(trial->outcome, trial->score, trial->code);
}

void History::judgeCode(const Trial &trial) {
  auto [entry, isNew] = byCode.try_emplace(trial.code);
  if (isNew)
    codes.push_back(trial.code);
  Code &code = entry->second;
  code.isFaulty |= isFault(trial.outcome);
  if (!code.trial || getRank(&trial) < getRank(code.trial))
    code.trial = &trial;
}

bool History::add(Trial trial) {
  if (trial.final) {
    finals.push_back(std::move(trial));
    return false;
  }
  bool isNew = space.add(trial.point);
  bool wasRun = trial.code && trial.outcome != Outcome::Duplicate &&
                (trial.limits.empty() || trial.limits == limits);
  if (!isNew) {
    auto known = byCode.find(trial.code);
    if (wasRun && (known == byCode.end() ||
                   (isFault(trial.outcome) && !known->second.isFaulty) ||
                   getRank(&trial) < getRank(known->second.trial)))
      judgeCode(repeats.emplace_back(std::move(trial)));
    return false;
  }
  const Trial &added = trials.emplace_back(std::move(trial));
  if (wasRun)
    judgeCode(added);
  if (added.code && isDefault(added.point))
    defaultTrial = &added;
  return true;
}

double History::getScore(const Trial &trial) const {
  auto code = byCode.find(trial.code);
  if (code == byCode.end() || code->second.isFaulty)
    return 0;
  return code->second.trial->score;
}

std::vector<const Trial *> History::getLeaders(size_t count) const {
  std::vector<const Trial *> leaders;
  for (const Code &code : make_second_range(byCode))
    if (!code.isFaulty && code.trial->outcome == Outcome::Ok)
      leaders.push_back(code.trial);
  count = std::min(count, leaders.size());
  std::partial_sort(
      leaders.begin(), leaders.begin() + count, leaders.end(),
      [](const Trial *a, const Trial *b) { return getRank(a) < getRank(b); });
  leaders.resize(count);
  return leaders;
}

const Trial *History::getDefault() const {
  return defaultTrial && getScore(*defaultTrial) > 0 ? defaultTrial : nullptr;
}

const Trial *History::getWinner() const {
  std::vector<const Trial *> leaders = getLeaders(1);
  const Trial *winner = nullptr;
  for (const Trial &trial : finals) {
    auto code = byCode.find(trial.code);
    if ((code != byCode.end() && code->second.isFaulty) ||
        (!leaders.empty() && leaders[0]->score < trial.final->bestScore))
      continue;
    if (!winner || trial.time >= winner->time)
      winner = &trial;
  }
  return winner;
}

const Trial *History::getBest() const {
  if (const Trial *winner = getWinner())
    return winner;
  std::vector<const Trial *> leaders = getLeaders(1);
  return leaders.empty() ? nullptr : leaders[0];
}

std::map<Outcome, size_t> baton::countOutcomes(const History &history) {
  std::map<Outcome, size_t> counts;
  for (const Trial &trial : history.getTrials())
    ++counts[trial.outcome];
  return counts;
}

std::string baton::describeOutcomes(const History &history) {
  SmallVector<std::string> counts;
  for (auto [outcome, count] : countOutcomes(history))
    counts.push_back(utostr(count) + " " + getName(outcome).str());
  return join(counts, ", ");
}
