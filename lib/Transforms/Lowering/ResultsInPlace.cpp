// Computes an exported function's results in its caller's buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Buffers.h"
#include "baton/Transforms/Lowering/Export.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Tensor/Utils/Utils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace baton;

using Uses = SmallVector<OpOperand *, 1>;

static Uses findStarts(OpOperand &end);

/// The operand whose whole buffer `result` can take over, or null.
static OpOperand *getDestination(OpResult result) {
  Operation *op = result.getOwner();
  if (isa<tensor::CastOp, tensor::ExpandShapeOp, tensor::CollapseShapeOp>(op))
    return &op->getOpOperand(0);
  if (auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op))
    return destinationStyle.getTiedOpOperand(result);
  if (isa<vector::MaskOp>(op))
    return &op->getRegion(0).front().back().getOpOperand(
        result.getResultNumber());
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  OpOperand *init = loop ? loop.getTiedLoopInit(result) : nullptr;
  if (!init || cast<ShapedType>(result.getType()).hasStaticShape())
    return init;
  // Otherwise the loop could start from more elements than it ends with.
  BlockArgument carried = loop.getTiedLoopRegionIterArg(init);
  OpOperand *yielded = loop.getTiedLoopYieldedValue(carried);
  auto isCarried = [&](OpOperand *use) { return use->get() == carried; };
  return yielded && llvm::all_of(findStarts(*yielded), isCarried) ? init
                                                                  : nullptr;
}

/// Where the chain of destinations that leads to `end` starts. There are
/// several starts only in branches that exclude each other.
static Uses findStarts(OpOperand &end) {
  OpOperand *use = &end;
  while (auto result = dyn_cast<OpResult>(use->get())) {
    if (OpOperand *destination = getDestination(result)) {
      use = destination;
      continue;
    }
    auto branch = dyn_cast<scf::IfOp>(result.getOwner());
    if (!branch)
      break;
    unsigned position = result.getResultNumber();
    Uses starts = findStarts(branch.thenYield()->getOpOperand(position));
    Uses others = findStarts(branch.elseYield()->getOpOperand(position));
    if (starts == others)
      return starts;
    llvm::append_range(starts, others);
    if (llvm::all_of(starts, [&](OpOperand *start) {
          return branch->isProperAncestor(start->getOwner());
        }))
      return starts;
    break;
  }
  return {use};
}

/// Whether the buffer of `start` could end up holding another result than
/// `own`. The copy of one result could then overwrite the other.
static bool reachesOtherResult(OpOperand &start, ToBufferOp own) {
  BufferizationOptions options;
  AnalysisState state(options);
  SmallVector<OpOperand *> pending = {&start};
  DenseSet<Value> visited;
  while (!pending.empty()) {
    OpOperand *use = pending.pop_back_val();
    Operation *user = use->getOwner();
    if (isa<ToBufferOp>(user) && user != own &&
        !llvm::all_of(user->getUsers(), llvm::IsaPred<memref::PrefetchOp>))
      return true;
    for (AliasingValue alias : state.getAliasingValues(*use))
      if (visited.insert(alias.value).second)
        for (OpOperand &next : alias.value.getUses())
          pending.push_back(&next);
  }
  return false;
}

/// Gives each user of a shared fill its own clone. That is cheaper than the
/// copies that bufferization would make, and separates the results' destination
/// chains.
static void repeatSharedFills(RewriterBase &rewriter, func::FuncOp function) {
  function.walk([&](linalg::FillOp fill) {
    if (fill->getNumResults() != 1 ||
        !fill.getOutputs()[0].getDefiningOp<tensor::EmptyOp>())
      return;
    for (OpOperand &use : llvm::make_early_inc_range(fill->getUses())) {
      auto user = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
      if (fill->hasOneUse() || !user || !user.isDpsInit(&use) ||
          user->getBlock() != fill->getBlock())
        continue;
      rewriter.setInsertionPoint(user);
      Value repeated = rewriter.clone(*fill)->getResult(0);
      rewriter.modifyOpInPlace(user, [&] { use.set(repeated); });
    }
  });
}

/// Adds the slice that is extracted from the same tensor as `start`, updated,
/// and inserted back. Otherwise it would be computed in a temporary and copied.
static void addUpdatedSlice(OpOperand *start, Uses &uses) {
  auto insertion = dyn_cast<tensor::InsertSliceOp>(start->getOwner());
  if (!insertion)
    return;
  for (OpOperand *inner : findStarts(insertion.getSourceMutable())) {
    auto slice = inner->get().getDefiningOp<tensor::ExtractSliceOp>();
    if (slice && slice.getSource() == start->get() &&
        slice.isSameAs(insertion, isEqualConstantIntOrValue))
      uses.push_back(&slice.getSourceMutable());
  }
}

