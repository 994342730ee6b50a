// Orders the reference's loops so that LLVM can vectorize them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/LoopOrder.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace baton;

/// A loop this long spends little time outside its vector body. A dynamic
/// extent counts as this too.
static constexpr int64_t longLoop = 128;
/// A shorter loop than this would not fill a vector.
static constexpr int64_t shortLoop = 8;

void baton::generalizeAll(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](linalg::LinalgOp op) {
    rewriter.setInsertionPoint(op);
    // Bufferization treats these specially, and they have no hazards.
    if (!isa<linalg::FillOp, linalg::CopyOp>(op))
      (void)linalg::generalizeNamedOp(rewriter, op);
  });
}

/// Whether each operand could have `loop` alone as its last index, or does not
/// vary with it, and each result has it.
static bool canSink(linalg::GenericOp op, unsigned loop) {
  return llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    auto indices = llvm::filter_to_vector(map.getResults(), [&](AffineExpr e) {
      return e.isFunctionOfDim(loop);
    });
    if (op.isDpsInit(&operand) &&
        (indices.empty() || !map.isProjectedPermutation(true)))
      return false;
    return indices.empty() ||
           (indices.size() == 1 && isa<AffineDimExpr>(indices[0]));
  });
}

static std::optional<unsigned> chooseLoop(linalg::GenericOp op) {
  std::optional<unsigned> best;
  int64_t longest = shortLoop;
  for (const auto &[loop, range, kind] :
       llvm::enumerate(op.getStaticLoopRanges(), op.getIteratorTypesArray())) {
    int64_t length = range < 0 ? longLoop : std::min(range, longLoop);
    if (linalg::isParallelIterator(kind) && length >= longest &&
        canSink(op, loop)) {
      best = loop;
      longest = length;
    }
  }
  return best;
}

/// The identity, with `last` moved to the end.
static SmallVector<int64_t> moveToEnd(int64_t last, int64_t count) {
  auto order = llvm::to_vector(llvm::seq(count));
  std::rotate(order.begin() + last, order.begin() + last + 1, order.end());
  return order;
}

static Value transpose(OpBuilder &builder, Value tensor,
                       ArrayRef<int64_t> order) {
  Location loc = tensor.getLoc();
  Value empty = tensor::EmptyOp::create(
      builder, loc,
      applyPermutation(tensor::getMixedSizes(builder, loc, tensor), order),
      getElementTypeOrSelf(tensor));
  return linalg::TransposeOp::create(builder, loc, tensor, empty, order)
      ->getResult(0);
}

static void sink(RewriterBase &rewriter, linalg::GenericOp op, unsigned loop) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [operand, map] : llvm::zip(op->getOpOperands(), maps)) {
    auto dim = map.getResultPosition(rewriter.getAffineDimExpr(loop));
    if (!dim || *dim + 1 == map.getNumResults())
      continue;
    SmallVector<int64_t> order = moveToEnd(*dim, map.getNumResults());
    rewriter.setInsertionPoint(op);
    operand.set(transpose(rewriter, operand.get(), order));
    map = AffineMap::get(map.getNumDims(), map.getNumSymbols(),
                         applyPermutation(map.getResults(), order),
                         map.getContext());
    if (!op.isDpsInit(&operand))
      continue;
    Value result = op.getTiedOpResult(&operand);
    SmallVector<OpOperand *> uses(llvm::make_pointer_range(result.getUses()));
    Type type = result.getType();
    result.setType(operand.get().getType());
    rewriter.setInsertionPointAfter(op);
    Value restored = tensor::CastOp::create(
        rewriter, op.getLoc(), type,
        transpose(rewriter, result, invertPermutationVector(order)));
    for (OpOperand *use : uses)
      use->set(restored);
  }
  op.setIndexingMapsAttr(rewriter.getAffineMapArrayAttr(maps));
  (void)linalg::interchangeGenericOp(
      rewriter, op,
      llvm::to_vector_of<unsigned>(moveToEnd(loop, op.getNumLoops())));
}

/// Marks each `accumulator + term` of a contraction for `addRoundingNoise`,
/// with a flag that means nothing for an addition.
static void markSums(linalg::GenericOp op) {
  for (Value accumulator : op.getRegionOutputArgs()) {
    auto sum = accumulator.hasOneUse()
                   ? dyn_cast<arith::AddFOp>(*accumulator.user_begin())
                   : nullptr;
    if (!sum)
      continue;
    sum->setOperands({accumulator, sum.getLhs() == accumulator ? sum.getRhs()
                                                               : sum.getLhs()});
    sum.setFastmath(arith::FastMathFlags::afn);
  }
}

void baton::sinkParallelLoops(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  SmallVector<linalg::GenericOp> reductions;
  module.walk([&](linalg::GenericOp op) {
    if (op.hasPureTensorSemantics() && op.getNumReductionLoops() > 0 &&
        isMemoryEffectFree(op))
      reductions.push_back(op);
  });
  for (linalg::GenericOp op : reductions) {
    if (std::optional<unsigned> loop = chooseLoop(op)) {
      if (op.getNumDpsInputs() > 1)
        markSums(op);
      sink(rewriter, op, *loop);
    }
  }
}
