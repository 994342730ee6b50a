// What a history shows of each choice, and of the candidates that failed.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Effects.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace baton;

/// Defaults hash to 0. So if one choice only changes the defaults of later
/// ones, it still counts as the only difference between two trials.
static size_t getHash(Decision decision) {
  return decision.isDefault()
             ? 0
             : size_t(hash_combine(decision.offer->dimension, decision.value));
}

static void compare(Effect &effect, const History &history, const Trial &a,
                    const Trial &b) {
  ++effect.pairs;
  effect.differentPairs += a.code != b.code;
  double x = history.getScore(a), y = history.getScore(b);
  if (x > 0 && y > 0)
    effect.widestRatio = std::max({effect.widestRatio, x / y, y / x});
}

std::vector<Effect> baton::findEffects(const History &history) {
  std::map<unsigned, Effect> byDimension;
  // The last trial for each choice and each setting of the other choices.
  DenseMap<std::pair<unsigned, size_t>, const Trial *> neighbours;
  for (const Trial &trial : history.getTrials()) {
    size_t hash = 0;
    for (Decision decision : trial.point)
      hash += getHash(decision);
    double score = history.getScore(trial);
    for (Decision decision : trial.point) {
      const Offer &offer = *decision.offer;
      if (offer.options.size() < 2)
        continue;
      Effect &effect = byDimension[offer.dimension];
      effect.key = offer.key;
      Effect::Option &option = effect.options[decision.value];
      if (option.trials++ == 0)
        option.label = offer.getLabel(decision.value);
      option.isDefault |= isDefault(trial.point);
      if (score > 0)
        option.scores.push_back(score);
      if (!trial.code)
        continue;
      if (const Trial *neighbour = std::exchange(
              neighbours[{offer.dimension, hash - getHash(decision)}], &trial))
        compare(effect, history, trial, *neighbour);
    }
  }
  std::vector<Effect> effects;
  for (Effect &effect : make_second_range(byDimension)) {
    for (Effect::Option &option : make_second_range(effect.options))
      sort(option.scores);
    effects.push_back(std::move(effect));
  }
  sort(effects, [](const Effect &a, const Effect &b) {
    return std::tie(b.widestRatio, a.key) < std::tie(a.widestRatio, b.key);
  });
  return effects;
}

/// A key for grouping failures: the message's source location, if any, and its
/// text without numbers.
static std::string getReason(StringRef message) {
  auto [place, text] = message.split(": error: ");
  if (text.empty())
    std::swap(place, text);
  std::string reason = place.str();
  copy_if(text, std::back_inserter(reason), isAlpha);
  return reason;
}

std::vector<Rejection> baton::findRejections(const History &history) {
  std::map<std::pair<Outcome, std::string>, Rejection> byReason;
  for (const Trial &trial : history.getTrials())
    if (trial.outcome >= Outcome::Pruned || trial.outcome == Outcome::Cut)
      ++byReason
            .try_emplace({trial.outcome, getReason(trial.message)},
                         Rejection{&trial, 0})
            .first->second.count;
  std::vector<Rejection> rejections;
  append_range(rejections, make_second_range(byReason));
  sort(rejections, [](const Rejection &a, const Rejection &b) {
    return std::tie(b.count, a.example->message) <
           std::tie(a.count, b.example->message);
  });
  return rejections;
}
