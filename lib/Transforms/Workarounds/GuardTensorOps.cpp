// The conditions under which upstream's tensor and Linalg rewrites are correct.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guards.h"
#include "baton/Transforms/Simplify/Decompose.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

/// Upstream finds a slice's new type by dropping its first dimensions of size
/// 1, which need not be those that it dropped before.
template <typename SliceOp>
static bool dropsFirstUnitDims(Operation *op) {
  auto slice = cast<SliceOp>(op);
  llvm::SmallBitVector dropped = slice.getDroppedDims();
  size_t toDrop = dropped.count();
  SmallVector<int64_t> before, after;
  for (auto [dim, size] : llvm::enumerate(slice.getMixedSizes())) {
    int64_t extent = getConstantIntValue(size).value_or(ShapedType::kDynamic);
    if (!dropped[dim])
      before.push_back(extent);
    if (extent == 1 && toDrop > 0)
      --toDrop;
    else
      after.push_back(extent);
  }
  return before == after;
}

/// Upstream takes a result's size from the loops, even where they write only
/// some of its elements.
static bool isSpannedByLoops(Operation *dim) {
  auto result = dyn_cast<OpResult>(dim->getOperand(0));
  auto op = result ? dyn_cast<LinalgOp>(result.getOwner()) : nullptr;
  return !op ||
         op.getIndexingMapMatchingResult(result).isProjectedPermutation();
}

static bool writesEverything(Operation *root) {
  auto op = cast<LinalgOp>(root);
  return llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
    return op.getMatchingIndexingMap(&init).isPermutation();
  });
}

static bool hasPureBody(Operation *op) {
  return llvm::all_of(op->getRegion(0).getOps(), [](Operation &inner) {
    return isMemoryEffectFree(&inner);
  });
}

static bool extractsFromPureBody(Operation *extract) {
  auto generate = extract->getOperand(0).getDefiningOp<tensor::GenerateOp>();
  return !generate || hasPureBody(generate);
}

static bool hasSignlessInputs(Operation *op) {
  return llvm::none_of(op->getOperandTypes(), [](Type type) {
    auto integer = dyn_cast<IntegerType>(getElementTypeOrSelf(type));
    return integer && !integer.isSignless();
  });
}

static bool hasValueForEachDynamicSize(tensor::ExpandShapeOp op) {
  return op.getOutputShape().size() == op.getResultType().getNumDynamicDims();
}

/// Whether casts can be folded into `root`. A mask holds one op, and has no
/// room for a cast. Mismatched extents are valid while they are dynamic, since
/// the op may never run, but would not verify as static ones.
static bool canTakeInCasts(Operation *root) {
  if (isa_and_present<vector::MaskOp>(root->getParentOp()))
    return false;
  auto op = dyn_cast<LinalgOp>(root);
  if (!op || llvm::none_of(root->getOperands(), [](Value operand) {
        return operand.getDefiningOp<tensor::CastOp>();
      }))
    return true;
  llvm::SmallDenseMap<AffineExpr, int64_t> extents;
  for (auto [operand, map] :
       llvm::zip(op->getOperands(), op.getIndexingMapsArray())) {
    auto cast = operand.getDefiningOp<tensor::CastOp>();
    auto type = dyn_cast<RankedTensorType>(
        (tensor::canFoldIntoConsumerOp(cast) ? cast.getSource() : operand)
            .getType());
    if (!type)
      continue;
    for (auto [expr, size] : llvm::zip(map.getResults(), type.getShape()))
      if (isa<AffineDimExpr>(expr) && ShapedType::isStatic(size) &&
          extents.try_emplace(expr, size).first->second != size)
        return false;
  }
  return true;
}

static bool onlyAdds(tensor::PadOp pad) {
  auto inner = pad.getSource().getDefiningOp<tensor::PadOp>();
  return !mayCrop(pad) && !(inner && mayCrop(inner));
}

