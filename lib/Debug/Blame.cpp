// Finds the first step of a script that changes the result, fails or crashes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Blame.h"
#include "baton/Debug/PayloadText.h"
#include "baton/Debug/Rehearsal.h"
#include "baton/Debug/Reproducer.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace baton;
using llvm::Error;
using llvm::Expected;
using Ending = Rehearsal::Ending;

namespace {

/// The user's script, or the lowering that follows it.
struct Phase {
  OwningOpRef<ModuleOp> start;
  /// Null for the user's script.
  const Script *lowering = nullptr;

  LogicalResult apply(Job &job, ModuleOp module, StepObserver *observer) const {
    return lowering ? job.apply(*lowering, module, {.observer = observer})
                    : job.schedule(module, {.observer = observer});
  }
};

struct Finding {
  Health health;
  /// Completes "after this op, ...". If the health is good, it is any reason
  /// to doubt that.
  std::string symptom;
  bool isInvalid = false;

  static Finding invalid() {
    return {Health::Bad, "the payload does not verify", true};
  }
};

class Blamer {
public:
  Blamer(Job &job, Reference reference, Seconds timeLimit)
      : job(job), reference(std::move(reference)), timeLimit(timeLimit) {}

  /// Finds the faulty step in `phase`. `ending` is the result of checking the
  /// payload after the whole phase, if that is already known.
  Error search(const Phase &phase, std::optional<Finding> ending = {});

  Blame result;

private:
  Finding execute(const Phase &phase, uint64_t step, StringRef lowering);
  Finding examine(const Phase &phase, uint64_t step);
  Expected<Rehearsal> rehearse(const Phase &phase,
                               std::optional<CheckedRange> range);
  Expected<OwningOpRef<ModuleOp>> recordFault(const Phase &phase, uint64_t step,
                                              Breakpoint::When when,
                                              const Twine &predicate);
  Error blameStep(const Phase &phase, uint64_t step, const Finding &finding);
  Error blameChange(const Phase &phase, const Survey &survey, Finding last);
  Error blameBreakdown(const Phase &phase, const Rehearsal &rehearsal);
  Error blameLowering(const Phase &script, Finding ending);

  Job &job;
  Reference reference;
  Seconds timeLimit;
};

} // namespace

/// Compiles and checks the payload as it is after `step`. A `step` of 0 means
/// after the whole phase.
Finding Blamer::execute(const Phase &phase, uint64_t step, StringRef lowering) {
  ++result.executions;
  // Returns an empty string if the payload does not verify.
  auto compile = [&]() -> Expected<std::string> {
    std::string error;
    ScopedDiagnosticHandler keepFirst(&job.context, [&](Diagnostic &message) {
      if (error.empty() && message.getSeverity() == DiagnosticSeverity::Error)
        error = message.str();
    });
    // This is a child process, so the phase's own module is ours to change.
    ModuleOp module = *phase.start, stopped;
    Breakpoint breakpoint(
        Breakpoint::After,
        [&](const Step &next) { return next.number == step; },
        [&] { stopped = module.clone(); });
    if (succeeded(phase.apply(job, module, &breakpoint)))
      stopped = module;
    if (!stopped)
      return llvm::createStringError(error);
    if (failed(verify(stopped)))
      return "";
    return llvm::handleExpected(
        buildKernel(job, stopped,
                    {.first = Stage::Lower,
                     .lowering = *job.getSequence(lowering),
                     .code = {CodeFormat::Runnable}}),
        [&] -> Expected<std::string> { return llvm::createStringError(error); },
        [](const Diagnosed &) {});
  };
  Expected<std::string> object = runQuietly("the compiler", timeLimit, compile);
  if (!object)
    return {Health::Unknown,
            "the payload cannot be compiled: " + toString(object.takeError())};
  if (object->empty())
    return Finding::invalid();
  Expected<Verdict> verdict =
      reference.check({*object}, {.timeLimit = timeLimit});
  if (!verdict) {
    Error error = verdict.takeError();
    Health health = error.isA<ChildDied>() ? Health::Bad : Health::Unknown;
    return {health, toString(std::move(error))};
  }
  if (verdict->mismatch)
    return {Health::Bad,
            "the result is wrong: " + verdict->mismatch->describe()};
  return {Health::Good, verdict->doubt};
}

