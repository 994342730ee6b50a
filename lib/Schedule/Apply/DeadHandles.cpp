// Stops a script from using a handle whose payload may be gone.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "DeadHandles.h"
#include "baton/Analysis/DefinedValues.h"
#include "baton/TransformOps/HeldPayload.h"

using namespace mlir;
using namespace baton;
using transform::MappedValue;

/// Visits `root`, the ops in it, and the values that they all define.
static void walkEntities(Operation *root,
                         function_ref<void(MappedValue)> visit) {
  root->walk([&](Operation *op) {
    visit(op);
    forEachValue(op, visit);
  });
}

/// Rejects a target that is nested in an earlier one. An op that rewrites its
/// targets one by one would erase it, and then visit it.
static LogicalResult checkOrder(Operation *op, Operation *target,
                                const DenseSet<MappedValue> &earlier) {
  for (Operation *outer = target->getParentOp(); outer;
       outer = outer->getParentOp())
    if (earlier.contains(outer))
      return transform::detail::checkNestedConsumption(op->getLoc(),
                                                       {outer, target});
  return success();
}

LogicalResult baton::checkOperandsAreAlive(Operation *op,
                                           const DeadHandles &dead) {
  for (Value operand : op->getOperands()) {
    if (auto found = dead.find(operand); found != dead.end()) {
      found->second(op->getLoc());
      return failure();
    }
  }
  return success();
}

Consumption::Identity Consumption::identify(MappedValue entity) {
  if (auto *payload = dyn_cast<Operation *>(entity))
    return {payload->getName().getAsOpaquePointer(), payload->getLoc()};
  return {nullptr, cast<Value>(entity).getLoc()};
}

SmallVector<Value> Consumption::getHandles(MappedValue entity,
                                           bool withCallers) const {
  SmallVector<Value> handles;
  if (auto *payload = dyn_cast<Operation *>(entity))
    (void)step.state.getHandlesForPayloadOp(payload, handles, withCallers);
  else
    (void)step.state.getHandlesForPayloadValue(cast<Value>(entity), handles,
                                               withCallers);
  return handles;
}

void Consumption::kill(Value handle, OpOperand &operand,
                       std::optional<Location> payload) {
  if (dead.contains(handle))
    return;
  dead[handle] = [handle, payload, consumer = op.getLoc(),
                  number = operand.getOperandNumber()](Location use) {
    InFlightDiagnostic error =
        emitError(use) << "this uses a handle that was invalidated; use the "
                          "consuming op's results, or match again after it";
    error.attachNote(handle.getLoc()) << "the handle";
    error.attachNote(consumer)
        << "this op consumed its operand #" << number
        << ", and with it every handle to the same ops or to ops inside them";
    if (payload)
      error.attachNote(*payload) << "the handle held this";
  };
}

void Consumption::consumeOne(OpOperand &operand, MappedValue entity) {
  size_t holders = getHandles(entity, /*withCallers=*/true).size();
  if (holders == 0)
    return;
  Identity identity = identify(entity);
  SmallVector<Value> local = getHandles(entity, /*withCallers=*/false);
  // A loop's internal handles stay alive, so it can visit the ops that survive.
  llvm::erase_if(local, HeldPayload::owns);
  for (Value handle : local)
    kill(handle, operand, identity.location);
  if (local.size() < holders)
    atRisk.try_emplace(entity, identity, &operand);
}

void Consumption::consumeTree(OpOperand &operand, Operation *root) {
  walkEntities(root, [&](MappedValue entity) { consumeOne(operand, entity); });
  if (atRisk.empty())
    return;
  Operation *home = root;
  while (!home->hasTrait<OpTrait::IsIsolatedFromAbove>() && home->getParentOp())
    home = home->getParentOp();
  // The home can be erased only if it is consumed itself, and only then must
  // its block be searched for it.
  homes.insert({home, home == root ? home->getBlock() : nullptr});
}

LogicalResult Consumption::consume(OpOperand &operand) {
  // The interpreter itself refuses to consume a param.
  if (isa<transform::TransformParamTypeInterface>(operand.get().getType()))
    return success();
  bool rewritesInTurn = op->hasTrait<transform::TransformEachOpTrait>();
  DenseSet<MappedValue> seen;
  std::optional<Location> repeated;
  for (MappedValue entity : step.getContents(operand.get())) {
    if (!seen.insert(entity).second) {
      repeated = identify(entity).location;
    } else if (auto *target = dyn_cast<Operation *>(entity)) {
      if (rewritesInTurn && failed(checkOrder(op, target, seen)))
        return failure();
      consumeTree(operand, target);
    } else if (Operation *producer = cast<Value>(entity).getDefiningOp()) {
      consumeTree(operand, producer);
    } else {
      consumeOne(operand, entity);
      for (Operation &sibling : *cast<Value>(entity).getParentBlock())
        consumeTree(operand, &sibling);
    }
  }
  kill(operand.get(), operand, std::nullopt);
  if (!repeated || op.allowsRepeatedHandleOperands())
    return success();
  InFlightDiagnostic error =
      emitError(op.getLoc())
      << "operand #" << operand.getOperandNumber()
      << " is consumed, but holds the same payload more than once; remove "
         "repeats with 'transform.merge_handles deduplicate'";
  error.attachNote(*repeated) << "this is repeated";
  return error;
}

LogicalResult Consumption::begin() {
  if (op->getNumOperands() == 0)
    return success();
  SmallVector<OpOperand *> consumed = op.getConsumedHandleOpOperands();
  if (consumed.empty())
    return success();
  for (OpOperand &operand : op->getOpOperands()) {
    // Consuming an earlier operand may have invalidated this one.
    if (auto found = dead.find(operand.get());
        found != dead.end() && !op.allowsRepeatedHandleOperands()) {
      found->second(op.getLoc());
      return failure();
    }
    if (llvm::is_contained(consumed, &operand) && failed(consume(operand)))
      return failure();
  }
  return success();
}

void Consumption::clearSurvivors(Operation *root) {
  walkEntities(root, [&](MappedValue entity) {
    auto found = atRisk.find(entity);
    if (found == atRisk.end())
      return;
    // Something new may have been allocated at the same address.
    Identity old = found->second.first, now = identify(entity);
    if (old.kind == now.kind && old.location == now.location)
      atRisk.erase(found);
  });
}

void Consumption::end() {
  // If the rewriter reported an erasure, the op is already gone from its
  // handles.
  for (auto entry = atRisk.begin(); entry != atRisk.end(); ++entry)
    if (llvm::all_of(getHandles(entry->first, /*withCallers=*/true),
                     [&](Value handle) { return dead.contains(handle); }))
      atRisk.erase(entry);
  if (atRisk.empty())
    return;

  DenseSet<Operation *> searched;
  auto search = [&](Operation *root) {
    if (!atRisk.empty() && searched.insert(root).second)
      clearSurvivors(root);
  };
  for (Value result : op->getResults())
    if (isa<transform::TransformHandleTypeInterface>(result.getType()))
      llvm::for_each(step.state.getPayloadOps(result), search);
  DenseSet<Block *> blocks;
  for (auto [home, block] : homes) {
    if (!block)
      search(home);
    else if (!searched.contains(home) && blocks.insert(block).second)
      for (Operation &sibling : *block)
        if (homes.contains({&sibling, block}))
          search(&sibling);
  }

  for (auto &[entity, risk] : atRisk)
    for (Value handle : getHandles(entity, /*withCallers=*/true))
      if (HeldPayload::owns(handle))
        HeldPayload::abandon(handle);
      else if (handle.getDefiningOp() != op)
        kill(handle, *risk.second, risk.first.location);
}
