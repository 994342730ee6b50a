// Builds the reference, and computes its results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Reference.h"
#include "Check/Judge.h"
#include "Check/LoopOrder.h"
#include "baton/Execution/CodeGen.h"
#include "baton/Support/Errors.h"
#include "mlir/IR/Diagnostics.h"
#include <cstring>

using namespace llvm;
using namespace baton;

static constexpr StringLiteral subject = "the unscheduled payload";
static constexpr Seconds referenceTiming(0.02);
/// Scalar loops take about a second for each 1e9 operations, or more if they
/// stride through memory. Past this, their time is not worth the wait.
static constexpr double mostScalarOperations = 2.5e9;

Reference::Reference() = default;
Reference::Reference(Reference &&) = default;
Reference &Reference::operator=(Reference &&) = default;
Reference::~Reference() = default;

const Inputs &Reference::getInputs() const { return suite->inputs; }

static void drawAll(const Suite &suite, unsigned number,
                    ArrayRef<Array> arrays) {
  for (unsigned position : suite.getDrawn(number))
    suite.draw(number, position, arrays[position]);
}

Expected<std::vector<Array>>
Reference::getArguments(const Mismatch &mismatch) const {
  std::vector<Array> arrays = getInputs().getArrays();
  for (unsigned position : suite->getDrawn(mismatch.caseNumber))
    if (Error error = Array::create(arrays[position].getElementType(),
                                    arrays[position].getShape())
                          .moveInto(arrays[position]))
      return error;
  drawAll(*suite, mismatch.caseNumber, arrays);
  return arrays;
}

Error Reference::compute(ArrayRef<unsigned> numbers) {
  std::unique_ptr<Probe> probe;
  Instant start = getNow();
  return suite->forEach(
      subject,
      filter_to_vector(numbers,
                       [&](unsigned number) {
                         return suite->getState(number).progress ==
                                Suite::State::New;
                       }),
      timeLimit, /*inParallel=*/true, [&](unsigned number) -> Error {
        if (suite->isOverdue(number, start)) {
          suite->getState(number).progress = Suite::State::Skipped;
          return Error::success();
        }
        if (!probe)
          if (Error error = Probe::create(*suite, strictObject).moveInto(probe))
            return error;
        computeCase(*suite, number, *probe);
        Suite::State &state = suite->getState(number);
        if (number == 0 && state.progress == Suite::State::Computed &&
            !state.isUnstable && state.time < referenceTiming)
          state.time = probe->runner->time(referenceTiming);
        return Error::success();
      });
}

Error Reference::checkFirstCase() const {
  const Suite::State &state = suite->getState(0);
  if (state.progress == Suite::State::Unsuitable) {
    const Hazard *hazard =
        state.hazard ? &suite->hazards[*state.hazard] : nullptr;
    bool wereDrawn = any_of(suite->inputs.getDrawn(), [&](unsigned position) {
      return !hazard || hazard->arguments.test(position);
    });
    StringRef advice = wereDrawn ? "; no random inputs that were tried avoid "
                                   "that, so give some with --input"
                                 : "";
    if (!hazard)
      return createStringError(subject +
                               " crashed: " + strsignal(state.signal) + advice);
    mlir::emitError(hazard->loc)
        << "the inputs do not suit the payload: this op " << hazard->effect
        << advice;
    return diagnosed();
  }
  return state.hasUndefined ? checkTypicalOutputs() : Error::success();
}

Error Reference::checkTypicalOutputs() const {
  std::string doubt = findUselessOutput(*suite);
  return doubt.empty() ? Error::success() : cannotCheck(doubt);
}

/// Sets the time of the first case.
static Expected<std::string>
timeScalarLoops(mlir::ModuleOp module, const Target &host, const Suite &suite,
                const Reference::Options &options) {
  if (failed(options.lower(module)))
    return diagnosed();
  Expected<std::string> object =
      generateCode(module, host, {CodeFormat::Runnable, Arithmetic::Strict});
  if (!object)
    return object.takeError();
  Expected<std::unique_ptr<Probe>> probe = Probe::create(suite, *object);
  if (!probe)
    return probe.takeError();
  Seconds time = (*probe)->run(0).time;
  if (time < referenceTiming)
    time = (*probe)->runner->time(referenceTiming);
  suite.getState(0).time = time;
  return "";
}

Expected<Reference> Reference::create(mlir::FunctionOpInterface entry,
                                      Inputs inputs, const Options &options) {
  auto module = entry->getParentOfType<mlir::ModuleOp>();
  Workload workload = inputs.getWorkload();
  generalizeAll(module);
  Dependences dependences(entry);
  Traits traits = Traits::of(entry, workload, dependences);
  std::vector<Hazard> hazards = checkHazards(module, dependences);
  for (const Parameter &argument : workload.signature.getArguments()) {
    auto isAtRisk = [&](const Hazard &hazard) {
      return hazard.arguments.test(argument.position);
    };
    inputs.getWorkload().spoilsArguments |=
        argument.isWritten &&
        (any_of(hazards, isAtRisk) ||
         traits.arguments[argument.position].isConfined());
  }
  Reference reference;
  reference.timeLimit = options.timeLimit;
  if (Error error = Suite::create(std::move(inputs), std::move(traits),
                                  std::move(hazards))
                        .moveInto(reference.suite))
    return error;

  bool vectorizes = isLarge(workload);
  mlir::OwningOpRef<mlir::ModuleOp> scalar;
  if (vectorizes && options.timesScalarLoops &&
      workload.operations <= mostScalarOperations)
    scalar = module.clone();
  if (vectorizes)
    sinkParallelLoops(module);
  if (failed(options.lower(module)))
    return diagnosed();
  Target host = cantFail(Target::get());
  auto generate = [&](Arithmetic arithmetic) {
    return generateCode(module, host,
                        {.format = CodeFormat::Runnable,
                         .arithmetic = arithmetic,
                         .vectorizes = vectorizes});
  };
  // The noisy code takes longer to compile, and is needed later.
  auto compiler = Child::start("LLVM", noTimeLimit,
                               [&] { return generate(Arithmetic::Noisy); });
  if (!compiler)
    return compiler.takeError();
  if (Error error =
          generate(Arithmetic::Strict).moveInto(reference.strictObject))
    return error;
  if (Error error = reference.compute({0}))
    return error;
  if (Error error = reference.checkFirstCase())
    return error;
  drawAll(*reference.suite, 0, reference.getInputs().getArrays());
  reference.time = reference.suite->getState(0).time;
  reference.timeIsScalar = !vectorizes;
  if (scalar)
    if (Error error = Child::start(subject, options.timeLimit, [&] {
                        return timeScalarLoops(*scalar, host, *reference.suite,
                                               options);
                      }).moveInto(reference.timer))
      return error;
  if (Error error = (*compiler)->finish().moveInto(reference.noisyObject))
    return error;
  return reference;
}
