// baton blame: finds the first script op that breaks the payload.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Kernel.h"
#include "Rehearsal.h"
#include "baton/Schedule/PayloadText.h"
#include "baton/Schedule/Reproducer.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace baton;
namespace cl = llvm::cl;
using Ending = Rehearsal::Ending;

static ExitStatus runBlame();

static Command
    command("blame",
            "Find the first script op that changes the result or crashes",
            "  baton blame matmul.mlir -s tile.mlir\n"
            "  baton blame matmul.mlir -s tile.mlir -o reproducer.mlir\n",
            runBlame);
static JobFlags flags(command);
static DataFlags data(command);
static cl::opt<std::string> reproducerPath(
    "o", writtenBy(command), cl::value_desc("file"),
    cl::desc("Where to write the payload before the faulty op, and that op"));

static constexpr StringLiteral fastLowering = "baton_lower",
                               plainLowering = "baton_lower_reference";

static constexpr StringLiteral invalidity = "the payload does not verify";

namespace {

/// The user's script, or the lowering that follows it.
struct Stage {
  OwningOpRef<ModuleOp> start;
  /// Null for the user's script.
  const Script *lowering = nullptr;
};

struct Finding {
  Health health;
  /// Completes "after this op, ...".
  std::string symptom;
};

class Blamer {
public:
  Blamer(Job &job, Reference reference)
      : job(job), reference(std::move(reference)) {}

  ExitStatus blame(const Stage &stage, std::optional<Finding> ending = {});

private:
  LogicalResult apply(const Stage &stage, ModuleOp module,
                      StepObserver *observer);
  Finding execute(const Stage &stage, uint64_t step, StringRef lowering);
  Finding examine(const Stage &stage, uint64_t step);
  FailureOr<Rehearsal> rehearse(const Stage &stage,
                                std::optional<Scrutiny> scrutiny);
  ExitStatus blameLowering(const Stage &script, Finding ending);
  ExitStatus blameStep(const Stage &stage, uint64_t step, StringRef symptom);
  ExitStatus blameChange(const Stage &stage, const Survey &survey,
                         Finding last);
  ExitStatus blameBreakdown(const Stage &stage, const Rehearsal &rehearsal);
  OwningOpRef<ModuleOp> accuse(const Stage &stage, uint64_t step,
                               Breakpoint::When when, const Twine &charge);

  Job &job;
  Reference reference;
  unsigned executions = 0;
};

} // namespace

LogicalResult Blamer::apply(const Stage &stage, ModuleOp module,
                            StepObserver *observer) {
  return stage.lowering ? stage.lowering->apply(module, {.observer = observer})
                        : job.schedule(module, {.observer = observer});
}

/// Runs the payload as it is after `step`, or for 0 after the whole stage.
Finding Blamer::execute(const Stage &stage, uint64_t step, StringRef lowering) {
  ++executions;
  auto compile = [&]() -> llvm::Expected<std::string> {
    std::string error;
    ScopedDiagnosticHandler keepFirst(&job.context, [&](Diagnostic &message) {
      if (error.empty() && message.getSeverity() == DiagnosticSeverity::Error)
        error = message.str();
    });
    // This is a child process, so the stage's own module is ours to change.
    ModuleOp module = *stage.start, stopped;
    Breakpoint breakpoint(
        Breakpoint::After,
        [&](const Step &next) { return next.number == step; },
        [&] { stopped = module.clone(); });
    if (succeeded(apply(stage, module, &breakpoint)))
      stopped = module;
    if (stopped && failed(verify(stopped)))
      return "";
    if (!stopped || failed(job.applySequence(lowering, stopped)))
      return llvm::createStringError(error);
    return generateCode(stopped, job.getTarget(), {CodeFormat::Runnable});
  };
  llvm::Expected<std::string> object =
      runQuietly("the compiler", data.timeout, compile);
  if (!object)
    return {Health::Unknown,
            "the payload cannot be compiled: " + toString(object.takeError())};
  if (object->empty())
    return {Health::Bad, invalidity.str()};
  llvm::Expected<Verdict> verdict =
      reference.check(*object, /*timingSeconds=*/0, data.timeout);
  if (!verdict)
    return {Health::Bad, toString(verdict.takeError())};
  if (verdict->mismatch)
    return {Health::Bad,
            "the result is wrong: " + verdict->mismatch->describe()};
  return {Health::Good};
}

