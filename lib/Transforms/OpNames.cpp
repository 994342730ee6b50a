// Short names for payload ops that survive their transformation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/OpNames.h"

#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using baton::OpNames;

namespace {
struct Distinguished {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Distinguished)
};
} // namespace

OpNames::OpNames(Operation *root) {
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // A script may be embedded in its payload.
    if (op->getName().getDialectNamespace() == "transform")
      return WalkResult::skip();
    add(op);
    // A scalar body is part of its op.
    return isa<DestinationStyleOpInterface>(op) && !isa<LoopLikeOpInterface>(op)
               ? WalkResult::skip()
               : WalkResult::advance();
  });
}

std::string OpNames::add(Operation *op) {
  Location original = op->getLoc();
  for (uintptr_t tag = names.size();
       isa<UnknownLoc>(op->getLoc()) || names.contains(op->getLoc()); ++tag)
    op->setLoc(OpaqueLoc::get(tag, TypeID::get<Distinguished>(), original));
  StringRef kind = op->getName().stripDialect();
  return names[op->getLoc()] = (kind + "." + Twine(counts[kind]++)).str();
}

std::string OpNames::get(Operation *op) {
  if (auto found = names.find(op->getLoc()); found != names.end())
    return found->second;
  if (auto fused = dyn_cast<FusedLoc>(op->getLoc()))
    for (Location part : fused.getLocations())
      if (auto found = names.find(part); found != names.end())
        return found->second;
  return add(op);
}
