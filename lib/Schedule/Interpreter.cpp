// Runs upstream's interpreter, and sees each step that it takes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Every script op, in whatever region or callee, is run by
// TransformState::applyTransform, which offers no hook. This file therefore
// wraps that function, as Interpose.h describes.

#include "Interpreter.h"
#include "CheapFailures.h"
#include "DeadHandles.h"
#include "KnownFaults.h"
#include "MemoryLimit.h"
#include "baton/Schedule/CrashGuard.h"
#include "baton/Schedule/Interpose.h"
#include "baton/Schedule/PayloadView.h"
#include "baton/Transforms/RewriteLimit.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace baton;
using transform::TransformOpInterface;
using transform::TransformState;
using Outcome = DiagnosedSilenceableFailure;

namespace {

struct Frame : Step {
  explicit Frame(const Step &step) : Step(step) {}

  /// How often each block of this step's regions or callees was entered.
  llvm::SmallDenseMap<Block *, unsigned, 2> entries;
  /// The step under this one that last failed silenceably.
  Operation *failedChild = nullptr;
};

class Interpreter {
public:
  Interpreter(Operation *main, ArrayRef<StepObserver *> observers)
      : main(main), observers(observers) {}

  Outcome apply(TransformOpInterface op, TransformState &state,
                DeadHandles &dead);
  void reportCrash(raw_ostream &stream, StringRef cause) const;

  Operation *const main;
  const TransformState *state = nullptr;
  Frame *current = nullptr;
  uint64_t steps = 0;

private:
  Outcome runChecked(TransformOpInterface op, TransformState &state,
                     DeadHandles &dead);

  ArrayRef<StepObserver *> observers;
};

} // namespace

static thread_local Interpreter *active;

static Outcome applyUpstream(TransformState &state, TransformOpInterface op) {
  static const auto original =
      findOriginal<Outcome(TransformState *, TransformOpInterface)>(
          "_ZN4mlir9transform14TransformState14applyTransformENS0_"
          "20TransformOpInterfaceE");
  return original(&state, op);
}

Outcome TransformState::applyTransform(TransformOpInterface transform) {
  // A pass that a script runs may start an interpreter of its own.
  if (!active || active->state != this || transform == active->main)
    return applyUpstream(*this, transform);
  options.enableExpensiveChecks(false); // Consumption does their work.
  // Upstream forgets a value handle whose last value is erased, and would then
  // read past the end of its table.
  auto restoreEmptyHandles = [&](Operation *user) {
    for (Value handle : user->getOperands())
      if (isa<TransformValueHandleTypeInterface>(handle.getType()))
        if (mappings.contains(handle.getParentRegion()))
          getMapping(handle).values.try_emplace(handle);
  };
  restoreEmptyHandles(transform);
  Outcome outcome = active->apply(transform, *this, invalidatedHandles);

  // A terminator is never applied, so its operands are checked here.
  Operation *next = transform->getNextNode();
  if (!next || !next->hasTrait<OpTrait::IsTerminator>() ||
      outcome.isDefiniteFailure())
    return outcome;
  restoreEmptyHandles(next);
  if (outcome.succeeded() &&
      failed(checkOperandsAreAlive(next, invalidatedHandles)))
    return Outcome::definiteFailure();
  return outcome;
}

Outcome Interpreter::runChecked(TransformOpInterface op, TransformState &state,
                                DeadHandles &dead) {
  if (failed(checkForKnownFaults(op, state)))
    return Outcome::definiteFailure();
  Consumption consumption(*current, dead);
  if (failed(consumption.begin()))
    return Outcome::definiteFailure();
  std::optional<RewriteLimit> limit;
  if (rewritesToFixedPoint(op))
    limit.emplace(llvm::to_vector(state.getPayloadOps(op->getOperand(0))));
  Outcome outcome = applyUpstream(state, op);
  if (limit && failed(limit->check(op.getLoc())))
    return Outcome::definiteFailure();
  if (!outcome.isDefiniteFailure())
    consumption.end();
  return outcome;
}

