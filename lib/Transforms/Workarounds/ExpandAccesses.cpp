// Expands the views and vector accesses that upstream lowers wrongly.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Vectorize/VectorBlock.h"
#include "baton/Transforms/Lowering/Buffers.h"
#include "baton/Transforms/Simplify/Decompose.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace baton;

/// A view of `source`'s memory, relative to its first element. A static size,
/// stride or offset in `type` takes precedence over the argument.
static Value createView(OpBuilder &builder, Location loc, MemRefType type,
                        Value source, Value offset,
                        ArrayRef<OpFoldResult> sizes,
                        ArrayRef<OpFoldResult> strides) {
  auto choose = [&](int64_t fixed, OpFoldResult value) -> OpFoldResult {
    if (ShapedType::isStatic(fixed))
      return builder.getIndexAttr(fixed);
    return getValueOrCreateConstantIndexOp(builder, loc, value);
  };
  auto chooseAll = [&](ArrayRef<int64_t> fixed, ArrayRef<OpFoldResult> values) {
    SmallVector<OpFoldResult> chosen;
    for (auto [own, value] : llvm::zip_equal(fixed, values))
      chosen.push_back(choose(own, value));
    return chosen;
  };
  auto [fixedStrides, fixedOffset] = type.getStridesAndOffset();
  SmallVector<OpFoldResult> ownSizes = chooseAll(type.getShape(), sizes);
  SmallVector<OpFoldResult> ownStrides = chooseAll(fixedStrides, strides);
  return memref::ReinterpretCastOp::create(builder, loc, type, source,
                                           choose(fixedOffset, offset),
                                           ownSizes, ownStrides);
}

/// Upstream finds a dynamic size by division, so it crashes on two of them in
/// one group, and divides by zero beside an extent of 0.
static LogicalResult lowerExpansion(memref::ExpandShapeOp expand,
                                    PatternRewriter &rewriter) {
  MemRefType type = expand.getResultType();
  if (type.hasStaticShape() || !type.isStrided())
    return failure();
  Location loc = expand.getLoc();
  auto source =
      memref::ExtractStridedMetadataOp::create(rewriter, loc, expand.getSrc());
  SmallVector<OpFoldResult> sizes = expand.getMixedOutputShape();
  SmallVector<OpFoldResult> strides(sizes.size());
  for (auto [group, innermost] :
       llvm::zip(expand.getReassociationIndices(), source.getStrides())) {
    Value stride = innermost;
    for (int64_t dim : llvm::reverse(group)) {
      strides[dim] = stride;
      stride = arith::MulIOp::create(
          rewriter, loc, stride,
          getValueOrCreateConstantIndexOp(rewriter, loc, sizes[dim]));
    }
  }
  rewriter.replaceOp(expand,
                     createView(rewriter, loc, type, source.getBaseBuffer(),
                                source.getOffset(), sizes, strides));
  return success();
}

void baton::populateLowerExpansionsPatterns(RewritePatternSet &patterns) {
  patterns.add(lowerExpansion);
}

/// If a subview drops some unit dimensions and keeps others, upstream may
/// confuse them. The result's shape determines them, as far as it matters.
template <typename Rewriter>
static LogicalResult dropDimsApart(memref::SubViewOp view, Rewriter &rewriter) {
  MemRefType type = view.getType();
  if (type.getRank() == view.getSourceType().getRank() ||
      !llvm::is_contained(type.getShape(), 1))
    return failure();
  Location loc = view.getLoc();
  SmallVector<OpFoldResult> all = view.getMixedSizes(), sizes, strides;
  Value whole = memref::SubViewOp::create(rewriter, loc, view.getSource(),
                                          view.getMixedOffsets(), all,
                                          view.getMixedStrides());
  auto layout = memref::ExtractStridedMetadataOp::create(rewriter, loc, whole);
  for (auto [dim, size] : llvm::enumerate(view.getStaticSizes())) {
    if (std::ssize(sizes) == type.getRank() ||
        size != type.getDimSize(sizes.size()))
      continue;
    sizes.push_back(all[dim]);
    strides.push_back(layout.getStrides()[dim]);
  }
  rewriter.replaceOp(view, createView(rewriter, loc, type, whole,
                                      layout.getOffset(), sizes, strides));
  return success();
}

void baton::clarifyViews(RewriterBase &rewriter, Operation *op) {
  OpBuilder::InsertionGuard guard(rewriter);
  for (OpOperand &operand : op->getOpOperands()) {
    auto view = operand.get().getDefiningOp<memref::SubViewOp>();
    if (!view || view.getType().hasStaticShape())
      continue;
    rewriter.setInsertionPoint(view);
    (void)dropDimsApart(view, rewriter);
  }
}

