// Finds uses of consumed handles without running the script.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;

/// Whether `op`'s results hold some or all of its operand's own ops.
static bool selects(Operation *op) {
  return isa<transform::CastOp, transform::SplitHandleOp>(op) &&
         !isa<transform::TransformParamTypeInterface>(
             op->getOperand(0).getType());
}

/// Whether `op`'s results hold its operand's ops, or ops nested in them.
static bool narrows(Operation *op) {
  return selects(op) ||
         op->getName().getStringRef() == "transform.structured.match";
}

/// Whether `op` runs its region whenever it runs.
static bool alwaysEnters(Operation *op) {
  return isa<transform::SequenceOp>(op) ||
         op->getName().getStringRef() == "transform.baton.bind";
}

namespace {

class Checker {
public:
  void check(Region &region);
  bool sound = true;

private:
  void checkUse(OpOperand &use);
  void consume(Value handle, Operation *consumer);
  void killWithin(Value handle, Operation *consumer);

  /// Each consumed handle with its consumer, in the order of consumption.
  llvm::MapVector<Value, Operation *> dead;
  DenseSet<Operation *> visited;
};

} // namespace

void Checker::killWithin(Value handle, Operation *consumer) {
  dead.try_emplace(handle, consumer);
  for (Operation *user : handle.getUsers())
    if (visited.contains(user) && narrows(user))
      for (Value result : user->getResults())
        killWithin(result, consumer);
}

void Checker::consume(Value handle, Operation *consumer) {
  killWithin(handle, consumer);
  for (Operation *source = handle.getDefiningOp(); source && selects(source);
       source = source->getOperand(0).getDefiningOp())
    dead.try_emplace(source->getOperand(0), consumer);
}

void Checker::checkUse(OpOperand &use) {
  Operation *consumer = dead.lookup(use.get());
  if (!consumer)
    return;
  InFlightDiagnostic error =
      emitError(use.getOwner()->getLoc())
      << "operand #" << use.getOperandNumber()
      << " is used after it was consumed; use the consuming op's results, or "
         "match again after it";
  error.attachNote(consumer->getLoc())
      << (llvm::is_contained(consumer->getOperands(), use.get())
              ? "consumed here"
              : "this consumed a handle to the same ops, or to ops around "
                "them");
  sound = false;
}

void Checker::check(Region &region) {
  for (Operation &op : region.getOps()) {
    llvm::for_each(op.getOpOperands(), [&](OpOperand &use) { checkUse(use); });
    for (Region &nested : op.getRegions()) {
      size_t before = dead.size();
      check(nested);
      // A handle that is consumed on only some paths is checked at run time
      // instead.
      while (!alwaysEnters(&op) && dead.size() > before)
        dead.pop_back();
    }
    if (auto step = dyn_cast<transform::TransformOpInterface>(op))
      for (OpOperand *operand : step.getConsumedHandleOpOperands())
        consume(operand->get(), &op);
    visited.insert(&op);
  }
}

LogicalResult baton::checkUsesAfterConsumption(Operation *sequence) {
  Checker checker;
  checker.check(sequence->getRegion(0));
  return success(checker.sound);
}
