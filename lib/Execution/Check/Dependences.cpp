// Which of the entry's arguments each value of a payload is computed from.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Dependences.h"
#include "baton/Analysis/ValueFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

using namespace mlir;
using namespace baton;

void Dependences::connect(ValueRange from, ValueRange to) {
  for (Value source : from)
    llvm::append_range(users[source], to);
}

void Dependences::connectEach(ValueRange from, ValueRange to) {
  for (auto [source, user] : llvm::zip(from, to))
    users[source].push_back(user);
}

void Dependences::connectMemory(Operation *op) {
  auto isBuffer = [](Value value) {
    return isa<BaseMemRefType>(value.getType());
  };
  for (OpOperand &operand : op->getOpOperands()) {
    Value buffer = operand.get();
    if (isBuffer(buffer) && hasEffect<MemoryEffects::Write>(op, buffer))
      connect(op->getOperands(), buffer);
    if (auto write = dyn_cast<ParallelCombiningOpInterface>(op);
        write && &write.getUpdatedDestinations()[0] == &operand)
      connect(op->getOperands(), buffer);
    // What is stored to a view reaches the buffer.
    for (Value result : op->getResults())
      if (isBuffer(buffer) && isBuffer(result))
        connect(result, buffer);
  }
}

static SmallVector<ValueRange> getYields(Operation *op) {
  SmallVector<ValueRange> yields;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator() && block.hasNoSuccessors())
        yields.push_back(block.back().getOperands());
  return yields;
}

void Dependences::connectValues(Operation *op) {
  if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    Block *body = structured.getBlock();
    ValueRange yielded = body->back().getOperands();
    connectEach(op->getOperands(), body->getArguments());
    connectEach(yielded, structured.getRegionOutputArgs());
    connectEach(yielded, structured.hasPureBufferSemantics()
                             ? ValueRange(structured.getDpsInits())
                             : ValueRange(op->getResults()));
    for (auto [init, result] :
         llvm::zip(structured.getDpsInitsMutable(), op->getResults()))
      if (structured.payloadUsesValueFromOperand(&init))
        connect(init.get(), result);
    return;
  }
  if (auto forall = dyn_cast<scf::ForallOp>(op)) {
    connectEach(forall.getOutputs(), forall.getRegionOutArgs());
    connectEach(forall.getRegionOutArgs(), forall.getResults());
    return;
  }
  if (isa<RegionBranchOpInterface>(op) && !isa<scf::ParallelOp>(op)) {
    SmallPtrSet<OpOperand *, 8> forwarded;
    for (auto [operand, input] : getFlowEdges(op)) {
      connect(operand->get(), input);
      forwarded.insert(operand);
    }
    // Such as a condition, or a loop's bounds.
    for (OpOperand &operand : op->getOpOperands())
      if (!forwarded.contains(&operand))
        connect(operand.get(), op->getResults());
    return;
  }
  if (auto branch = dyn_cast<BranchOpInterface>(op))
    for (auto [index, block] : llvm::enumerate(op->getSuccessors()))
      connectEach(branch.getSuccessorOperands(index).getForwardedOperands(),
                  block->getArguments());
  Operation *body = op;
  if (auto call = dyn_cast<CallOpInterface>(op))
    if (auto callee =
            dyn_cast_or_null<FunctionOpInterface>(call.resolveCallable());
        callee && !callee.isExternal()) {
      connectEach(call.getArgOperands(), callee.getArguments());
      body = callee;
    }
  connect(op->getOperands(), op->getResults());
  for (ValueRange yielded : getYields(body))
    connect(yielded, op->getResults());
}

Dependences::Dependences(FunctionOpInterface entry)
    : argumentCount(entry.getNumArguments()) {
  entry->getParentOp()->walk([&](Operation *op) {
    if (isa<ShapedDimOpInterface>(op))
      return;
    connectValues(op);
    if (!isa<linalg::LinalgOp>(op))
      connectMemory(op);
  });
  for (BlockArgument argument : entry.getArguments()) {
    SmallVector<Value> pending = {argument};
    while (!pending.empty()) {
      Value value = pending.pop_back_val();
      auto &bits = sources.try_emplace(value, argumentCount).first->second;
      if (bits.test(argument.getArgNumber()))
        continue;
      bits.set(argument.getArgNumber());
      llvm::append_range(pending, users[value]);
    }
  }
}

llvm::SmallBitVector Dependences::get(ValueRange values) const {
  llvm::SmallBitVector all(argumentCount);
  for (Value value : values)
    all |= sources.lookup(value);
  return all;
}
