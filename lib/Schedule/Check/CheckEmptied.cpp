// Finds uses of a handle whose ops an earlier step has replaced.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// `tile %matmul` erases the matmul, which leaves `%matmul` valid but empty. A
// later `vectorize %matmul`, meant for the tiles, would silently do nothing.

#include "Check.h"
#include "baton/TransformOps/DefinitionOps.h"
#include "baton/TransformOps/QueryOps.h"
#include "baton/TransformOps/TilingOps.h"
#include "baton/TransformOps/VectorizeOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;
using namespace baton;

namespace {

class Checker {
public:
  void check(Value handle);

private:
  bool replacesOps(OpOperand &use);
  bool isReplaced(Value argument);

  SymbolTableCollection symbols;
  DenseMap<Value, bool> replaced;
};

} // namespace

/// The uses of `handle`, and of the handles that hold its ops or some of them.
static SmallVector<OpOperand *> getUses(Value handle) {
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : handle.getUses()) {
    uses.push_back(&use);
    if (isa<transform::CastOp>(use.getOwner()))
      uses.append(getUses(use.getOwner()->getResult(0)));
  }
  return uses;
}

bool Checker::isReplaced(Value argument) {
  if (auto known = replaced.find(argument); known != replaced.end())
    return known->second;
  bool result = llvm::any_of(getUses(argument), [&](OpOperand *use) {
    return use->getOwner()->getBlock() == argument.getParentBlock() &&
           replacesOps(*use);
  });
  return replaced[argument] = result;
}

bool Checker::replacesOps(OpOperand &use) {
  Operation *op = use.getOwner();
  if (isa<TileOp, SpecializeOp, VectorizeOp, MergeLoopsOp>(op))
    return use.getOperandNumber() == 0;
  unsigned argument = use.getOperandNumber();
  if (auto include = dyn_cast<transform::IncludeOp>(op)) {
    op = symbols.lookupNearestSymbolFrom(op, include.getTarget());
  } else if (auto call = dyn_cast<CallOp>(op)) {
    argument = call.getArgumentNumber(argument);
    op = symbols.lookupNearestSymbolFrom(op, call.getCalleeAttr());
  } else if (!isa<transform::ForeachOp>(op)) {
    return false;
  }
  Region &body = op->getRegion(0);
  return !body.empty() && isReplaced(body.getArgument(argument));
}

/// Counting or showing what is left of a handle is no mistake.
static bool needsOps(Operation *op) {
  if (auto query = dyn_cast<QueryOp>(op))
    return llvm::any_of(query.getKeys().getAsValueRange<StringAttr>(),
                        [](StringRef key) { return key != "count"; });
  StringRef name = op->getName().getStringRef();
  return !isa<transform::CastOp, transform::NumAssociationsOp,
              transform::PrintOp>(op) &&
         !name.starts_with("transform.debug.") &&
         name != "transform.baton.remark";
}

void Checker::check(Value handle) {
  if (handle.getDefiningOp<transform::CastOp>())
    return;
  SmallVector<OpOperand *> uses = getUses(handle);
  // The use list runs from the last use to the first.
  for (OpOperand *use : llvm::reverse(uses)) {
    Operation *user = use->getOwner();
    auto *cause = llvm::find_if(uses, [&](OpOperand *earlier) {
      Operation *step = earlier->getOwner();
      Operation *later = step->getBlock()->findAncestorOpInBlock(*user);
      return later && step->isBeforeInBlock(later) && replacesOps(*earlier);
    });
    if (cause == uses.end() || !needsOps(user))
      continue;
    Operation *step = (*cause)->getOwner();
    InFlightDiagnostic warning =
        emitWarning(user->getLoc())
        << "operand #" << use->getOperandNumber()
        << " no longer holds the ops that an earlier step replaced, so this "
           "passes them over; "
        << (step->getNumResults() ? "use that step's result"
                                  : "move this before that step");
    warning.attachNote(step->getLoc()) << "replaced here";
  }
}

void baton::warnOfEmptiedHandles(ModuleOp script) {
  Checker checker;
  script->walk<WalkOrder::PreOrder>([&](Block *block) {
    auto check = [&](Value value) {
      if (isa<transform::TransformHandleTypeInterface>(value.getType()))
        checker.check(value);
    };
    llvm::for_each(block->getArguments(), check);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), check);
  });
}
