// Finds the steps at which a run of a script could have gone wrong.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Survey.h"
#include "baton/Schedule/PayloadText.h"
#include "baton/Schedule/PayloadView.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace baton;

Surveyor::Surveyor(Survey &survey, Operation *payload)
    : survey(survey), payload(payload),
      hash(payload ? fingerprint(payload) : llvm::hash_code(0)) {}

LogicalResult Surveyor::before(const Step &step) {
  survey.culprit = step.number;
  isFailing = false;
  return success();
}

LogicalResult Surveyor::noteChange(const Step &step, bool hasFailed) {
  // A failed alternative is rolled back, so what it did is no fault.
  while (hasFailed && step.isInAlternative() && survey.changeCount > 0 &&
         survey.getChanges().back() > step.parent->number)
    --survey.changeCount;
  PayloadView view(step);
  if (hasFailed && view.isTentative())
    return success();
  llvm::hash_code now = fingerprint(payload);
  if (std::exchange(hash, now) == now)
    return success();
  if (survey.changeCount == Survey::maxChanges)
    return emitError(step.op->getLoc())
           << "the payload has changed " << Survey::maxChanges
           << " times, which is as many as can be followed";
  // The verifier may crash on what it is there to refuse.
  uint64_t culprit = std::exchange(survey.culprit, step.number);
  survey.isInvalid = true;
  if (failed(verify(payload)))
    return failure();
  survey.isInvalid = false;
  survey.culprit = culprit;
  survey.changes[survey.changeCount++] = step.number;
  return success();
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