Outcome Interpreter::apply(TransformOpInterface op, TransformState &state,
                           DeadHandles &dead) {
  Frame *parent = current;
  unsigned iteration = 1;
  if (parent)
    iteration = parent->entries[op->getBlock()] += !op->getPrevNode();
  Frame frame(Step{op, parent, iteration, ++steps, state});
  llvm::SaveAndRestore enter(current, &frame);
  if (frame.beginsAlternative())
    parent->copies = findCopies(frame);

  if (failed(checkOperandsAreAlive(op, dead)))
    return Outcome::definiteFailure();
  for (StepObserver *observer : observers)
    if (failed(observer->before(frame)))
      return Outcome::definiteFailure();
  Outcome outcome = runChecked(op, state, dead);
  for (StepObserver *observer : llvm::reverse(observers))
    if (failed(observer->after(frame, outcome)))
      outcome = Outcome::definiteFailure();

  // A silenceable failure is reported when its steps are over, if at all, so it
  // gathers its chain on the way out.
  if (outcome.isSilenceableFailure() && frame.failedChild &&
      !isa<UnknownLoc>(op.getLoc())) {
    Step child{frame.failedChild, &frame,
               frame.entries.lookup(frame.failedChild->getBlock()), 0, state};
    outcome.attachNote(op.getLoc()) << child.describeParent();
  }
  if (parent)
    parent->failedChild = outcome.succeeded() ? nullptr : op.getOperation();
  return outcome;
}

void Interpreter::reportCrash(raw_ostream &stream, StringRef cause) const {
  Operation *op = current ? current->op : main;
  printPosition(stream, op->getLoc());
  stream << ": error: '" << op->getName().getStringRef();
  if (cause == CrashGuard::timedOut)
    stream << "' was still running when the time was up; raise --timeout\n";
  else
    stream << "' crashed: " << cause << "\n";
  for (const Step *step = current; step && step->parent; step = step->parent) {
    if (isa<UnknownLoc>(step->parent->op->getLoc()))
      continue;
    printPosition(stream, step->parent->op->getLoc());
    stream << ": note: ";
    step->describeParent(stream);
    stream << "\n";
  }
}

LogicalResult baton::interpret(TransformOpInterface main, Operation *payload,
                               ArrayRef<StepObserver *> observers,
                               double timeLimit,
                               function_ref<void(TransformState &)> prepare) {
  Interpreter interpreter(main, observers);
  llvm::SaveAndRestore activate(active, &interpreter);
  CrashGuard guard([&](raw_ostream &stream, StringRef cause) {
    interpreter.reportCrash(stream, cause);
  });
  guard.limitTime(timeLimit);
  MemoryLimit memoryLimit;
  CheapFailures cheapFailures(
      [&] { return interpreter.current ? interpreter.current->op : nullptr; });
  ScopedDiagnosticHandler addChain(main.getContext(), [&](Diagnostic &error) {
    const Step *step = interpreter.current;
    if (!step || error.getSeverity() != DiagnosticSeverity::Error)
      return failure();
    if (error.getLocation() != step->op->getLoc())
      error.attachNote(step->op->getLoc())
          << "while this '" << step->op->getName() << "' ran";
    step->attachChain(error);
    return failure(); // The next handler prints it.
  });
  if (failed(transform::applyTransforms(
          payload, main, {}, transform::TransformOptions(),
          /*enforceToplevelTransformOp=*/false, [&](TransformState &state) {
            interpreter.state = &state;
            prepare(state);
          })))
    return failure();
  if (interpreter.steps == 0 &&
      !main->getRegion(0).front().without_terminator().empty())
    return main.emitError("Baton cannot follow a script's steps with this "
                          "libMLIR, which was linked with -Bsymbolic");
  return success();
}
