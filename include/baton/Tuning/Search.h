// Decides what to try, and leaves the trying to a callback.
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
  /// Counts the trials that the history starts with.
  size_t trials = SIZE_MAX;
};

class Search {
public:
  /// The default point must have been revealed in the history's space.
  Search(History &history, const SearchOptions &options);
  ~Search();

  /// Up to `count` untried points, the default first. Their later decisions may
  /// be guesses. The same history and seed give the same points.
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