static bool convertsNothing(Operation *copy) {
  return llvm::all_equal(
      llvm::map_range(copy->getOperandTypes(),
                      [](Type type) { return getElementTypeOrSelf(type); }));
}

static bool hasInferredType(Operation *op) {
  auto concat = cast<tensor::ConcatOp>(op);
  return concat.getType() == tensor::ConcatOp::inferResultType(
                                 concat.getDim(), concat->getOperandTypes());
}

/// A dynamic destination may be shorter than what was packed, and a slice of
/// the result may cut a dimension that has no tiles.
static bool isPlainUnpack(linalg::UnPackOp op) {
  if (op.getSource().getDefiningOp<linalg::PackOp>())
    return op.getDestType().hasStaticShape();
  auto slice = op->hasOneUse()
                   ? dyn_cast<tensor::ExtractSliceOp>(*op->user_begin())
                   : nullptr;
  if (!slice || !op.canFoldSliceOp(slice))
    return true;
  return slice.getType().hasStaticShape() &&
         llvm::all_of(llvm::seq(op.getDestRank()), [&](int64_t dim) {
           return llvm::is_contained(op.getInnerDimsPos(), dim) ||
                  slice.getType().getDimSize(dim) ==
                      op.getDestType().getDimSize(dim);
         });
}

ArrayRef<Guard> baton::getTensorPatternGuards() {
  static constexpr Guard guards[] = {
      {"ConstantArgumentFolder", "tensor.extract_slice",
       dropsFirstUnitDims<tensor::ExtractSliceOp>},
      {"ConstantArgumentFolder", "tensor.insert_slice",
       dropsFirstUnitDims<tensor::InsertSliceOp>},
      {"ConstantArgumentFolder", "tensor.parallel_insert_slice",
       dropsFirstUnitDims<tensor::ParallelInsertSliceOp>},
      {"DimOfReifyRankedShapedTypeOpInterface", "", isSpannedByLoops},
      {"EraseIdentityLinalgOp", "linalg.generic", writesEverything},
      {"RemoveUnusedCycleInGenericOp", "", hasPureBody},
      // Mistakes an input that is also the init for the accumulator.
      {"FoldDuplicateInputBbArgs", "", writesEverything},
      {"FoldScalarOrSplatConstant", "", hasSignlessInputs},
      {"ExtractFromTensorGenerate", "", extractsFromPureBody},
      {"ConvertToStaticExpandShape", "",
       on<tensor::ExpandShapeOp, hasValueForEachDynamicSize>},
      {"FoldTensorCastProducerOp", "", canTakeInCasts},
      {"FoldConsecutiveConstantPadding", "", on<tensor::PadOp, onlyAdds>},
      {"FoldOrthogonalPaddings", "", on<tensor::PadOp, onlyAdds>},
      {"DropPadUnitDims", "", on<tensor::PadOp, onlyAdds>},
      // Forgets the slice's strides, and pads that crop.
      {"FoldInsertPadIntoFill", "", never},
      {"FoldFillWithCopy", "", convertsNothing},
      {"FoldConcatsOfFill", "", hasInferredType},
      {"FoldConcatsOfEmpty", "", hasInferredType},
      {"", "linalg.unpack", on<linalg::UnPackOp, isPlainUnpack>},
  };
  return guards;
}

bool baton::isTensorFoldSafe(Operation *op) {
  // A pad whose type is its source's may still shift it.
  if (auto pad = dyn_cast<tensor::PadOp>(op))
    return pad.getType() != pad.getSourceType() || !mayCrop(pad);
  // A pack of a splat is no splat if its padding is another value.
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return !pack.getPaddingValue();
  // If another extent is 0, equal types do not imply equal dynamic extents.
  if (auto expansion = dyn_cast<tensor::ExpandShapeOp>(op))
    return expansion.getType().hasStaticShape() ||
           !llvm::is_contained(expansion.getType().getShape(), 0);
  return true;
}
