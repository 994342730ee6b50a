// A search space, as far as runs of its script have revealed it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_SPACE_H
#define BATON_TUNING_SPACE_H

#include "baton/Tuning/Trial.h"

#include <deque>

namespace baton {

/// A tree with an offer at each node, and a branch for each option. Beyond the
/// branches that were tried it guesses at the offers, so that many new points
/// can be named at once. The script has the last word on those.
class Space {
public:
  /// Takes note of the offers along a point that is still to be tried.
  void reveal(const Point &point) { insert(point); }
  /// Marks a point as tried. False if it was already.
  bool add(const Point &point);
  /// Gives up the new branch of `proposal`, if trying it did not lead there.
  void abandon(const Point &proposal);

  bool isExhausted() const { return nodes.front().isExhausted; }

  using Preference = llvm::function_ref<int64_t(const Offer &)>;

  /// Shows `take` the untried points until it returns true, starting with the
  /// one that `prefer` leads to, or with the nearest to that.
  void visit(Preference prefer,
             llvm::function_ref<bool(const Point &)> take) const;

private:
  struct Node {
    /// Null at the end of a point.
    const Offer *offer = nullptr;
    llvm::SmallVector<std::pair<int64_t, Node *>, 1> branches;
    bool isTried = false, isExhausted = false;

    Node *getBranch(int64_t value) const;
  };

  /// The offers for one key that followed each value of an earlier key.
  struct Dependence {
    std::map<int64_t, const Offer *> offers;
    bool isRefuted = false;
  };

  struct Walk;

  /// The nodes along `point`, from the root.
  llvm::SmallVector<Node *, 32> insert(const Point &point);
  static void updateExhaustion(llvm::ArrayRef<Node *> path);
  void learnDependences(const Point &point);
  const Offer *guessOffer(const Offer *example, const Point &before) const;
  bool extend(Walk &walk, const Node *node, bool isGuess) const;

  std::deque<Node> nodes{1};
  /// By the dimensions of the later key and of the earlier one.
  std::map<std::pair<unsigned, unsigned>, Dependence> dependences;
  unsigned pointsLearnt = 0;
};

} // namespace baton

#endif // BATON_TUNING_SPACE_H
