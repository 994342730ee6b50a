// A search space, as far as runs of its script have revealed it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_SPACE_H
#define BATON_TUNING_SPACE_H

#include "baton/Tuning/Trial.h"

#include <deque>

namespace baton {

/// A decision tree, with a choice (an `Offer`) at each node and a branch for
/// each option. Which choices come later depends on the earlier decisions, and
/// is known only once the script has run. Below an untried branch the tree
/// guesses them from other branches, so that it can propose many new points at
/// once. Running the script corrects a wrong guess.
class Space {
public:
  /// Adds the offers along `point` to the tree, without marking it as tried.
  void reveal(const Point &point) { insert(point); }
  /// Marks a point as tried. False if it was already.
  bool add(const Point &point);
  /// Marks the new branch of `proposal` as exhausted. Call this if running the
  /// proposal did not reach that branch.
  void abandon(const Point &proposal);

  bool isExhausted() const { return nodes.front().isExhausted; }

  using Preference = llvm::function_ref<int64_t(const Offer &)>;

  /// Calls `take` on untried points until it returns true. The first is the
  /// point that `prefer` selects, or the nearest untried one.
  void visit(Preference prefer,
             llvm::function_ref<bool(const Point &)> take) const;

private:
  struct Node {
    /// Null at a leaf, where a point is complete.
    const Offer *offer = nullptr;
    llvm::SmallVector<std::pair<int64_t, Node *>, 1> branches;
    bool isTried = false, isExhausted = false;

    Node *getBranch(int64_t value) const;
  };

  /// For two choices, maps each value of the earlier one to the offer of the
  /// later one that followed it.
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
  /// Indexed by the `Offer::dimension` of the later choice and of the earlier
  /// one.
  std::map<std::pair<unsigned, unsigned>, Dependence> dependences;
  unsigned pointsLearnt = 0;
};

} // namespace baton

#endif // BATON_TUNING_SPACE_H
