// Fixes crashes in upstream's value bounds analysis of tensors and buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Workarounds/MendBounds.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

using namespace mlir;
using Methods = ValueBoundsOpInterface::Concept;

/// Upstream's models for ops such as `arith.addi` handle only indices, not
/// tensors.
static void boundElementwise(const Methods *, Operation *op, Value result,
                             int64_t dim, ValueBoundsConstraintSet &bounds) {
  bounds.bound(result)[dim] == bounds.getExpr(op->getOperand(0), dim);
}

/// Upstream guesses which dimensions a view drops. This relies only on the fact
/// that a dropped dimension is never dynamic.
static void boundView(const Methods *, Operation *op, Value result, int64_t dim,
                      ValueBoundsConstraintSet &bounds) {
  auto view = cast<memref::SubViewOp>(op);
  if (view.getType().isDynamicDim(dim))
    bounds.bound(result)[dim] ==
        view.getSizes()[view.getType().getDynamicDimIndex(dim)];
}

void baton::mendBoundsAnalysis(MLIRContext *context) {
  for (RegisteredOperationName name : context->getRegisteredOperations()) {
    Methods *methods = name.getInterface<ValueBoundsOpInterface>();
    if (!methods)
      continue;
    if (name.getStringRef() == memref::SubViewOp::getOperationName())
      methods->populateBoundsForShapedValueDim = boundView;
    else if (name.getDialectNamespace() == "arith" &&
             name.hasTrait<OpTrait::SameOperandsAndResultType>())
      methods->populateBoundsForShapedValueDim = boundElementwise;
  }
}
