// Follows values through the control flow that forwards them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/ValueFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace baton;

SmallVector<FlowEdge> baton::getFlowEdges(Operation *op) {
  SmallVector<FlowEdge> edges;
  if (auto forall = dyn_cast<scf::ForallOp>(op)) {
    for (auto [init, argument, result] :
         llvm::zip_equal(forall.getOutputsMutable(), forall.getRegionOutArgs(),
                         forall.getResults()))
      edges.append({{&init, argument}, {&init, result}});
    return edges;
  }
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  if (!branch)
    return edges;
  for (RegionBranchPoint point : branch.getAllRegionBranchPoints()) {
    RegionBranchSuccessorMapping mapping;
    branch.getSuccessorOperandInputMapping(mapping, point);
    // The mapping is hashed by address, so iterate over the operands to get a
    // deterministic order.
    Operation *from =
        point.isParent() ? op : point.getTerminatorPredecessorOrNull();
    for (OpOperand &operand : from->getOpOperands())
      for (Value input : mapping.lookup(&operand))
        edges.push_back({&operand, input});
  }
  return edges;
}

namespace {

/// The edges of the ops met so far, in both directions.
class FlowGraph {
public:
  SmallVector<Value> getPredecessors(Value value) {
    Operation *owner = value.getDefiningOp();
    add(owner ? owner : value.getParentBlock()->getParentOp());
    return predecessors.lookup(value);
  }

  SmallVector<Value> getSuccessors(OpOperand &use) {
    Operation *user = use.getOwner();
    add(user->hasTrait<OpTrait::IsTerminator>() ? user->getParentOp() : user);
    return successors.lookup(&use);
  }

private:
  void add(Operation *op) {
    if (op->getNumRegions() == 0 || !known.insert(op).second)
      return;
    for (auto [operand, input] : getFlowEdges(op)) {
      predecessors[input].push_back(operand->get());
      successors[operand].push_back(input);
    }
  }

  DenseSet<Operation *> known;
  DenseMap<Value, SmallVector<Value>> predecessors;
  DenseMap<OpOperand *, SmallVector<Value>> successors;
};

} // namespace

SmallVector<Value> baton::findSources(ValueRange values, bool oneStep) {
  FlowGraph graph;
  SetVector<Value> sources;
  DenseSet<Value> visited;
  SmallVector<Value> stack(values);
  std::ranges::reverse(stack);
  while (!stack.empty()) {
    Value value = stack.pop_back_val();
    if (!visited.insert(value).second)
      continue;
    SmallVector<Value> predecessors = graph.getPredecessors(value);
    if (predecessors.empty())
      sources.insert(value);
    else if (oneStep)
      sources.insert_range(predecessors);
    else
      llvm::append_range(stack, llvm::reverse(predecessors));
  }
  return sources.takeVector();
}

/// Whether `a` is printed before `b`.
static bool precedes(Operation *a, Operation *b) {
  auto getPath = [](Operation *op) {
    SmallVector<Operation *> path;
    for (; op; op = op->getParentOp())
      path.push_back(op);
    return path;
  };
  SmallVector<Operation *> toA = getPath(a), toB = getPath(b);
  auto [x, y] =
      std::mismatch(toA.rbegin(), toA.rend(), toB.rbegin(), toB.rend());
  if (x == toA.rend() || y == toB.rend())
    return y != toB.rend();
  Block *first = (*x)->getBlock(), *second = (*y)->getBlock();
  if (first == second)
    return (*x)->isBeforeInBlock(*y);
  auto locate = [](Block *block) {
    Region *region = block->getParent();
    return std::pair(region->getRegionNumber(),
                     std::distance(region->begin(), block->getIterator()));
  };
  return locate(first) < locate(second);
}

SmallVector<Operation *> baton::findSinks(ValueRange values, bool oneStep) {
  FlowGraph graph;
  SetVector<Operation *> sinks;
  DenseSet<Value> visited;
  for (Value start : values) {
    SmallVector<Operation *> found;
    SmallVector<Value> stack = {start};
    while (!stack.empty()) {
      Value value = stack.pop_back_val();
      if (!visited.insert(value).second)
        continue;
      for (OpOperand &use : value.getUses()) {
        SmallVector<Value> successors = graph.getSuccessors(use);
        if (successors.empty())
          found.push_back(use.getOwner());
        for (Value successor : successors) {
          if (oneStep)
            llvm::append_range(found, successor.getUsers());
          else
            stack.push_back(successor);
        }
      }
    }
    // Sort, because the order of a use list depends on earlier rewrites.
    llvm::sort(found, precedes);
    sinks.insert_range(found);
  }
  return sinks.takeVector();
}
