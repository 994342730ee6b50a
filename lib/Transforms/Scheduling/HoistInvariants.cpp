// Hoists loop-invariant code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Scheduling/HoistInvariants.h"
#include "baton/Analysis/Queries.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

using namespace mlir;

/// Whether `op` accesses a tensor's elements. It then becomes a load or a
/// store, which faults if it is out of bounds.
static bool accessesElements(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<TensorType>) &&
         !isa<tensor::DimOp, tensor::ExtractSliceOp, tensor::CastOp,
              tensor::ExpandShapeOp>(op);
}

static bool mayDivideByZero(Operation *op) {
  if (auto map = op->getAttrOfType<AffineMapAttr>("map"))
    return !llvm::all_of(map.getValue().getResults(),
                         std::mem_fn(&AffineExpr::isPureAffine));
  if (op->getNumResults() == 0 || op->getNumOperands() < 2 ||
      !getElementTypeOrSelf(op->getResult(0)).isIntOrIndex())
    return false;
  // Match by name, because each dialect has its own divisions, with no common
  // trait.
  StringRef name = op->getName().stripDialect();
  APInt divisor;
  bool isSafe = op->getNumOperands() == 2 &&
                matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
                divisor.isStrictlyPositive();
  return !isSafe && (name.contains("div") || name.contains("rem") ||
                     name == "delinearize_index" || name == "ipowi");
}

/// Whether speculating `root` could fault. Some such ops are marked as pure.
static bool mayFault(Operation *root) {
  WalkResult walk = root->walk([](Operation *op) {
    return WalkResult(failure(accessesElements(op) || mayDivideByZero(op)));
  });
  return walk.wasInterrupted();
}

void baton::hoistInvariants(RewriterBase &rewriter, Operation *scope) {
  scope->walk([&](scf::ForOp loop) {
    bool runs = getTripCounts(loop)->front() > 0;
    moveLoopInvariantCode(
        &loop.getRegion(),
        [&](Value value, Region *) {
          return loop.isDefinedOutsideOfLoop(value);
        },
        [&](Operation *op, Region *) {
          return isPure(op) && (runs || !mayFault(op));
        },
        [&](Operation *op, Region *) { rewriter.moveOpBefore(op, loop); });
  });
}
