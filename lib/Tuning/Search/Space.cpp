// A search space, as far as runs of its script have revealed it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/Space.h"

using namespace llvm;
using namespace baton;

/// Limits on the evidence for guesses. A wrong guess only costs time.
static constexpr unsigned maxPointsLearnt = 1000;
static constexpr size_t dependenceReach = 16;

Space::Node *Space::Node::getBranch(int64_t value) const {
  for (auto [option, node] : branches)
    if (option == value)
      return node;
  return nullptr;
}

SmallVector<Space::Node *, 32> Space::insert(const Point &point) {
  SmallVector<Node *, 32> path{&nodes.front()};
  for (auto [offer, value] : point) {
    Node *node = path.back();
    if (!node->offer)
      node->offer = offer;
    Node *next = node->getBranch(value);
    if (!next)
      node->branches.push_back({value, next = &nodes.emplace_back()});
    path.push_back(next);
  }
  if (pointsLearnt < maxPointsLearnt)
    learnDependences(point);
  return path;
}

void Space::updateExhaustion(ArrayRef<Node *> path) {
  for (Node *node : reverse(path))
    node->isExhausted =
        !node->offer || all_of(node->offer->options, [&](int64_t option) {
          Node *branch = node->getBranch(option);
          return branch && branch->isExhausted;
        });
}

bool Space::add(const Point &point) {
  SmallVector<Node *, 32> path = insert(point);
  if (std::exchange(path.back()->isTried, true))
    return false;
  updateExhaustion(path);
  return true;
}

void Space::abandon(const Point &proposal) {
  SmallVector<Node *, 32> path{&nodes.front()};
  for (auto [offer, value] : proposal) {
    Node *node = path.back();
    if (!node->offer)
      break;
    Node *next = node->getBranch(value);
    if (!next)
      node->branches.push_back({value, next = &nodes.emplace_back()});
    path.push_back(next);
  }
  updateExhaustion(path);
}

void Space::learnDependences(const Point &point) {
  ++pointsLearnt;
  for (auto [index, later] : enumerate(point)) {
    for (Decision earlier :
         ArrayRef(point).take_front(index).take_back(dependenceReach)) {
      Dependence &dependence =
          dependences[{later.offer->dimension, earlier.offer->dimension}];
      auto known = dependence.offers.try_emplace(earlier.value, later.offer);
      dependence.isRefuted |= known.first->second != later.offer;
    }
  }
}

/// Guesses an offer from the nearest earlier decision that has always
/// determined it so far.
const Offer *Space::guessOffer(const Offer *example,
                               const Point &before) const {
  for (Decision earlier :
       reverse(ArrayRef(before).take_back(dependenceReach))) {
    auto found =
        dependences.find({example->dimension, earlier.offer->dimension});
    if (found == dependences.end() || found->second.isRefuted)
      continue;
    auto offer = found->second.offers.find(earlier.value);
    if (offer != found->second.offers.end())
      return offer->second;
  }
  return example;
}

struct Space::Walk {
  Preference prefer;
  function_ref<bool(const Point &)> take;
  Point point;
};

/// With `isGuess`, `node` is on another branch, and only serves as an example.
bool Space::extend(Walk &walk, const Node *node, bool isGuess) const {
  if (!isGuess && node->isExhausted)
    return false;
  if (!node->offer)
    return walk.take(walk.point);
  const Offer *offer =
      isGuess ? guessOffer(node->offer, walk.point) : node->offer;
  size_t count = offer->options.size();
  size_t first =
      llvm::find(offer->options, walk.prefer(*offer)) - offer->options.begin();
  for (size_t step = 0; step < count; ++step) {
    int64_t value = offer->options[(first + step) % count];
    const Node *branch = node->getBranch(value);
    bool staysKnown = !isGuess && branch;
    // A branch that ends here may have been pruned, and is a poor example.
    for (size_t other = 0; !staysKnown && (!branch || !branch->offer) &&
                           other < node->branches.size();
         ++other)
      branch = node->branches[other].second;
    walk.point.push_back({offer, value});
    if (extend(walk, branch, !staysKnown))
      return true;
    walk.point.pop_back();
  }
  return false;
}

void Space::visit(Preference prefer,
                  function_ref<bool(const Point &)> take) const {
  Walk walk{prefer, take};
  extend(walk, &nodes.front(), /*isGuess=*/false);
}
