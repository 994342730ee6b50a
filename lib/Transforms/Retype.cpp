// Changes the types of values in place, with casts around them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Retype.h"
#include "baton/Analysis/ValueFlow.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace baton;

void baton::retypeOperand(RewriterBase &rewriter, OpOperand &operand, Type type,
                          CastBuilder cast) {
  Value converted = cast(operand.get(), type);
  rewriter.modifyOpInPlace(operand.getOwner(), [&] { operand.set(converted); });
}

void baton::retypeValue(RewriterBase &rewriter, Value value, Type type,
                        CastBuilder cast) {
  Type original = value.getType();
  Operation *owner = value.getDefiningOp();
  rewriter.modifyOpInPlace(owner ? owner
                                 : value.getParentBlock()->getParentOp(),
                           [&] { value.setType(type); });
  if (value.use_empty())
    return;
  SmallVector<OpOperand *> uses(llvm::make_pointer_range(value.getUses()));
  Value back = cast(value, original);
  for (OpOperand *use : uses)
    rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(back); });
}

/// The edges whose two ends must have the same type. `affine.for` omits the
/// edges that its trip count rules out, but its verifier still checks their
/// types.
static SmallVector<FlowEdge> getTypeTies(Operation *op) {
  SmallVector<FlowEdge> ties = getFlowEdges(op);
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop || ties.empty())
    return ties;
  auto tie = [&](MutableArrayRef<OpOperand> operands) {
    for (auto [operand, argument] :
         llvm::zip(operands, loop.getRegionIterArgs()))
      ties.push_back({&operand, argument});
  };
  tie(loop.getInitsMutable());
  if (auto yielded = loop.getYieldedValuesMutable())
    tie(*yielded);
  return ties;
}

bool baton::retypeForwardedValues(RewriterBase &rewriter, Operation *op,
                                  function_ref<Type(Value)> chooseType,
                                  CastBuilder cast) {
  // Inputs are numbered, and fall into one group where they share an operand.
  llvm::MapVector<Value, unsigned> inputs;
  llvm::MapVector<OpOperand *, unsigned> operands;
  llvm::IntEqClasses groups;
  SmallVector<unsigned> mismatched;
  for (auto [operand, input] : getTypeTies(op)) {
    unsigned number = inputs.insert({input, inputs.size()}).first->second;
    groups.grow(inputs.size());
    groups.join(number, operands.insert({operand, number}).first->second);
    if (operand->get().getType() != input.getType())
      mismatched.push_back(number);
  }
  groups.compress();

  SmallVector<Type> types(groups.getNumClasses());
  for (auto [input, number] : inputs) {
    Type &type = types[groups[number]];
    if (!type)
      type = chooseType(input);
    if (type == input.getType())
      type = nullptr;
  }
  for (unsigned number : mismatched)
    types[groups[number]] = nullptr;

  for (auto [operand, number] : operands)
    if (Type type = types[groups[number]])
      retypeOperand(rewriter, *operand, type, cast);
  for (auto [input, number] : inputs)
    if (Type type = types[groups[number]])
      retypeValue(rewriter, input, type, cast);
  return llvm::any_of(types, [](Type type) { return type != nullptr; });
}