/// Sets the step to 1 where a slice's size is 1. It has no effect there, but
/// bufferization uses the steps to infer which dimensions the slice drops.
template <typename OpT>
static LogicalResult dropUnitSteps(OpT op, PatternRewriter &rewriter) {
  SmallVector<OpFoldResult> steps = op.getMixedStrides();
  for (auto [size, step] : llvm::zip(op.getStaticSizes(), steps))
    if (size == 1)
      step = rewriter.getIndexAttr(1);
  auto [fixed, dynamic] = decomposeMixedValues(steps);
  if (op.getStaticStrides() == ArrayRef(fixed))
    return failure();
  rewriter.modifyOpInPlace(op, [&] {
    op.setStaticStrides(fixed);
    op.getStridesMutable().assign(dynamic);
  });
  return success();
}

/// Where a static 0 meets a dynamic extent, upstream makes views and slices
/// that its verifier refuses. There are no elements to move anyway.
template <typename OpT>
static LogicalResult moveNothing(OpT op, PatternRewriter &rewriter) {
  RankedTensorType type = op.getResultType();
  auto shaped = isa<tensor::CollapseShapeOp>(op)
                    ? cast<ShapedType>(op->getOperand(0).getType())
                    : ShapedType(type);
  ReifiedRankedShapedTypeDims shapes;
  if (!llvm::is_contained(shaped.getShape(), 0) ||
      failed(reifyResultShapes(rewriter, op, shapes)))
    return failure();
  SmallVector<Value> sizes;
  for (auto [dim, size] : llvm::enumerate(shapes.front()))
    if (type.isDynamicDim(dim))
      sizes.push_back(
          getValueOrCreateConstantIndexOp(rewriter, op.getLoc(), size));
  rewriter.replaceOpWithNewOp<tensor::EmptyOp>(op, type, sizes);
  return success();
}

/// Upstream would insert an empty last input at an offset that its verifier
/// refuses.
static LogicalResult dropEmptyInput(tensor::ConcatOp concat,
                                    PatternRewriter &rewriter) {
  ValueRange inputs = concat.getInputs();
  if (inputs.size() == 1 ||
      cast<ShapedType>(inputs.back().getType()).getDimSize(concat.getDim()) !=
          0)
    return failure();
  rewriter.modifyOpInPlace(concat,
                           [&] { concat->eraseOperand(inputs.size() - 1); });
  return success();
}

/// Upstream's fold of this cast assumes that equal types imply equal strides.
static LogicalResult castFromBase(memref::ReinterpretCastOp cast,
                                  PatternRewriter &rewriter) {
  if (cast.getSource().getType() != cast.getType() ||
      !cast.getType().hasStaticShape() ||
      ShapedType::isStaticShape(cast.getType().getStridesAndOffset().first))
    return failure();
  Value base = memref::ExtractStridedMetadataOp::create(rewriter, cast.getLoc(),
                                                        cast.getSource())
                   .getBaseBuffer();
  rewriter.modifyOpInPlace(cast, [&] { cast.getSourceMutable().set(base); });
  return success();
}

/// A gather's indices assume a dense array, so a strided buffer is copied
/// first.
static LogicalResult gatherFromDense(vector::GatherOp op,
                                     PatternRewriter &rewriter) {
  auto type = dyn_cast<MemRefType>(op.getBaseType());
  if (!type || type.getLayout().isIdentity() ||
      (type.isLastDimUnitStride() &&
       type.areTrailingDimsContiguous(type.getRank())))
    return failure();
  if (op.isMasked())
    rewriter.setInsertionPoint(op->getParentOp());
  Value dense = createCopy(rewriter, op.getLoc(), op.getBase());
  rewriter.modifyOpInPlace(op, [&] { op.getBaseMutable().set(dense); });
  return success();
}

/// A vector packs sub-byte elements, whereas a buffer pads each to whole bytes.
/// Upstream also lowers a mask wrongly if the map skips an inner dimension.
static bool needsScalarAccesses(VectorTransferOpInterface op) {
  auto type = dyn_cast<MemRefType>(op.getShapedType());
  if (!type || !type.getElementType().isIntOrFloat() ||
      op.getVectorType().isScalable() || isa<vector::MaskOp>(op->getParentOp()))
    return false;
  llvm::SmallBitVector skipped = getUnusedDimsBitVector(op.getPermutationMap());
  return !VectorBlock::isAddressable(type.getElementType()) ||
         (op.getMask() && op.getVectorType().getRank() > 1 &&
          skipped.find_last() >= static_cast<int>(skipped.count()));
}

