// Keeps a value handle usable after the last of its values is erased.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "EmptiedValueHandles.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"

using namespace mlir;
using namespace mlir::transform;
using baton::EmptiedValueHandles;

void EmptiedValueHandles::follow(Operation *step, ValueRange handles) {
  for (Value handle : handles) {
    if (!isa<TransformValueHandleTypeInterface>(handle.getType()))
      continue;
    auto &[shadow, empty] = extras[handle];
    if (!shadow) {
      Block *block = step->getBlock();
      shadow = block->addArgument(AnyValueType::get(handle.getContext()),
                                  handle.getLoc());
      empty = block->addArgument(handle.getType(), handle.getLoc());
      originals[empty] = handle;
    }
    auto values =
        llvm::to_vector_of<MappedValue>(state.getPayloadValues(handle));
    values.push_back(shadow);
    (void)state.mapBlockArgument(shadow, values);
    (void)state.mapBlockArgument(empty, {});
  }
}

void EmptiedValueHandles::prepareOperands(Operation *user) {
  if (extras.empty())
    return;
  for (OpOperand &operand : user->getOpOperands()) {
    Value handle = originals.lookup_or(operand.get(), operand.get());
    auto found = extras.find(handle);
    if (found == extras.end())
      continue;
    auto [shadow, empty] = found->second;
    operand.set(llvm::hasSingleElement(state.getPayloadValues(shadow))
                    ? empty
                    : handle);
  }
}
