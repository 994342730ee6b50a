// Protects the elements of an init that a structured op does not write.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Workarounds/KeptElements.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using linalg::LinalgOp;

static bool passesOnUnread(LinalgOp op, OpOperand &init) {
  if (!isa<TensorType>(init.get().getType()) ||
      !op.getMatchingBlockArgument(&init).use_empty())
    return false;
  AffineMap map = op.getMatchingIndexingMap(&init);
  SmallVector<AffineExpr> spanning;
  for (auto [expr, extent] : llvm::zip(map.getResults(), op.getShape(&init)))
    if (extent != 1 || !isa<AffineConstantExpr>(expr))
      spanning.push_back(expr);
  // A loop that the init ignores may have no iterations.
  return !AffineMap::get(map.getNumDims(), 0, spanning, op.getContext())
              .isPermutation();
}

void baton::spareKeptElements(RewritePatternSet &patterns) {
  OperationName generic(linalg::GenericOp::getOperationName(),
                        patterns.getContext());
  for (std::unique_ptr<RewritePattern> &pattern : patterns.getNativePatterns())
    if (pattern->getRootKind() == generic)
      guardPattern(pattern, [](Operation *root) {
        auto op = cast<LinalgOp>(root);
        return llvm::none_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
          return passesOnUnread(op, init);
        });
      });
}

/// Bufferization assumes that a write at the origin covers its whole tensor if
/// their leading sizes agree, regardless of its rank, map and mask.
static bool seemsToCoverTensor(vector::TransferWriteOp write) {
  if (!write.getResult() || write.getIndices().empty() ||
      !llvm::all_of(write.getIndices(), isZeroInteger))
    return false;
  ShapedType tensor = write.getShapedType();
  ArrayRef<int64_t> sizes = write.getVectorType().getShape();
  if (!tensor.hasStaticShape() ||
      llvm::any_of(llvm::zip(sizes, tensor.getShape()),
                   [](auto pair) { return get<0>(pair) < get<1>(pair); }))
    return false;
  SmallVector<int64_t> covered(tensor.getRank(), 1);
  for (auto [position, size] : llvm::enumerate(sizes))
    covered[write.getPermutationMap().getDimPosition(position)] = size;
  return write.getMask() ||
         !llvm::equal(covered, tensor.getShape(), std::greater_equal<>());
}

/// Whether `tensor` is sure not to share its buffer with a constant.
static bool isComputed(Value tensor) {
  if (auto argument = dyn_cast<BlockArgument>(tensor))
    return argument.getOwner()->isEntryBlock();
  return isa<DestinationStyleOpInterface, bufferization::AllocTensorOp,
             func::CallOp>(tensor.getDefiningOp()) &&
         !tensor.getDefiningOp<LoopLikeOpInterface>();
}

/// A caller assumes that it may overwrite a call's results, and that they do
/// not alias each other. Copies the results for which that may be false.
static void returnCopies(RewriterBase &rewriter, func::ReturnOp op) {
  rewriter.setInsertionPoint(op);
  DenseSet<Value> seen;
  for (OpOperand &result : op->getOpOperands()) {
    auto type = dyn_cast<RankedTensorType>(result.get().getType());
    if (!type || (isComputed(result.get()) && seen.insert(result.get()).second))
      continue;
    Value copy = bufferization::AllocTensorOp::create(
        rewriter, op.getLoc(), type, ValueRange(), result.get());
    rewriter.modifyOpInPlace(op, [&] { result.set(copy); });
  }
}

void baton::readKeptElements(RewriterBase &rewriter, Operation *scope) {
  scope->walk([&](func::ReturnOp op) { returnCopies(rewriter, op); });
  scope->walk([&](vector::TransferWriteOp write) {
    if (!seemsToCoverTensor(write) || write.isMasked())
      return;
    rewriter.setInsertionPoint(write);
    OpOperand &index = write.getIndicesMutable()[0];
    Value zero = arith::AddIOp::create(rewriter, write.getLoc(), index.get(),
                                       index.get());
    rewriter.modifyOpInPlace(write, [&] { index.set(zero); });
  });
  scope->walk([&](LinalgOp op) {
    for (OpOperand &init : op.getDpsInitsMutable()) {
      if (!passesOnUnread(op, init))
        continue;
      Value element = op.getMatchingBlockArgument(&init);
      rewriter.setInsertionPointToStart(op.getBlock());
      UnrealizedConversionCastOp::create(rewriter, op.getLoc(),
                                         element.getType(), element);
    }
  });
}
