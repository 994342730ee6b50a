// Computes an exported function's results in its caller's buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Buffers.h"
#include "baton/Transforms/Export.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace baton;

/// The operand whose whole buffer `value` can take over, or null.
static OpOperand *getDestination(Value value, const AnalysisState &state) {
  auto result = dyn_cast<OpResult>(value);
  if (!result)
    return nullptr;
  Operation *op = result.getOwner();
  if (isa<tensor::CastOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op))
    return &op->getOpOperand(0);
  if (auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op))
    return destinationStyle.getTiedOpOperand(result);
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    return loop.getTiedLoopInit(result);
  // A masked write, or branches that all update the same tensor.
  if (op->getNumRegions() == 0 || !state.getOptions().dynCastBufferizableOp(op))
    return nullptr;
  AliasingOpOperandList aliases = state.getAliasingOpOperands(value);
  if (aliases.getNumAliases() != 1)
    return nullptr;
  OpOperand *inner = aliases.getAliases().front().opOperand;
  return isa<DestinationStyleOpInterface>(inner->getOwner()) ? inner : nullptr;
}

/// Whether the buffer of `start` could end up holding another result than
/// `own`. The copy of one result could then overwrite the other.
static bool reachesOtherResult(OpOperand &start, ToBufferOp own,
                               const AnalysisState &state) {
  SmallVector<OpOperand *> pending = {&start};
  DenseSet<Value> visited;
  while (!pending.empty()) {
    OpOperand *use = pending.pop_back_val();
    if (isa<ToBufferOp>(use->getOwner()) && use->getOwner() != own)
      return true;
    for (AliasingValue alias : state.getAliasingValues(*use))
      if (visited.insert(alias.value).second)
        for (OpOperand &next : alias.value.getUses())
          pending.push_back(&next);
  }
  return false;
}

/// Starts the chain of destinations that ends in `result` from `pointer`.
static void forwardTensor(RewriterBase &rewriter, ToBufferOp result,
                          Value pointer) {
  BufferizationOptions options;
  AnalysisState state(options);
  OpOperand *use = &result.getTensorMutable();
  while (OpOperand *next = getDestination(use->get(), state)) {
    // A fill that other ops share is cheaper to repeat than to copy.
    if (auto fill = use->get().getDefiningOp<linalg::FillOp>();
        fill && !fill->hasOneUse()) {
      rewriter.setInsertionPoint(fill);
      Value repeated = rewriter.clone(*fill)->getResult(0);
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(repeated); });
      continue;
    }
    use = next;
  }
  Value root = use->get();
  Operation *producer = root.getDefiningOp();
  auto type = dyn_cast<RankedTensorType>(root.getType());
  if (!producer || !type || use->getOwner() == result ||
      producer->getParentRegion() != result->getParentRegion() ||
      reachesOtherResult(*use, result, state))
    return;
  auto allocation = dyn_cast<AllocTensorOp>(producer);
  bool isUndefined =
      isa<tensor::EmptyOp>(producer) || (allocation && !allocation.getCopy());
  // An argument or a constant must be copied before it is updated anyway.
  if (!isUndefined && !isa<ToTensorOp>(producer) &&
      !producer->hasTrait<OpTrait::ConstantLike>())
    return;

  Location loc = result.getLoc();
  rewriter.setInsertionPoint(
      result->getParentRegion()->findAncestorOpInRegion(*use->getOwner()));
  Value view =
      createDenseView(rewriter, loc, pointer, getDenseType(type),
                      tensor::createDynamicDimValues(rewriter, loc, root));
  Value start = ToTensorOp::create(rewriter, loc, type, view, /*restrict=*/true,
                                   /*writable=*/true);
  if (!isUndefined)
    start = MaterializeInDestinationOp::create(rewriter, loc, root, start)
                .getResult();
  rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(start); });
}

/// Puts `pointer` in the place of the allocation that `copy` reads.
static void forwardBuffer(RewriterBase &rewriter, memref::CopyOp copy,
                          Value pointer) {
  Value source = copy.getSource();
  while (isa_and_nonnull<memref::CastOp, memref::ExpandShapeOp,
                         memref::CollapseShapeOp>(source.getDefiningOp()))
    source = source.getDefiningOp()->getOperand(0);
  auto allocation = source.getDefiningOp<memref::AllocOp>();
  if (!allocation || allocation->getBlock() != copy->getBlock() ||
      allocation.getType() != getDenseType(allocation.getType()))
    return;
  // The caller's buffer is aligned to its elements only.
  if (copy->getParentOp()
          ->walk([](Operation *op) {
            bool needsAlignment =
                isa<memref::AssumeAlignmentOp, memref::DeallocOp, DeallocOp>(
                    op) ||
                (op->hasAttr("alignment") &&
                 !isa<memref::AllocOp, memref::AllocaOp>(op));
            return WalkResult(failure(needsAlignment));
          })
          .wasInterrupted())
    return;
  rewriter.setInsertionPoint(allocation);
  rewriter.replaceOp(allocation, createDenseView(rewriter, copy.getLoc(),
                                                 pointer, allocation.getType(),
                                                 allocation.getDynamicSizes()));
  rewriter.eraseOp(copy);
}

/// The copy that alone uses `pointer`, or null.
static memref::CopyOp findFinalCopy(Value pointer) {
  while (pointer.hasOneUse()) {
    Operation *user = *pointer.user_begin();
    if (!isa<memref::ReinterpretCastOp, memref::CastOp>(user))
      return dyn_cast<memref::CopyOp>(user);
    pointer = user->getResult(0);
  }
  return nullptr;
}

void baton::computeResultsInPlace(RewriterBase &rewriter, Operation *scope) {
  OpBuilder::InsertionGuard guard(rewriter);
  scope->walk([&](func::FuncOp function) {
    if (function.isExternal())
      return;
    for (BlockArgument pointer : function.getArguments()) {
      if (!function.getArgAttr(pointer.getArgNumber(), resultMarker))
        continue;
      memref::CopyOp copy = findFinalCopy(pointer);
      if (!copy)
        continue;
      if (auto result = copy.getSource().getDefiningOp<ToBufferOp>())
        forwardTensor(rewriter, result, pointer);
      else
        forwardBuffer(rewriter, copy, pointer);
    }
  });
}