/// Prefers the plain lowering, so that a fault of the other is not pinned on
/// the step that merely exposes it.
Finding Blamer::examine(const Stage &stage, uint64_t step) {
  Finding finding = execute(stage, step, plainLowering);
  if (finding.health != Health::Unknown || stage.lowering)
    return finding;
  return execute(stage, step, fastLowering);
}

FailureOr<Rehearsal> Blamer::rehearse(const Stage &stage,
                                      std::optional<Scrutiny> scrutiny) {
  auto run = [&](StepObserver &surveyor) {
    return apply(stage, *stage.start, &surveyor);
  };
  return reported(Rehearsal::run(*stage.start, data.timeout, run, scrutiny));
}

/// Replays the stage up to `step` and reports it. Returns the payload then.
OwningOpRef<ModuleOp> Blamer::accuse(const Stage &stage, uint64_t step,
                                     Breakpoint::When when,
                                     const Twine &charge) {
  OwningOpRef<ModuleOp> module = stage.start.get().clone(), stopped, reproducer;
  std::string diff;
  std::optional<Diagnostic> error;
  std::optional<Fingerprints> fingerprints;
  std::optional<PayloadText> text;
  auto prepare = [&](const Step &next) {
    if (next.number != step)
      return false;
    error.emplace(next.op->getLoc(), DiagnosticSeverity::Error);
    *error << (when == Breakpoint::After ? "after this '" : "this '")
           << next.op->getName() << "'" << charge;
    next.attachChain(*error);
    text.emplace(*module, fingerprints.emplace(*module));
    if (!reproducerPath.empty())
      reproducer = createReproducer(next);
    return true;
  };
  Breakpoint breakpoint(when, prepare, [&] {
    fingerprints->audit();
    diff = text->takeDiff();
    stopped = module->clone();
  });
  {
    ScopedDiagnosticHandler quiet(&job.context, [](Diagnostic &) {});
    (void)apply(stage, *module, &breakpoint);
  }
  if (!stopped) {
    reportFailure("the script does not take the same steps on each run");
    return module;
  }
  job.context.getDiagEngine().emit(std::move(*error));
  llvm::outs() << "The first fault is at step " << step << " of the "
               << (stage.lowering ? "final lowering" : "script")
               << ", found in " << executions << " executions.\n"
               << diff;
  llvm::outs().flush();
  if (reproducer)
    (void)writePayload(reproducerPath, job, *reproducer);
  else if (!reproducerPath.empty())
    reportFailure("no reproducer: a script could not find this op's operands");
  return stopped;
}

ExitStatus Blamer::blameStep(const Stage &stage, uint64_t step,
                             StringRef symptom) {
  OwningOpRef<ModuleOp> payload =
      accuse(stage, step, Breakpoint::After, ", " + symptom);
  if (symptom == invalidity)
    (void)verify(*payload);
  return ExitStatus::Failure;
}

