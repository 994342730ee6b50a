// Finds the steps at which a run of a script could have gone wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_SURVEY_H
#define BATON_DEBUG_SURVEY_H

#include "baton/Debug/Fingerprints.h"

namespace baton {

/// What a run did, in step numbers. It has no pointers, so that a child process
/// can fill it in shared memory and lose nothing by crashing. Zeros are empty.
struct Survey {
  static constexpr size_t maxChanges = 1 << 20;

  /// The innermost step that is running, or whose failure has not been
  /// silenced.
  uint64_t culprit;
  /// Whether the culprit succeeded, but left the payload invalid.
  bool isInvalid;
  /// Whether the payload was too large to be checked whole after every step.
  /// Then a change or a fault may be found some steps late.
  bool hasGaps;
  /// How many changes came before the checked range.
  size_t earlierChanges;
  size_t changeCount;
  uint64_t changes[maxChanges];

  /// The steps after which the payload was different, and valid; with gaps,
  /// also those after which it may have been.
  llvm::ArrayRef<uint64_t> getChanges() const { return {changes, changeCount}; }
};

/// Steps after each of which the whole payload is checked, however large.
struct CheckedRange {
  /// The first is the one that ends after this one does; 0 for the very first.
  uint64_t after;
  /// The script is stopped when this one ends; 0 for never.
  uint64_t last = 0;
};

/// Fills a survey. With a payload, it also notes each change to it, and stops
/// the script once it is invalid.
class Surveyor : public StepObserver {
public:
  Surveyor(Survey &survey, mlir::Operation *payload,
           std::optional<CheckedRange> range);

  mlir::LogicalResult before(const Step &step) override;
  mlir::LogicalResult
  after(const Step &step, mlir::DiagnosedSilenceableFailure &outcome) override;

private:
  mlir::LogicalResult noteChange(const Step &step, bool hasFailed);
  mlir::LogicalResult check(bool audits);

  Survey &survey;
  mlir::Operation *payload;
  std::optional<CheckedRange> range;
  std::optional<Fingerprints> fingerprints;
  /// The payload's, when all of it was last verified.
  uint64_t verifiedHash = 0;
  bool isInCheckedRange;
  /// Whether the last of the changes is only the last step, and may go.
  bool endsInGuess = false;
  bool isFailing = false;
};

/// Stops the script just before or just after the first step that a predicate
/// accepts. The predicate sees each step as it begins.
class Breakpoint : public StepObserver {
public:
  enum When { Before, After };

  /// Both callbacks have the step's `PayloadView`, which stopping undoes.
  Breakpoint(When when, std::function<bool(const Step &)> accepts,
             std::function<void()> atStop)
      : when(when), accepts(std::move(accepts)), atStop(std::move(atStop)) {}

  mlir::LogicalResult before(const Step &step) override;
  mlir::LogicalResult
  after(const Step &step, mlir::DiagnosedSilenceableFailure &outcome) override;

private:
  When when;
  std::function<bool(const Step &)> accepts;
  std::function<void()> atStop;
  uint64_t number = 0;
};

enum class Health { Good, Bad, Unknown };

struct Boundary {
  /// The first index found bad.
  size_t firstBad;
  /// How many indices just before it are unknown, and so may be bad too.
  size_t unknownBefore;
};

/// Bisects `count` states, of which the last is bad, stepping around unknowns.
Boundary bisect(size_t count, llvm::function_ref<Health(size_t)> test);

} // namespace baton

#endif // BATON_DEBUG_SURVEY_H
