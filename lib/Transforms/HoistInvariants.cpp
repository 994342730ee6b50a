// Moves what does not change out of loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/HoistInvariants.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

using namespace mlir;

/// Such ops count as pure, but become loads, which fault out of bounds.
static bool accessesElements(Operation *root) {
  WalkResult walk = root->walk([](Operation *op) {
    bool accesses =
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) &&
        !isa<tensor::DimOp, tensor::ExtractSliceOp, tensor::CastOp,
             tensor::ExpandShapeOp>(op);
    return WalkResult(failure(accesses));
  });
  return walk.wasInterrupted();
}

void baton::hoistInvariants(RewriterBase &rewriter, Operation *scope) {
  scope->walk([&](scf::ForOp loop) {
    std::optional<APInt> trips = loop.getStaticTripCount();
    bool runs = trips && !trips->isZero();
    moveLoopInvariantCode(
        &loop.getRegion(),
        [&](Value value, Region *) {
          return loop.isDefinedOutsideOfLoop(value);
        },
        [&](Operation *op, Region *) {
          return isPure(op) && (runs || !accessesElements(op));
        },
        [&](Operation *op, Region *) { rewriter.moveOpBefore(op, loop); });
  });
}