static Value flatten(ImplicitLocOpBuilder &b, Value vector) {
  auto type = cast<VectorType>(vector.getType());
  return b.createOrFold<vector::ShapeCastOp>(
      VectorType::get(type.getNumElements(), type.getElementType()), vector);
}

/// Sets `indices` to those of lane `lane` of the flattened vector, and gives
/// whether it is accessed.
static Value locate(ImplicitLocOpBuilder &b, VectorTransferOpInterface op,
                    Value mask, Value lane, SmallVector<Value> &indices) {
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(b, value);
  };
  ArrayRef<int64_t> shape = op.getVectorType().getShape();
  SmallVector<int64_t> strides = computeStrides(shape);
  Value accessed = arith::ConstantIntOp::create(b, 1, 1), inMask = constant(0);
  indices = op.getIndices();
  // A mask has the dimensions that the map uses, in the buffer's order.
  for (auto [dim, index] : llvm::enumerate(indices)) {
    std::optional<unsigned> own =
        op.getPermutationMap().getResultPosition(b.getAffineDimExpr(dim));
    if (!own)
      continue;
    Value extent = constant(shape[*own]);
    Value offset = arith::RemUIOp::create(
        b, arith::DivUIOp::create(b, lane, constant(strides[*own])), extent);
    index = arith::AddIOp::create(b, index, offset);
    inMask = arith::AddIOp::create(b, arith::MulIOp::create(b, inMask, extent),
                                   offset);
    if (!op.isDimInBounds(*own))
      accessed = arith::AndIOp::create(
          b, accessed,
          arith::CmpIOp::create(b, arith::CmpIPredicate::ult, index,
                                memref::DimOp::create(b, op.getBase(), dim)));
  }
  if (mask)
    accessed = arith::AndIOp::create(
        b, accessed, vector::ExtractOp::create(b, mask, OpFoldResult(inMask)));
  return accessed;
}

template <typename OpT>
static LogicalResult accessByElement(OpT op, PatternRewriter &rewriter) {
  if (!needsScalarAccesses(op))
    return failure();
  constexpr bool reads = std::is_same_v<OpT, vector::TransferReadOp>;
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  VectorType type = op.getVectorType();
  Value mask = op.getMask() ? flatten(b, op.getMask()) : Value(), lanes;
  if constexpr (reads)
    lanes = flatten(b, vector::BroadcastOp::create(b, type, op.getPadding()));
  else
    lanes = flatten(b, op.getVector());

  Value zero = arith::ConstantIndexOp::create(b, 0),
        one = arith::ConstantIndexOp::create(b, 1);
  Value count = arith::ConstantIndexOp::create(b, type.getNumElements());
  auto accessLane = [&](OpBuilder &, Location, Value lane, ValueRange carried) {
    SmallVector<Value> indices;
    Value accessed = locate(b, op, mask, lane, indices),
          vector = carried.front();
    auto access = [&](OpBuilder &, Location) {
      Value updated = vector;
      if (reads)
        updated = vector::InsertOp::create(
            b, memref::LoadOp::create(b, op.getBase(), indices), vector,
            OpFoldResult(lane));
      else
        memref::StoreOp::create(
            b, vector::ExtractOp::create(b, lanes, OpFoldResult(lane)),
            op.getBase(), indices);
      scf::YieldOp::create(b, updated);
    };
    auto skip = [&](OpBuilder &, Location) { scf::YieldOp::create(b, vector); };
    scf::YieldOp::create(
        b, scf::IfOp::create(b, accessed, access, skip).getResults());
  };
  Value result =
      scf::ForOp::create(b, zero, count, one, lanes, accessLane).getResult(0);
  if (reads)
    rewriter.replaceOp(op, b.createOrFold<vector::ShapeCastOp>(type, result));
  else
    rewriter.eraseOp(op);
  return success();
}

void baton::populateExpandAccessPatterns(RewritePatternSet &patterns) {
  constexpr int beforeUpstream = 100;
  patterns.add(dropDimsApart<PatternRewriter>, beforeUpstream)
      .add(castFromBase, beforeUpstream);
  patterns.add(dropUnitSteps<tensor::ExtractSliceOp>);
  patterns.add(dropUnitSteps<tensor::InsertSliceOp>);
  patterns.add(gatherFromDense, beforeUpstream);
  patterns.add(moveNothing<tensor::CollapseShapeOp>, beforeUpstream);
  patterns.add(moveNothing<tensor::ConcatOp>, beforeUpstream);
  patterns.add(dropEmptyInput, beforeUpstream);
  patterns.add(moveNothing<tensor::PadOp>, beforeUpstream);
  patterns.add(accessByElement<vector::TransferReadOp>, beforeUpstream);
  patterns.add(accessByElement<vector::TransferWriteOp>, beforeUpstream);
}
