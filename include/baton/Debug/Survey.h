// Records the steps of a run that changed the payload, for bisection.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DEBUG_SURVEY_H
#define BATON_DEBUG_SURVEY_H

#include "baton/Debug/Fingerprints.h"

namespace baton {

/// What a run did, as step numbers. It has no pointers, so a child process can
/// fill it in shared memory, where it survives a crash. All zeros is the empty
/// state.
struct Survey {
  static constexpr size_t maxChanges = 1 << 20;

  /// The innermost step that is running, or whose failure has not been
  /// silenced.
  uint64_t culprit;
  /// Whether the culprit succeeded, but left the payload invalid.
  bool isInvalid;
  /// Whether the payload was too large to check in full after every step. If
  /// so, a change or a fault may be attributed to a later step than its own.
  bool hasGaps;
  /// How many changes came before the checked range.
  size_t earlierChanges;
  size_t changeCount;
  uint64_t changes[maxChanges];

  /// The steps that changed the payload and left it valid. If `hasGaps`, this
  /// includes the steps that may have changed it.
  llvm::ArrayRef<uint64_t> getChanges() const { return {changes, changeCount}; }
};

/// A range of steps after each of which the whole payload is checked, however
/// large it is.
struct CheckedRange {
  /// The range starts when this step has ended. 0 starts it with the script.
  uint64_t after;
  /// The script is stopped when this one ends; 0 for never.
  uint64_t last = 0;
};

/// Fills in a survey. If given a payload, it also records each change to it,
/// and stops the script as soon as the payload is invalid.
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
  /// The payload's hash when it was last verified in full.
  uint64_t verifiedHash = 0;
  bool isInCheckedRange;
  /// Whether the last entry of the changes is provisional: it stands for the
  /// latest step, which was not fully checked, and the next step replaces it.
  bool endsInGuess = false;
  bool isFailing = false;
};

/// Stops the script just before or just after the first step that a predicate
/// accepts. The predicate sees each step as it begins.
class Breakpoint : public StepObserver {
public:
  enum When { Before, After };

  /// Both callbacks run under the step's `PayloadView`. That is the only time
  /// to look at the payload, because stopping rolls an alternative back.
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

/// Finds the first bad one of `count` states, given that the last is bad.
/// States whose health is unknown are skipped.
Boundary bisect(size_t count, llvm::function_ref<Health(size_t)> test);

} // namespace baton

#endif // BATON_DEBUG_SURVEY_H
