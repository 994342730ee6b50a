// Static facts about payload ops, as integers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/Queries.h"

#include "baton/Analysis/Structured.h"
#include "baton/Analysis/TripCount.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/TilingInterface.h"
#include "llvm/ADT/APSInt.h"

using namespace mlir;
using namespace baton;

static int64_t toExtent(std::optional<int64_t> bound) {
  return bound ? std::max<int64_t>(*bound, 0) : dynamicExtent;
}

/// An operand dimension that is indexed by just one loop gives that loop's
/// extent.
static Integers getLinalgExtents(linalg::LinalgOp op, bool bounded) {
  Integers extents(op.getNumLoops(), dynamicExtent);
  SmallVector<std::tuple<unsigned, Value, int64_t>> unknown;
  for (auto [operand, map] :
       llvm::zip(op->getOpOperands(), op.getIndexingMapsArray())) {
    for (const auto &[dim, index, size] :
         llvm::enumerate(map.getResults(), op.getShape(&operand))) {
      auto loop = dyn_cast<AffineDimExpr>(index);
      if (loop && ShapedType::isDynamic(size))
        unknown.emplace_back(loop.getPosition(), operand.get(), dim);
      else if (loop)
        extents[loop.getPosition()] = size;
    }
  }
  if (!bounded)
    return extents;
  Integers exact = extents;
  for (auto [loop, value, dim] : unknown) {
    if (exact[loop] != dynamicExtent)
      continue;
    int64_t bound = toExtent(getDimBound(value, dim));
    if (bound != dynamicExtent &&
        (extents[loop] == dynamicExtent || bound < extents[loop]))
      extents[loop] = bound;
  }
  return extents;
}

namespace {
/// Erases the ops that were built only to ask a question.
struct ScratchOps : OpBuilder::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    ops.push_back(op);
  }
  ~ScratchOps() override {
    for (Operation *op : llvm::reverse(ops))
      op->erase();
  }

  SmallVector<Operation *> ops;
};
} // namespace

static std::optional<Integers> getExtents(Operation *op, bool bounded) {
  if (auto linalgOp = dyn_cast<linalg::LinalgOp>(op))
    return getLinalgExtents(linalgOp, bounded);
  auto tileable = dyn_cast<TilingInterface>(op);
  if (!tileable)
    return std::nullopt;
  ScratchOps scratch;
  OpBuilder builder(op, &scratch);
  Integers extents;
  for (const Range &range : tileable.getIterationDomain(builder)) {
    if (std::optional<int64_t> size = getConstantIntValue(range.size))
      extents.push_back(*size);
    else
      extents.push_back(bounded ? toExtent(getUpperBound(range.size))
                                : dynamicExtent);
  }
  return extents;
}

std::optional<Integers> baton::getLoopExtents(Operation *op) {
  return getExtents(op, /*bounded=*/false);
}

std::optional<Integers> baton::getMaxLoopExtents(Operation *op) {
  return getExtents(op, /*bounded=*/true);
}

std::optional<Integers> baton::getIteratorKinds(Operation *op) {
  auto tileable = dyn_cast<TilingInterface>(op);
  if (!tileable)
    return std::nullopt;
  Integers kinds;
  for (utils::IteratorType kind : tileable.getLoopIteratorTypes())
    kinds.push_back(kind == utils::IteratorType::reduction);
  return kinds;
}

static int64_t toTripCount(std::optional<APInt> count) {
  return count && count->isIntN(63) ? count->getZExtValue() : dynamicExtent;
}

std::optional<Integers> baton::getTripCounts(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return std::nullopt;
  auto lower = loop.getLoopLowerBounds(), upper = loop.getLoopUpperBounds(),
       steps = loop.getLoopSteps();
  // Upstream subtracts constant bounds in their own width, which may overflow.
  if (auto plain = dyn_cast<scf::ForOp>(op))
    if (std::optional<APInt> count = countConstantTrips(plain))
      return Integers{toTripCount(count)};
  // Prefer the loop's own trip count, which knows whether it compares signed.
  std::optional<APInt> count = loop.getStaticTripCount();
  if (!lower || !upper || !steps || (count && steps->size() == 1))
    return Integers{toTripCount(count)};
  Integers counts;
  for (auto [from, to, step] : llvm::zip(*lower, *upper, *steps))
    counts.push_back(toTripCount(constantTripCount(
        from, to, step, /*isSigned=*/true,
        [](Value, Value, bool) { return std::optional<llvm::APSInt>(); })));
  return counts;
}

std::optional<Integers> baton::getAccessStrides(OpOperand &operand,
                                                int64_t guess) {
  auto op = dyn_cast<linalg::LinalgOp>(operand.getOwner());
  if (!op)
    return std::nullopt;
  AffineMap map = op.getMatchingIndexingMap(&operand);
  auto getStride = [&](unsigned loop) {
    // Doubles are exact up to the limit, and cannot overflow beyond it.
    double stride = 0, limit = irregularStride;
    for (auto [index, size] :
         llvm::zip(map.getResults(), op.getShape(&operand))) {
      std::optional<int64_t> coefficient = getCoefficient(index, loop);
      if (!coefficient)
        return irregularStride;
      int64_t extent =
          ShapedType::isDynamic(size) ? guess : std::max<int64_t>(size, 1);
      stride = stride * static_cast<double>(extent) +
               static_cast<double>(*coefficient);
    }
    return static_cast<int64_t>(std::clamp(stride, -limit, limit));
  };
  return llvm::map_to_vector<4>(llvm::seq(op.getNumLoops()), getStride);
}

std::optional<int64_t> baton::getElementBits(Type type) {
  while (auto shaped = dyn_cast<ShapedType>(type))
    type = shaped.getElementType();
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  if (auto complex = dyn_cast<ComplexType>(type))
    return 2 * complex.getElementType().getIntOrFloatBitWidth();
  if (type.isIntOrFloat())
    return type.getIntOrFloatBitWidth();
  return std::nullopt;
}

static double multiply(const std::optional<Integers> &extents) {
  double product = 1;
  for (int64_t extent : extents.value_or(Integers()))
    product *=
        static_cast<double>(extent == dynamicExtent ? usualExtent : extent);
  return product;
}

double baton::estimateWork(Operation *op) {
  double total = 0;
  op->walk([&](Operation *nested) {
    std::optional<Integers> extents = getMaxLoopExtents(nested);
    if (!extents)
      return;
    size_t bodySize = 1;
    for (Region &region : nested->getRegions())
      for (Block &block : region)
        bodySize = std::max(bodySize, block.getOperations().size() - 1);
    double work = multiply(extents) * static_cast<double>(bodySize);
    while ((nested = nested->getParentOp()))
      work *= multiply(getTripCounts(nested));
    total += work;
  });
  return total;
}