/// Prefers the reference lowering, so that a bug in the final lowering is not
/// blamed on the step that merely exposes it.
Finding Blamer::examine(const Phase &phase, uint64_t step) {
  Finding finding = execute(phase, step, referenceLowering);
  if (finding.health != Health::Unknown || phase.lowering)
    return finding;
  return execute(phase, step, finalLowering);
}

Expected<Rehearsal> Blamer::rehearse(const Phase &phase,
                                     std::optional<CheckedRange> range) {
  auto run = [&](StepObserver &surveyor) {
    return phase.apply(job, *phase.start, &surveyor);
  };
  return Rehearsal::run(*phase.start, timeLimit, run, range);
}

/// Replays the phase up to `step`, and records that step as the fault. Returns
/// the payload at that point.
Expected<OwningOpRef<ModuleOp>> Blamer::recordFault(const Phase &phase,
                                                    uint64_t step,
                                                    Breakpoint::When when,
                                                    const Twine &predicate) {
  OwningOpRef<ModuleOp> module = phase.start.get().clone(), stopped;
  std::optional<Fingerprints> fingerprints;
  std::optional<PayloadText> text;
  auto prepare = [&](const Step &next) {
    if (next.number != step)
      return false;
    Diagnostic error(next.op->getLoc(), DiagnosticSeverity::Error);
    error << (when == Breakpoint::After ? "after this '" : "this '")
          << next.op->getName() << "'" << predicate;
    next.attachChain(error);
    text.emplace(*module, fingerprints.emplace(*module));
    result.fault.emplace(std::move(error), step, "", createReproducer(next));
    return true;
  };
  Breakpoint breakpoint(when, prepare, [&] {
    fingerprints->audit();
    result.fault->diff = text->takeDiff();
    stopped = module->clone();
  });
  ScopedDiagnosticHandler quiet(&job.context, [](Diagnostic &) {});
  (void)phase.apply(job, *module, &breakpoint);
  if (!stopped)
    return llvm::createStringError(
        "the script does not take the same steps on each run");
  return stopped;
}

Error Blamer::blameStep(const Phase &phase, uint64_t step,
                        const Finding &finding) {
  Expected<OwningOpRef<ModuleOp>> payload =
      recordFault(phase, step, Breakpoint::After, ", " + finding.symptom);
  if (payload && finding.isInvalid)
    result.repeat = [module = std::move(*payload)] { (void)verify(*module); };
  return payload.takeError();
}

Error Blamer::blameChange(const Phase &phase, const Survey &survey,
                          Finding last) {
  // Skip states that do not compile, unless a failure to compile is the
  // symptom.
  Health sought = last.health;
  auto search = [&](ArrayRef<uint64_t> steps) {
    return bisect(steps.size(), [&](size_t index) {
      Finding finding = examine(phase, steps[index]);
      Health health = finding.health == sought ? Health::Bad : finding.health;
      if (health == Health::Bad)
        last = std::move(finding);
      return health;
    });
  };
  ArrayRef<uint64_t> changes = survey.getChanges();
  Boundary boundary = search(changes);
  uint64_t culprit = changes[boundary.firstBad];
  // With gaps, the change may really come from a slightly earlier step, so
  // survey that range again with full checks.
  if (survey.hasGaps) {
    uint64_t previous =
        boundary.firstBad > 0 ? changes[boundary.firstBad - 1] : 0;
    Expected<Rehearsal> closer =
        rehearse(phase, CheckedRange{previous, culprit});
    if (!closer)
      return closer.takeError();
    const Survey &details = closer->getSurvey();
    auto steps = llvm::to_vector(
        details.getChanges().drop_front(details.earlierChanges));
    if (details.isInvalid)
      steps.push_back(details.culprit);
    if (!steps.empty()) {
      Boundary exact = search(steps);
      culprit = steps[exact.firstBad];
      if (exact.unknownBefore < exact.firstBad)
        boundary.unknownBefore = 0;
      boundary.unknownBefore += exact.unknownBefore;
    }
  }
  if (Error error = blameStep(phase, culprit, last))
    return error;
  result.fault->uncompiledBefore = boundary.unknownBefore;
  return Error::success();
}

