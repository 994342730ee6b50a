// Finds the machine that a payload op is scheduled for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "PayloadTarget.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

/// The op under `root` that `copy` was cloned from, or else `root`.
static Operation *findOriginal(Operation *root, Operation *copy) {
  Operation *original = root;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getName() != copy->getName() || op->getLoc() != copy->getLoc())
      return isa<ModuleOp>(op) ? WalkResult::advance() : WalkResult::skip();
    original = op;
    return WalkResult::interrupt();
  });
  return original;
}

FailureOr<baton::Target>
baton::findTarget(const transform::TransformState &state, Operation *op) {
  Operation *root = state.getTopLevel(), *outer = op;
  while (outer != root && !outer->getDiscardableAttr(targetAttribute)) {
    if (!outer->getParentOp())
      return Target::of(findOriginal(root, outer));
    outer = outer->getParentOp();
  }
  return Target::of(op);
}
