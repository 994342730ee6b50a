// Shows an observer the payload that a step is working on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/PayloadView.h"

using namespace mlir;
using namespace baton;

static void replace(Operation *attached, Operation *detached) {
  attached->getBlock()->getOperations().insert(attached->getIterator(),
                                               detached);
  attached->remove();
}

/// Outermost first, since one scope may be the copy of another.
void PayloadView::swapIn(const Step *step) {
  if (!step)
    return;
  swapIn(step->parent);
  for (Step::Copy scope : step->copies) {
    if (!scope.original->getBlock() || !scope.original->use_empty())
      continue;
    replace(scope.original, scope.copy);
    swapped.push_back(scope);
  }
}

PayloadView::PayloadView(const Step &step) { swapIn(step.parent); }

PayloadView::~PayloadView() {
  for (Step::Copy scope : llvm::reverse(swapped))
    replace(scope.copy, scope.original);
}

SmallVector<Step::Copy, 0> baton::findCopies(const Step &step) {
  SmallVector<Step::Copy, 0> copies;
  Operation *alternatives = step.parent->op;
  if (alternatives->getNumOperands() == 0)
    return copies;
  for (auto [original, copy] :
       llvm::zip(step.state.getPayloadOps(alternatives->getOperand(0)),
                 step.state.getPayloadOps(
                     step.op->getParentRegion()->getArgument(0))))
    copies.push_back({original, copy});
  return copies;
}
