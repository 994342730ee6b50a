// A point, which is a value for each choice, and a trial, which is the result
// of trying a point.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_TRIAL_H
#define BATON_TUNING_TRIAL_H

#include "baton/Support/Clock.h"
#include "baton/TransformOps/Choices.h"

#include <optional>

namespace baton {

/// A choice as one run of a script offered it. The same key may be offered with
/// other options after other decisions.
struct Offer {
  std::string key;
  int64_t defaultValue = 0;
  std::vector<int64_t> options;
  /// See `Choice::work`. Zero if it is unknown.
  double work = 0;
  /// A display name for each option, or empty if the numbers need none.
  std::vector<std::string> labels;
  /// A number for the key, counted from 0. Set by `intern`.
  unsigned dimension = 0;

  /// Equal offers get the same address, for the life of the process.
  static const Offer *intern(Offer offer);

  /// The option nearest to this choice's value in `requested`, or the default
  /// if there is no such value.
  int64_t resolve(const ChoiceValues &requested) const;
  std::string getLabel(int64_t value) const;
};

struct Decision {
  const Offer *offer;
  int64_t value;

  bool isDefault() const { return value == offer->defaultValue; }
  bool operator==(const Decision &) const = default;
};

/// In the order in which the script met them.
using Point = std::vector<Decision>;

ChoiceValues getValues(const Point &point);
/// The decisions that differ from their defaults. Fixing these is enough to
/// reproduce the point.
ChoiceValues getChanges(const Point &point);
bool isDefault(const Point &point);
/// The decisions that are not defaults, such as "rows=6 pack=1".
std::string describe(const Point &point);

enum class Outcome {
  /// Timed in full, and checked in every way. No other outcome can win.
  Ok,
  /// Checked once, and timed only until it was clearly behind.
  Slow,
  /// Stopped during its first call for being too slow. Its score is a lower
  /// bound.
  Cut,
  /// It compiled to the same machine code as another trial.
  Duplicate,
  /// The script failed, so nothing was compiled.
  Pruned,
  /// It could not be lowered, compiled or loaded.
  Failed,
  Crashed,
  Timeout,
  Wrong
};

llvm::StringRef getName(Outcome outcome);
std::optional<Outcome> parseOutcome(llvm::StringRef name);

/// A median, and the bounds of its confidence interval.
struct Interval {
  double low = 0, median = 0, high = 0;
};

/// How a winner did when the finalists were timed again.
struct Final {
  Interval seconds;
  /// The speedup over the default. Empty if the default does not work.
  std::optional<Interval> speedup;
  double confidence = 0;
  /// The lowest score of the trials that took part.
  double bestScore = 0;
};

struct Trial {
  Point point;
  Outcome outcome = Outcome::Failed;
  /// A hash of the machine code, or 0.
  uint64_t code = 0;
  /// The measured time of one call.
  double seconds = 0;
  /// The time of one call, corrected for the machine's speed at that moment.
  /// Trials are compared by this. It is 0 if the trial has no time.
  double score = 0;
  /// When it ended, in seconds since 1970.
  double time = 0;
  std::string message;
  /// For a timeout or a crash, any resource limits that the user had set. The
  /// trial might succeed under other limits.
  std::string limits;
  std::optional<Final> final;
};

} // namespace baton

#endif // BATON_TUNING_TRIAL_H