/// Gives each slice that is updated outside a loop its own `tensor.empty`. If
/// other ops shared it, bufferization would move the insertion to a new buffer,
/// but not the slice. Branches are skipped, as they must yield the same tensor.
static void repeatSlicedEmpties(RewriterBase &rewriter, func::FuncOp function) {
  function.walk([&](tensor::InsertSliceOp insertion) {
    auto empty = insertion.getDest().getDefiningOp<tensor::EmptyOp>();
    if (!empty || isa<scf::IfOp>(insertion->getParentOp()))
      return;
    Uses uses{&insertion.getDestMutable()};
    addUpdatedSlice(uses.front(), uses);
    if (uses.size() == 1 || !empty.getResult().hasNUsesOrMore(uses.size() + 1))
      return;
    rewriter.setInsertionPoint(empty);
    Value repeated = rewriter.clone(*empty)->getResult(0);
    for (OpOperand *use : uses)
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(repeated); });
  });
}

/// The last op that precedes all of `uses`, or contains them in its branches.
/// Null if there is none.
static Operation *findPointBefore(ArrayRef<OpOperand *> uses) {
  Operation *point = uses.front()->getOwner();
  if (isa<vector::MaskOp>(point->getParentOp()))
    point = point->getParentOp();
  for (OpOperand *use : uses.drop_front()) {
    Operation *other = nullptr;
    while (point && !(other = point->getBlock()->findAncestorOpInBlock(
                          *use->getOwner())))
      point = point->getParentOfType<scf::IfOp>();
    if (!point)
      return nullptr;
    if (other->isBeforeInBlock(point))
      point = other;
  }
  return point;
}

/// Redirects `starts` to the caller's buffer, `pointer`. They are uses of one
/// tensor, and their destination chains end in `result`.
static void forwardTensor(RewriterBase &rewriter, ArrayRef<OpOperand *> starts,
                          ToBufferOp result, Value pointer) {
  Value root = starts.front()->get();
  Operation *producer = root.getDefiningOp();
  auto type = dyn_cast<RankedTensorType>(root.getType());
  Uses uses(starts);
  for (OpOperand *start : starts)
    addUpdatedSlice(start, uses);
  Operation *point = findPointBefore(uses);
  if (!producer || !type || !point || llvm::any_of(uses, [&](OpOperand *use) {
        return use->getOwner() == result || reachesOtherResult(*use, result);
      }))
    return;
  auto allocation = dyn_cast<AllocTensorOp>(producer);
  bool isUndefined =
      isa<tensor::EmptyOp>(producer) || (allocation && !allocation.getCopy());
  // An argument or a constant must be copied before it is updated anyway.
  if (!isUndefined && !isa<ToTensorOp>(producer) &&
      !producer->hasTrait<OpTrait::ConstantLike>())
    return;

  Location loc = result.getLoc();
  rewriter.setInsertionPoint(point);
  Value view =
      createDenseView(rewriter, loc, pointer, getDenseType(type),
                      tensor::createDynamicDimValues(rewriter, loc, root));
  Value start = ToTensorOp::create(rewriter, loc, type, view, /*restrict=*/true,
                                   /*writable=*/true);
  if (!isUndefined)
    start = MaterializeInDestinationOp::create(rewriter, loc, root, start)
                .getResult();
  for (OpOperand *use : uses)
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
    repeatSharedFills(rewriter, function);
    repeatSlicedEmpties(rewriter, function);
    for (BlockArgument pointer : function.getArguments()) {
      if (!function.getArgAttr(pointer.getArgNumber(), resultMarker))
        continue;
      memref::CopyOp copy = findFinalCopy(pointer);
      if (!copy)
        continue;
      auto result = copy.getSource().getDefiningOp<ToBufferOp>();
      if (!result) {
        forwardBuffer(rewriter, copy, pointer);
        continue;
      }
      // Use one view for all branches, so that the final copy is seen to be a
      // no-op.
      Uses starts = findStarts(result.getTensorMutable());
      if (llvm::all_equal(llvm::map_range(
              starts, [](OpOperand *use) { return use->get(); })))
        forwardTensor(rewriter, starts, result, pointer);
      else
        for (OpOperand *start : starts)
          forwardTensor(rewriter, start, result, pointer);
    }
  });
}