ExitStatus Blamer::blameChange(const Stage &stage, const Survey &survey,
                               Finding last) {
  // What cannot be compiled is passed over, unless that is the very symptom.
  Health sought = last.health;
  auto search = [&](ArrayRef<uint64_t> steps) {
    return bisect(steps.size(), [&](size_t index) {
      Finding finding = examine(stage, steps[index]);
      Health health = finding.health == sought ? Health::Bad : finding.health;
      if (health == Health::Bad)
        last = std::move(finding);
      return health;
    });
  };
  ArrayRef<uint64_t> changes = survey.getChanges();
  Boundary boundary = search(changes);
  uint64_t culprit = changes[boundary.firstBad];
  // The change found at that step may be the work of one just before it.
  if (survey.hasGaps) {
    uint64_t previous =
        boundary.firstBad > 0 ? changes[boundary.firstBad - 1] : 0;
    FailureOr<Rehearsal> closer = rehearse(stage, Scrutiny{previous, culprit});
    if (failed(closer))
      return ExitStatus::Failure;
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
  blameStep(stage, culprit, last.symptom);
  if (boundary.unknownBefore > 0)
    llvm::outs() << "The " << boundary.unknownBefore
                 << " changes before it could not be compiled, so the fault "
                    "may be in one of those.\n";
  return ExitStatus::Failure;
}

/// For a stage that does not finish.
ExitStatus Blamer::blameBreakdown(const Stage &stage,
                                  const Rehearsal &rehearsal) {
  const Survey &survey = rehearsal.getSurvey();
  if (ArrayRef<uint64_t> changes = survey.getChanges(); !changes.empty())
    if (Finding last = examine(stage, changes.back());
        last.health == Health::Bad)
      return blameChange(stage, survey, last);

  if (survey.isInvalid)
    return blameStep(stage, survey.culprit, invalidity);
  if (survey.culprit != 0)
    accuse(stage, survey.culprit, Breakpoint::Before,
           rehearsal.ending == Ending::Crashed    ? " crashes"
           : rehearsal.ending == Ending::TimedOut ? " runs past --timeout"
                                                  : " fails");
  // The stage itself tells why.
  if (rehearsal.ending != Ending::TimedOut)
    (void)apply(stage, *stage.start, nullptr);
  return ExitStatus::Failure;
}

ExitStatus Blamer::blameLowering(const Stage &script, Finding ending) {
  llvm::outs() << "The script is right: the fault is in the final lowering.\n";
  llvm::outs().flush();
  Stage stage{script.start.get().clone(), *job.getSequence(fastLowering)};
  if (failed(apply(script, *stage.start, nullptr)))
    return ExitStatus::Failure;
  return blame(stage, std::move(ending));
}

/// `ending` is what running the stage's result shows, if that is known.
ExitStatus Blamer::blame(const Stage &stage, std::optional<Finding> ending) {
  FailureOr<Rehearsal> rehearsal = rehearse(stage, std::nullopt);
  if (failed(rehearsal))
    return ExitStatus::Failure;
  if (rehearsal->ending != Ending::Succeeded)
    return blameBreakdown(stage, *rehearsal);
  ArrayRef<uint64_t> changes = rehearsal->getSurvey().getChanges();
  if (stage.lowering)
    return ending->health == Health::Bad && !changes.empty()
               ? blameChange(stage, rehearsal->getSurvey(), *ending)
               : reportFailure(ending->symptom);

  ending = execute(stage, 0, fastLowering);
  if (ending->health == Health::Good) {
    llvm::outs() << "No fault: the payload verifies after each of its "
                 << changes.size()
                 << " changes, and the result matches the reference.\n";
    return ExitStatus::Success;
  }
  Finding plain = execute(stage, 0, plainLowering);
  if (plain.health == Health::Good || changes.empty())
    return blameLowering(stage, *ending);
  return blameChange(stage, rehearsal->getSurvey(),
                     plain.health == Health::Bad ? plain : *ending);
}

static ExitStatus runBlame() {
  return Job::run(flags, [](Job &job) {
    std::optional<Inputs> inputs;
    if (ExitStatus status = loadInputs(job, data, inputs); !inputs)
      return status;
    Stage script{startKernel(job, inputs->getWorkload().signature)};
    FailureOr<Reference> reference =
        computeReference(job, std::move(*inputs), data);
    if (failed(reference) || failed(job.getSequence(fastLowering)))
      return ExitStatus::Failure;
    return Blamer(job, std::move(*reference)).blame(script);
  });
}
