// One execution of one script op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Schedule/Step.h"
#include "baton/TransformOps/DefinitionOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;
using namespace baton;

std::string Step::getTitle() const {
  std::string title = op->getName().getStringRef().str();
  if (auto include = dyn_cast<transform::IncludeOp>(op))
    title += " @" + include.getTarget().getLeafReference().str();
  if (auto call = dyn_cast<CallOp>(op))
    title += " @" + call.getCallee().str();
  return title;
}

SmallVector<transform::MappedValue> Step::getContents(Value handle) const {
  SmallVector<SmallVector<transform::MappedValue>, 1> contents;
  transform::detail::prepareValueMappings(contents, handle, state);
  return std::move(contents.front());
}

Value Step::getRunningHandle(Value handle) const {
  for (auto [own, running] :
       llvm::zip(original->getOperands(), op->getOperands()))
    if (own == handle)
      return running;
  // Climbs to the handle's region in both scripts.
  Operation *own = original, *running = op;
  for (; own->getParentRegion() != handle.getParentRegion();
       own = own->getParentOp())
    running = running->getParentOp();
  auto result = dyn_cast<OpResult>(handle);
  if (!result)
    return running->getParentRegion()->getArgument(
        cast<BlockArgument>(handle).getArgNumber());
  for (; own != result.getOwner(); own = own->getPrevNode())
    running = running->getPrevNode();
  return running->getResult(result.getResultNumber());
}

bool Step::isCompound() const {
  if (isa<CallOpInterface, SymbolUserOpInterface>(op))
    return true;
  return llvm::any_of(op->getRegions(), [](Region &region) {
    return !region.getOps<transform::TransformOpInterface>().empty();
  });
}

bool Step::modifiesPayload() const {
  return !isCompound() && transform::doesModifyPayload(
                              cast<transform::TransformOpInterface>(op));
}

bool Step::isInAlternative() const {
  return parent && isa<transform::AlternativesOp>(parent->op);
}

bool Step::isInLoop() const {
  if (!parent)
    return false;
  StringRef name = parent->op->getName().getStringRef();
  return iteration > 1 || name.contains("foreach") ||
         name.contains("for_each") || name.contains("collect_matching");
}

// Crash reports call this, so it must not allocate.
void Step::describeParent(raw_ostream &stream) const {
  if (isInLoop())
    stream << "in iteration " << iteration << " of this '";
  else
    stream << "inside this '";
  stream << parent->op->getName().getStringRef() << "'";
  if (auto callee = dyn_cast<transform::NamedSequenceOp>(op->getParentOp()))
    stream << ", in @" << callee.getSymName();
}

std::string Step::describeParent() const {
  std::string text;
  llvm::raw_string_ostream stream(text);
  describeParent(stream);
  return text;
}

void Step::attachChain(Diagnostic &diagnostic) const {
  for (const Step *step = this; step->parent; step = step->parent)
    if (Location where = step->parent->op->getLoc(); !isa<UnknownLoc>(where))
      diagnostic.attachNote(where) << step->describeParent();
}
