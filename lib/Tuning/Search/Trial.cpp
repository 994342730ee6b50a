// A point, which is a value for each choice, and a trial, which is the result
// of trying a point.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Trial.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

#include <unordered_set>

using namespace llvm;
using namespace baton;

const Offer *Offer::intern(Offer offer) {
  auto hash = [](const Offer &offer) -> size_t {
    return hash_combine(offer.key, offer.defaultValue, ArrayRef(offer.options));
  };
  // `work` is not compared: it is only a hint, and may vary with earlier
  // tilings.
  auto equal = [](const Offer &a, const Offer &b) {
    return std::tie(a.key, a.defaultValue, a.options, a.labels) ==
           std::tie(b.key, b.defaultValue, b.options, b.labels);
  };
  static std::unordered_set<Offer, decltype(hash), decltype(equal)> offers;
  static StringMap<unsigned> dimensions;
  if (auto known = offers.find(offer); known != offers.end())
    return &*known;
  offer.dimension =
      dimensions.try_emplace(offer.key, dimensions.size()).first->second;
  return &*offers.insert(std::move(offer)).first;
}

int64_t Offer::resolve(const ChoiceValues &requested) const {
  auto found = requested.find(key);
  if (found == requested.end())
    return defaultValue;
  auto distance = [&](int64_t option) {
    return uint64_t(std::max(option, found->second)) -
           uint64_t(std::min(option, found->second));
  };
  return *min_element(
      options, [&](int64_t a, int64_t b) { return distance(a) < distance(b); });
}

std::string Offer::getLabel(int64_t value) const {
  size_t position = find(options, value) - options.begin();
  return position < labels.size() ? labels[position] : std::to_string(value);
}

ChoiceValues baton::getValues(const Point &point) {
  ChoiceValues values;
  for (auto [offer, value] : point)
    values[offer->key] = value;
  return values;
}

ChoiceValues baton::getChanges(const Point &point) {
  ChoiceValues values;
  for (Decision decision : point)
    if (!decision.isDefault())
      values[decision.offer->key] = decision.value;
  return values;
}

bool baton::isDefault(const Point &point) {
  return all_of(point, [](Decision decision) { return decision.isDefault(); });
}

std::string baton::describe(const Point &point) {
  SmallVector<std::string> changes;
  for (Decision decision : point)
    if (!decision.isDefault())
      changes.push_back(decision.offer->key + "=" +
                        decision.offer->getLabel(decision.value));
  return changes.empty() ? "the defaults" : join(changes, " ");
}

static constexpr StringLiteral outcomeNames[] = {
    "ok",     "slow",    "cut",     "duplicate", "pruned",
    "failed", "crashed", "timeout", "wrong"};

StringRef baton::getName(Outcome outcome) {
  return outcomeNames[static_cast<size_t>(outcome)];
}

std::optional<Outcome> baton::parseOutcome(StringRef name) {
  const StringLiteral *found = find(outcomeNames, name);
  if (found == std::end(outcomeNames))
    return std::nullopt;
  return static_cast<Outcome>(found - outcomeNames);
}
