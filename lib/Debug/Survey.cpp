// Records the steps of a run that changed the payload, for bisection.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Survey.h"
#include "baton/Schedule/PayloadView.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace baton;

Surveyor::Surveyor(Survey &survey, Operation *payload,
                   std::optional<CheckedRange> range)
    : survey(survey), payload(payload), range(range),
      isInCheckedRange(range && range->after == 0) {
  if (payload)
    verifiedHash = fingerprints.emplace(payload).get(payload).whole;
}

LogicalResult Surveyor::before(const Step &step) {
  survey.culprit = step.number;
  isFailing = false;
  if (fingerprints)
    fingerprints->beginStep(step);
  return success();
}

/// Brings the fingerprints up to date, and verifies what has changed.
LogicalResult Surveyor::check(bool audits) {
  if (!audits && !fingerprints->isRefreshDue())
    return success();
  if (!audits)
    return success(llvm::all_of(fingerprints->refresh(), [](Operation *op) {
      return succeeded(verify(op));
    }));
  fingerprints->audit();
  uint64_t hash = fingerprints->get(payload).whole;
  return std::exchange(verifiedHash, hash) == hash ? success()
                                                   : verify(payload);
}

LogicalResult Surveyor::noteChange(const Step &step, bool hasFailed) {
  fingerprints->endStep(step);
  // A failed alternative is rolled back, so what it did is no fault.
  while (hasFailed && step.isInAlternative() && survey.changeCount > 0 &&
         survey.getChanges().back() > step.parent->number) {
    --survey.changeCount;
    endsInGuess = false;
  }
  bool opensRange = range && step.number == range->after;
  isInCheckedRange |= opensRange;
  PayloadView view(step);
  if (hasFailed && view.isTentative())
    return success();

  bool audits =
      isInCheckedRange || fingerprints->isAuditDue() || step.endsScript();
  uint64_t hash = fingerprints->get(payload).whole;
  // The verifier may crash on invalid IR, so record the fault before checking.
  uint64_t culprit = std::exchange(survey.culprit, step.number);
  survey.isInvalid = true;
  if (failed(check(audits)))
    return failure();
  survey.isInvalid = false;
  survey.culprit = culprit;

  // A later crash may be caused by a step that was not fully checked. So the
  // list always ends with the latest such step, which includes all their
  // changes.
  if (std::exchange(endsInGuess, false))
    --survey.changeCount;
  bool hasChanged = hash != fingerprints->get(payload).whole ||
                    (fingerprints->isStale() && step.modifiesPayload());
  if (hasChanged || !audits) {
    endsInGuess = !hasChanged;
    if (survey.changeCount == Survey::maxChanges)
      return emitError(step.op->getLoc())
             << "the payload has changed " << Survey::maxChanges
             << " times, which is as many as can be followed";
    survey.changes[survey.changeCount++] = step.number;
  }
  survey.hasGaps |= !audits;
  if (opensRange)
    survey.earlierChanges = survey.changeCount;
  return failure(range && step.number == range->last);
}

LogicalResult Surveyor::after(const Step &step,
                              DiagnosedSilenceableFailure &outcome) {
  if (payload && !outcome.isDefiniteFailure() &&
      failed(noteChange(step, !outcome.succeeded()))) {
    isFailing = true;
    return failure();
  }
  if (outcome.succeeded())
    survey.culprit = step.parent ? step.parent->number : 0;
  else if (!isFailing)
    survey.culprit = step.number;
  isFailing = !outcome.succeeded();
  return success();
}

LogicalResult Breakpoint::before(const Step &step) {
  if (number != 0)
    return success();
  PayloadView view(step);
  if (!accepts(step))
    return success();
  number = step.number;
  if (when == After)
    return success();
  atStop();
  return failure();
}

LogicalResult Breakpoint::after(const Step &step,
                                DiagnosedSilenceableFailure &) {
  if (step.number != number)
    return success();
  PayloadView view(step);
  atStop();
  return failure();
}

Boundary baton::bisect(size_t count, function_ref<Health(size_t)> test) {
  size_t afterGood = 0, bad = count - 1;
  auto untested = llvm::to_vector(llvm::seq(bad));
  while (!untested.empty()) {
    size_t *middle = untested.begin() + untested.size() / 2;
    switch (test(*middle)) {
    case Health::Good:
      afterGood = *middle + 1;
      untested.erase(untested.begin(), middle + 1);
      break;
    case Health::Bad:
      bad = *middle;
      untested.erase(middle, untested.end());
      break;
    case Health::Unknown:
      untested.erase(middle);
    }
  }
  return {bad, bad - afterGood};
}