/// Finds the fault in a phase that fails, crashes or times out.
Error Blamer::blameBreakdown(const Phase &phase, const Rehearsal &rehearsal) {
  const Survey &survey = rehearsal.getSurvey();
  if (ArrayRef<uint64_t> changes = survey.getChanges(); !changes.empty())
    if (Finding last = examine(phase, changes.back());
        last.health == Health::Bad)
      return blameChange(phase, survey, last);
  if (survey.isInvalid)
    return blameStep(phase, survey.culprit, Finding::invalid());
  if (rehearsal.ending != Ending::TimedOut)
    result.repeat = [&job = job,
                     own = Phase{phase.start.get().clone(), phase.lowering}] {
      (void)own.apply(job, *own.start, nullptr);
    };
  else if (survey.culprit == 0)
    result.problem = "the script runs past --timeout";
  if (survey.culprit == 0)
    return Error::success();
  return recordFault(phase, survey.culprit, Breakpoint::Before,
                     rehearsal.ending == Ending::Crashed ? " crashes"
                     : rehearsal.ending == Ending::TimedOut
                         ? " runs past --timeout"
                         : " fails")
      .takeError();
}

Error Blamer::blameLowering(const Phase &script, Finding ending) {
  result.isInLowering = true;
  Phase phase{script.start.get().clone(), *job.getSequence(finalLowering)};
  if (failed(script.apply(job, *phase.start, nullptr)))
    return diagnosed();
  return search(phase, std::move(ending));
}

Error Blamer::search(const Phase &phase, std::optional<Finding> ending) {
  Expected<Rehearsal> rehearsal = rehearse(phase, std::nullopt);
  if (!rehearsal)
    return rehearsal.takeError();
  if (rehearsal->ending != Ending::Succeeded)
    return blameBreakdown(phase, *rehearsal);
  const Survey &survey = rehearsal->getSurvey();
  result.changes = survey.getChanges().size();
  if (phase.lowering) {
    if (ending->health == Health::Bad && result.changes > 0)
      return blameChange(phase, survey, *ending);
    result.problem = ending->symptom;
    return Error::success();
  }

  ending = execute(phase, 0, finalLowering);
  if (ending->health == Health::Good)
    return ending->symptom.empty() ? Error::success()
                                   : cannotCheck(ending->symptom);
  Finding plain = execute(phase, 0, referenceLowering);
  if (plain.health == Health::Good || result.changes == 0)
    return blameLowering(phase, *ending);
  return blameChange(phase, survey,
                     plain.health == Health::Bad ? plain : *ending);
}

Expected<Blame> baton::blame(Job &job, const DataOptions &data) {
  Expected<Inputs> inputs = loadInputs(job, data);
  if (!inputs)
    return inputs.takeError();
  Phase script{startKernel(job, inputs->getWorkload().signature)};
  Expected<Reference> reference =
      computeReference(job, std::move(*inputs), data.timeLimit);
  if (!reference)
    return reference.takeError();
  if (failed(job.getSequence(finalLowering)))
    return diagnosed();
  Blamer blamer(job, std::move(*reference), data.timeLimit);
  if (Error error = blamer.search(script))
    return error;
  return std::move(blamer.result);
}
