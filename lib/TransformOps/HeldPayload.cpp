// Tracks payload ops and values that the script has no handle to.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/HeldPayload.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace mlir;
using namespace baton;
using transform::MappedValue;

static Operation *createOwner(Location location) {
  OperationState owner(location, transform::ForeachOp::getOperationName());
  owner.addRegion()->emplaceBlock();
  return Operation::create(owner);
}

HeldPayload::HeldPayload(transform::TransformState &state, Location location)
    : state(state), owner(createOwner(location)),
      scope(state.make_region_scope(owner.get()->getRegion(0))) {}

Value HeldPayload::hold(Type type, ArrayRef<MappedValue> entities) {
  MLIRContext *context = type.getContext();
  if (isa<transform::TransformHandleTypeInterface>(type))
    type = transform::AnyOpType::get(context);
  else if (isa<transform::TransformValueHandleTypeInterface>(type))
    type = transform::AnyValueType::get(context);
  BlockArgument handle =
      owner.get()->getRegion(0).addArgument(type, owner.get()->getLoc());
  // The state forgets a value handle when its last value is erased, so each
  // gets a sentinel value that is never erased.
  Entities held(entities);
  if (isa<transform::AnyValueType>(type))
    held.push_back(handle);
  (void)state.mapBlockArgument(handle, held);
  return handle;
}

void HeldPayload::append(Value handle, Entities &entities) const {
  if (isa<NoneType>(handle.getType()))
    return;
  SmallVector<Entities, 1> contents;
  transform::detail::prepareValueMappings(contents, handle, state);
  entities.append(contents.front());
  if (isa<transform::AnyValueType>(handle.getType()))
    entities.pop_back();
}

bool HeldPayload::holds(Value handle, Operation *op) const {
  Entities left;
  append(handle, left);
  return left == Entities{op};
}

bool HeldPayload::owns(Value handle) {
  Operation *op = handle.getParentBlock()->getParentOp();
  return isa<transform::ForeachOp>(op) && !op->getBlock();
}

void HeldPayload::abandon(Value handle) {
  handle.setType(NoneType::get(handle.getContext()));
}
