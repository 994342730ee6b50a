// Copies an operand of a structured op into a buffer that suits its loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Scheduling/Pack.h"
#include "baton/Analysis/Structured.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

namespace {

/// Where the copy is made: before `anchor`, which is the op or an enclosing op.
struct Site {
  Operation *anchor;
  /// The tensor to copy from, and the slices that lead from it to the operand.
  Value source;
  SmallVector<tensor::ExtractSliceOp> slices;

  bool sees(OpFoldResult operand) const {
    auto value = dyn_cast<Value>(operand);
    return !value || !anchor->isAncestor(value.getParentBlock()->getParentOp());
  }

  /// Whether `op` is in a branch, which may be what keeps it in bounds.
  bool isGuarded(Operation *op) const {
    for (op = op->getParentOp(); anchor->isAncestor(op); op = op->getParentOp())
      if (!isa<LoopLikeOpInterface>(op))
        return true;
    return false;
  }
};

} // namespace

static std::optional<Site> findSite(LinalgOp op, const PackOptions &options) {
  Site site{op, op->getOperand(options.operand), {}};
  if (options.at)
    while (site.anchor->getParentOp() != options.at)
      site.anchor = site.anchor->getParentOp();
  while (!site.sees(site.source)) {
    auto slice = site.source.getDefiningOp<tensor::ExtractSliceOp>();
    if (!slice || !slice.hasUnitStride() || slice.getDroppedDims().any())
      return std::nullopt;
    site.slices.insert(site.slices.begin(), slice);
    site.source = slice.getSource();
  }
  return site;
}

/// For each dimension of the copy, the operand dimension that it comes from.
static SmallVector<int64_t> getLayout(LinalgOp op, const PackOptions &options) {
  AffineMap map = op.getIndexingMapsArray()[options.operand];
  SmallVector<int64_t> layout, inner;
  for (auto [dim, expr] : llvm::enumerate(map.getResults()))
    (options.along && expr.isFunctionOfDim(*options.along) ? inner : layout)
        .push_back(dim);
  layout.append(inner);
  return layout;
}

llvm::Error baton::checkPacking(LinalgOp op, const PackOptions &options) {
  if (options.operand < 0 || options.operand >= op.getNumDpsInputs())
    return llvm::createStringError("it has no input %ld", options.operand);
  auto type = dyn_cast<ShapedType>(op->getOperand(options.operand).getType());
  if (!type || type.getRank() == 0)
    return llvm::createStringError("input %ld is a single element",
                                   options.operand);
  if (options.along &&
      (*options.along < 0 || *options.along >= op.getNumLoops()))
    return llvm::createStringError("it has no loop %ld", *options.along);
  if (options.align < 1 || options.align > 4096)
    return llvm::createStringError("the alignment must be from 1 to 4096");
  if (options.at && isa<MemRefType>(type))
    return llvm::createStringError(
        "a buffer may change inside the loop, so it is packed at the op only");
  if (options.at && !options.at->isProperAncestor(op))
    return llvm::createStringError("it is not inside the loop");
  if (!findSite(op, options))
    return llvm::createStringError(
        "input %ld is computed inside the loop, so pack it further in",
        options.operand);
  return llvm::Error::success();
}

/// Copies `source` into new storage, permuted by `layout`.
static std::pair<LinalgOp, Value> buildCopy(RewriterBase &rewriter,
                                            Location loc, Value source,
                                            ArrayRef<int64_t> layout,
                                            int64_t align) {
  SmallVector<OpFoldResult> sizes =
      applyPermutation(getDimSizes(rewriter, loc, source), layout);
  // Allocate for the largest tile, so that one buffer can serve a whole loop.
  SmallVector<OpFoldResult> room = sizes;
  for (auto [size, dim] : llvm::zip(room, layout))
    if (std::optional<int64_t> bound = getDimBound(source, dim))
      size = rewriter.getIndexAttr(*bound);
  room.back() = affine::makeComposedFoldedAffineApply(
      rewriter, loc, rewriter.getAffineSymbolExpr(0).ceilDiv(align) * align,
      {room.back()});
  auto [shape, dynamic] = decomposeMixedValues(room);
  SmallVector<OpFoldResult> zeros(sizes.size(), rewriter.getIndexAttr(0));
  SmallVector<OpFoldResult> ones(sizes.size(), rewriter.getIndexAttr(1));

  Type element = getElementTypeOrSelf(source);
  Value target;
  if (isa<MemRefType>(source.getType())) {
    auto storage =
        memref::AllocOp::create(rewriter, loc, MemRefType::get(shape, element),
                                dynamic, rewriter.getI64IntegerAttr(64));
    target = memref::SubViewOp::create(
        rewriter, loc, storage, getValidOffsets(rewriter, storage, zeros),
        sizes, ones);
  } else {
    // Unlike `tensor.empty`, an allocation is never shrunk to fit or merged.
    auto storage = bufferization::AllocTensorOp::create(
        rewriter, loc, RankedTensorType::get(shape, element), dynamic);
    target = rewriter.createOrFold<tensor::ExtractSliceOp>(
        loc, storage, getValidOffsets(rewriter, storage, zeros), sizes, ones);
  }
  SmallVector<Type> results;
  if (isa<TensorType>(target.getType()))
    results.push_back(target.getType());

  MLIRContext *context = rewriter.getContext();
  auto copy = linalg::GenericOp::create(
      rewriter, loc, results, source, target,
      {AffineMap::getPermutationMap(invertPermutationVector(layout), context),
       rewriter.getMultiDimIdentityMap(layout.size())},
      SmallVector<utils::IteratorType>(layout.size(),
                                       utils::IteratorType::parallel),
      [](OpBuilder &builder, Location loc, ValueRange arguments) {
        linalg::YieldOp::create(builder, loc, arguments[0]);
      });
  return {copy, results.empty() ? target : copy.getResult(0)};
}

