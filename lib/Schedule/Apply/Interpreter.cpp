// Runs upstream's interpreter, and observes each of its steps.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interpreter.h"
#include "Check/KnownFaults.h"
#include "DeadHandles.h"
#include "EmptiedValueHandles.h"
#include "SteppedScript.h"
#include "baton/Schedule/PayloadView.h"
#include "baton/Schedule/Script.h"
#include "baton/Support/Activity.h"
#include "baton/Transforms/Workarounds/RewriteLimit.h"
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
  Interpreter(const SteppedScript &script, ArrayRef<StepObserver *> observers,
              TransformState &state)
      : script(script), observers(observers), state(state), emptied(state) {}

  Outcome apply(TransformOpInterface op);
  const Frame *getCurrent() const { return current; }

private:
  Outcome runObserved(TransformOpInterface op);
  Outcome runChecked(TransformOpInterface op);
  void revive(ValueRange handles);

  const SteppedScript &script;
  ArrayRef<StepObserver *> observers;
  TransformState &state;
  DeadHandles dead;
  EmptiedValueHandles emptied;
  Frame *current = nullptr;
  uint64_t steps = 0;
};

} // namespace

/// A handle that was consumed in one iteration is defined anew in the next.
void Interpreter::revive(ValueRange handles) {
  for (Value handle : handles)
    dead.erase(handle);
}

Outcome Interpreter::apply(TransformOpInterface op) {
  Block &entry = getEntryBlock(op);
  if (!op->getPrevNode()) {
    revive(entry.getArguments());
    revive(op->getBlock()->getArguments());
    emptied.follow(op, entry.getArguments());
  }
  revive(op->getResults());
  Outcome outcome = runObserved(op);
  if (outcome.isDefiniteFailure() || op->getNextNode() ||
      !entry.mightHaveTerminator())
    return outcome;

  // A terminator is never applied, so its operands are checked here.
  emptied.prepareOperands(&entry.back());
  if (outcome.succeeded() && failed(checkOperandsAreAlive(&entry.back(), dead)))
    return Outcome::definiteFailure();
  return outcome;
}

Outcome Interpreter::runChecked(TransformOpInterface op) {
  if (failed(checkForKnownFaults(op, state)))
    return Outcome::definiteFailure();
  Consumption consumption(*current, dead);
  if (failed(consumption.begin()))
    return Outcome::definiteFailure();
  std::optional<RewriteLimit> limit;
  if (rewritesToFixedPoint(op))
    limit.emplace(llvm::to_vector(state.getPayloadOps(op->getOperand(0))));
  Outcome outcome = state.applyTransform(op);
  if (limit && failed(limit->check(op.getLoc())))
    return Outcome::definiteFailure();
  if (outcome.isDefiniteFailure())
    return outcome;
  consumption.end();
  emptied.follow(op, op->getResults());
  return outcome;
}

Outcome Interpreter::runObserved(TransformOpInterface op) {
  Frame *parent = current;
  unsigned iteration = 1;
  if (parent)
    iteration = parent->entries[op->getBlock()] += !op->getPrevNode();
  Frame frame(
      Step{op, script.getOriginal(op), parent, iteration, ++steps, state});
  llvm::SaveAndRestore enter(current, &frame);
  if (frame.beginsAlternative())
    parent->copies = findCopies(frame);

  emptied.prepareOperands(op);
  if (failed(checkOperandsAreAlive(op, dead)))
    return Outcome::definiteFailure();
  for (StepObserver *observer : observers)
    if (failed(observer->before(frame)))
      return Outcome::definiteFailure();
  Outcome outcome = runChecked(op);
  for (StepObserver *observer : llvm::reverse(observers))
    if (failed(observer->after(frame, outcome)))
      outcome = Outcome::definiteFailure();

  // A silenceable failure is reported only after its steps have ended, if at
  // all. So the notes for its call chain are added as it propagates.
  if (outcome.isSilenceableFailure() && frame.failedChild &&
      !isa<UnknownLoc>(op.getLoc())) {
    Step child{frame.failedChild,
               nullptr,
               &frame,
               frame.entries.lookup(frame.failedChild->getBlock()),
               0,
               state};
    outcome.attachNote(op.getLoc()) << child.describeParent();
  }
  if (parent)
    parent->failedChild = outcome.succeeded() ? nullptr : op.getOperation();
  return outcome;
}

/// Must not allocate.
static void reportCrash(raw_ostream &stream, const Step *current,
                        Operation *main, StringRef ending) {
  Operation *op = current ? current->op : main;
  printPosition(stream, op->getLoc());
  stream << ": error: '" << op->getName().getStringRef() << "' " << ending
         << "\n";
  for (const Step *step = current; step && step->parent; step = step->parent) {
    if (isa<UnknownLoc>(step->parent->op->getLoc()))
      continue;
    printPosition(stream, step->parent->op->getLoc());
    stream << ": note: ";
    step->describeParent(stream);
    stream << "\n";
  }
}

LogicalResult baton::interpret(ModuleOp script, Operation *payload,
                               ArrayRef<StepObserver *> observers,
                               function_ref<void(TransformState &)> prepare) {
  SteppedScript stepped(script);
  auto main =
      stepped.getModule().lookupSymbol<TransformOpInterface>(mainSequence);
  if (!main)
    return emitError(script.getLoc())
           << "a script needs a 'transform.named_sequence @" << mainSequence
           << "'";

  std::optional<Interpreter> interpreter;
  auto getStep = [&] {
    return interpreter ? interpreter->getCurrent() : nullptr;
  };
  Activity activity([&](raw_ostream &stream, StringRef ending) {
    reportCrash(stream, getStep(), main, ending);
  });
  ScopedDiagnosticHandler addChain(main.getContext(), [&](Diagnostic &error) {
    const Step *step = getStep();
    if (!step || error.getSeverity() != DiagnosticSeverity::Error)
      return failure();
    if (error.getLocation() != step->op->getLoc())
      error.attachNote(step->op->getLoc())
          << "while this '" << step->op->getName() << "' ran";
    step->attachChain(error);
    return failure(); // The next handler prints it.
  });
  // `Consumption` does the work of the expensive checks.
  return transform::applyTransforms(
      payload, main, {},
      transform::TransformOptions().enableExpensiveChecks(false),
      /*enforceToplevelTransformOp=*/false, [&](TransformState &state) {
        stepped.insertStandIns();
        interpreter.emplace(stepped, observers, state);
        state.addExtension<StepRunner>(
            [&](TransformOpInterface op) { return interpreter->apply(op); });
        prepare(state);
      });
}
