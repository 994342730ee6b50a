// Picks the points to try. A callback measures them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_SEARCH_H
#define BATON_TUNING_SEARCH_H

#include "baton/Tuning/History.h"

#include <memory>

namespace baton {

class Model;

enum class Strategy { Exhaustive, Random, Model };

struct SearchOptions {
  Strategy strategy = Strategy::Model;
  uint64_t seed = 0;
  /// The limit on trials, including those that are already in the history.
  size_t trials = SIZE_MAX;
};

class Search {
public:
  /// `Space::reveal` must have been called on the default point.
  Search(History &history, const SearchOptions &options);
  ~Search();

  /// Returns up to `count` untried points, with the default first. Their later
  /// decisions may be guesses, as described at `Space`. The same history and
  /// seed give the same points.
  std::vector<Point> propose(size_t count);

  void reseed(uint64_t seed) { options.seed = seed; }

  /// Tries the points, and adds their trials to the history. Returns how many
  /// it wants next, or 0 to end the search.
  using Measure = llvm::function_ref<size_t(llvm::ArrayRef<Point>)>;

  /// Goes on until the space or the trials run out, or `measure` ends it.
  void run(size_t firstCount, Measure measure);

private:
  void proposeByModel(size_t count, std::vector<Point> &points);

  History &history;
  SearchOptions options;
  std::unique_ptr<Model> model;
};

} // namespace baton

#endif // BATON_TUNING_SEARCH_H
