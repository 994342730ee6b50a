// Refuses the inputs on which upstream's ops are known to misbehave.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "KnownFaults.h"
#include "baton/Transforms/Scheduling/Unroll.h"

using namespace mlir;

static bool isNamed(Operation *op, ArrayRef<StringRef> names) {
  return llvm::is_contained(names, op->getName().getStringRef());
}

bool baton::rewritesToFixedPoint(Operation *op) {
  return isNamed(
      op, {"transform.apply_patterns", "transform.apply_registered_pass",
           "transform.structured.vectorize_children_and_apply_patterns"});
}

static LogicalResult checkPosition(Operation *op) {
  StringRef name =
      isNamed(op, {"transform.get_producer_of_operand"})   ? "operand_number"
      : isNamed(op, {"transform.get_consumers_of_result"}) ? "result_number"
                                                           : "";
  auto position = op->getAttrOfType<IntegerAttr>(name);
  if (!position || position.getInt() >= 0)
    return success();
  return emitError(op->getLoc()) << "the position " << position.getInt()
                                 << " is negative; positions count from 0";
}

static LogicalResult checkForallMakesLoop(Operation *op) {
  if (!isNamed(op, {"transform.structured.tile_using_forall"}) ||
      op->getNumOperands() > 1)
    return success();
  for (StringRef name : {"static_tile_sizes", "static_num_threads"})
    if (auto sizes = op->getAttrOfType<DenseI64ArrayAttr>(name))
      if (llvm::any_of(sizes.asArrayRef(), [](int64_t n) { return n != 0; }))
        return success();
  return emitError(op->getLoc())
         << "every size is 0, so there is no loop to return; tile at least "
            "one dimension";
}

LogicalResult baton::checkForKnownFaults(Operation *op) {
  return success(succeeded(checkPosition(op)) &&
                 succeeded(checkForallMakesLoop(op)));
}

/// Upstream clones the body `factor` times, even if the trip count is smaller.
static LogicalResult checkUnrolledSize(Operation *op,
                                       const transform::TransformState &state) {
  auto factor = op->getAttrOfType<IntegerAttr>("factor");
  if (!factor || factor.getInt() < 2)
    return success();
  for (Operation *loop : state.getPayloadOps(op->getOperand(0))) {
    int64_t size = 0;
    loop->walk([&](Operation *) { ++size; });
    if (size <= baton::maxUnrolledOps / factor.getInt())
      continue;
    InFlightDiagnostic error =
        emitError(op->getLoc())
        << "the loop would become more than " << baton::maxUnrolledOps
        << " ops, which is the limit; use a smaller factor";
    error.attachNote(loop->getLoc()) << "the loop";
    return error;
  }
  return success();
}

LogicalResult
baton::checkForKnownFaults(Operation *op,
                           const transform::TransformState &state) {
  if (isNamed(op, {"transform.loop.unroll"}))
    return checkUnrolledSize(op, state);
  if (op->getNumOperands() < 2 ||
      !isNamed(op,
               {"transform.structured.tile_using_for",
                "transform.structured.tile_using_forall",
                "transform.structured.fuse", "transform.structured.split",
                "transform.structured.pad", "transform.structured.vectorize"}))
    return success();
  for (Value operand : op->getOperands()) {
    if (!isa<transform::TransformParamTypeInterface>(operand.getType()))
      continue;
    for (Attribute size : state.getParams(operand)) {
      if (isa<IntegerAttr>(size))
        continue;
      InFlightDiagnostic error = emitError(op->getLoc())
                                 << "a size must be one integer, but is "
                                 << size << "; give each size its own param";
      error.attachNote(operand.getLoc()) << "the param";
      return error;
    }
  }
  return success();
}