/// Narrows the source to what one iteration reads. Along each dimension,
/// applies the outer slices whose offsets and sizes are available at the site.
/// Returns how many slices were applied along each dimension.
static SmallVector<size_t> narrow(RewriterBase &rewriter, Site &site) {
  Location loc = site.source.getLoc();
  int64_t rank = cast<ShapedType>(site.source.getType()).getRank();
  SmallVector<size_t> applied(rank);
  for (auto [index, slice] : llvm::enumerate(site.slices)) {
    SmallVector<OpFoldResult> offsets = slice.getMixedOffsets();
    SmallVector<OpFoldResult> sizes = slice.getMixedSizes();
    for (int64_t dim : llvm::seq(rank)) {
      if (applied[dim] == index && !site.isGuarded(slice) &&
          site.sees(offsets[dim]) && site.sees(sizes[dim])) {
        ++applied[dim];
        continue;
      }
      offsets[dim] = rewriter.getIndexAttr(0);
      sizes[dim] = getDimSize(rewriter, loc, site.source, dim);
    }
    site.source = rewriter.createOrFold<tensor::ExtractSliceOp>(
        loc, site.source, getValidOffsets(rewriter, site.source, offsets),
        sizes, slice.getMixedStrides());
  }
  return applied;
}

Packing baton::pack(RewriterBase &rewriter, LinalgOp op,
                    const PackOptions &options) {
  Location loc = op.getLoc();
  Site site = *findSite(op, options);
  SmallVector<int64_t> layout = getLayout(op, options);
  rewriter.setInsertionPoint(site.anchor);
  SmallVector<size_t> applied = narrow(rewriter, site);
  auto [copy, packed] =
      buildCopy(rewriter, loc, site.source, layout, options.align);

  if (auto view = packed.getDefiningOp<memref::SubViewOp>()) {
    rewriter.setInsertionPointAfter(op);
    memref::DeallocOp::create(rewriter, loc, view.getSource());
  }

  // What is left of the slices now applies to the copy.
  rewriter.setInsertionPoint(op);
  for (auto [index, slice] : llvm::enumerate(site.slices)) {
    SmallVector<OpFoldResult> offsets, sizes;
    for (auto [position, dim] : llvm::enumerate(layout)) {
      bool done = index < applied[dim];
      offsets.push_back(done ? rewriter.getIndexAttr(0)
                             : slice.getMixedOffsets()[dim]);
      sizes.push_back(done ? getDimSize(rewriter, loc, packed, position)
                           : slice.getMixedSizes()[dim]);
    }
    packed = rewriter.createOrFold<tensor::ExtractSliceOp>(
        loc, packed, getValidOffsets(rewriter, packed, offsets), sizes,
        slice.getMixedStrides());
  }

  SmallVector<Value> inputs = op.getDpsInputs();
  inputs[options.operand] = packed;
  if (isIdentityPermutation(layout)) {
    rewriter.modifyOpInPlace(op,
                             [&] { op->setOperand(options.operand, packed); });
    return {op, copy};
  }
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  maps[options.operand] =
      maps[options.operand].getSubMap(llvm::to_vector_of<unsigned>(layout));
  auto generic = linalg::GenericOp::create(rewriter, loc, op->getResultTypes(),
                                           inputs, op.getDpsInits(), maps,
                                           op.getIteratorTypesArray());
  rewriter.cloneRegionBefore(op->getRegion(0), generic.getRegion(),
                             generic.getRegion().end());
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (attribute.getName() !=
        linalg::LinalgDialect::kMemoizedIndexingMapsAttrName)
      generic->setDiscardableAttr(attribute.getName(), attribute.getValue());
  rewriter.replaceOp(op, generic.getOperation());
  return {generic, copy};
}
