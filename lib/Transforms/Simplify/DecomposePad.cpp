// Takes apart pads, and the packs that are made of them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Upstream's decomposition of a pad assumes that no amount is negative, and
// also runs the pad's body for the elements of the source.

#include "baton/Analysis/Structured.h"
#include "baton/Transforms/Simplify/Decompose.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace baton;
using Sizes = SmallVector<OpFoldResult>;

bool baton::mayCrop(tensor::PadOp pad) {
  return !llvm::all_of(pad.getMixedLowPad(), isNonNegative) ||
         !llvm::all_of(pad.getMixedHighPad(), isNonNegative);
}

namespace {

class PadBuilder {
public:
  PadBuilder(tensor::PadOp pad, PatternRewriter &rewriter);
  Value build();

private:
  OpFoldResult add(OpFoldResult a, OpFoldResult b, int64_t factor = 1) {
    AffineExpr sum = rewriter.getAffineSymbolExpr(0) +
                     rewriter.getAffineSymbolExpr(1) * factor;
    return affine::makeComposedFoldedAffineApply(rewriter, loc, sum, {a, b});
  }
  OpFoldResult clamp(OpFoldResult value, OpFoldResult most);
  void crop(size_t dim);
  Value insert(Value part, Value whole, ArrayRef<OpFoldResult> offsets,
               ArrayRef<OpFoldResult> sizes);
  Value computeBorder(Value whole);
  Value generate(ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes);

  tensor::PadOp pad;
  PatternRewriter &rewriter;
  Location loc;
  OpFoldResult zero;
  Sizes totals;
  /// The part of the source that is kept, and where in the result it goes.
  Sizes starts, kept, places, ones;
};

} // namespace

PadBuilder::PadBuilder(tensor::PadOp pad, PatternRewriter &rewriter)
    : pad(pad), rewriter(rewriter), loc(pad.getLoc()),
      zero(rewriter.getIndexAttr(0)), starts(pad.getType().getRank(), zero),
      kept(tensor::getMixedSizes(rewriter, loc, pad.getSource())),
      places(pad.getMixedLowPad()),
      ones(starts.size(), rewriter.getIndexAttr(1)) {
  for (auto [dim, high] : llvm::enumerate(pad.getMixedHighPad())) {
    totals.push_back(
        pad.getType().isDynamicDim(dim)
            ? add(add(kept[dim], places[dim]), high)
            : rewriter.getIndexAttr(pad.getType().getDimSize(dim)));
    if (!isNonNegative(places[dim]) || !isNonNegative(high))
      crop(dim);
  }
}

OpFoldResult PadBuilder::clamp(OpFoldResult value, OpFoldResult most) {
  AffineMap both = rewriter.getMultiDimIdentityMap(2);
  value =
      affine::makeComposedFoldedAffineMax(rewriter, loc, both, {value, zero});
  return affine::makeComposedFoldedAffineMin(rewriter, loc, both,
                                             {value, most});
}

void PadBuilder::crop(size_t dim) {
  OpFoldResult low = places[dim], size = kept[dim];
  starts[dim] = clamp(add(zero, low, -1), size);
  places[dim] = clamp(low, totals[dim]);
  kept[dim] = add(clamp(add(low, size), totals[dim]), places[dim], -1);
}

static bool isEmpty(ArrayRef<OpFoldResult> sizes) {
  return llvm::any_of(sizes, isZeroInteger);
}

Value PadBuilder::insert(Value part, Value whole,
                         ArrayRef<OpFoldResult> offsets,
                         ArrayRef<OpFoldResult> sizes) {
  return tensor::InsertSliceOp::create(
      rewriter, loc, part, whole, getValidOffsets(rewriter, whole, offsets),
      sizes, ones);
}

/// The pad's body, on one box of the result.
Value PadBuilder::generate(ArrayRef<OpFoldResult> offsets,
                           ArrayRef<OpFoldResult> sizes) {
  auto [shape, dynamic] = decomposeMixedValues(sizes);
  return tensor::GenerateOp::create(
      rewriter, loc, pad.getType().clone(shape), dynamic,
      [&](OpBuilder &builder, Location, ValueRange indices) {
        IRMapping values;
        for (auto [own, index, offset] :
             llvm::zip(pad.getBody()->getArguments(), indices, offsets))
          values.map(
              own, builder.createOrFold<arith::AddIOp>(
                       loc, index,
                       getValueOrCreateConstantIndexOp(builder, loc, offset)));
        for (Operation &op : *pad.getBody())
          builder.clone(op, values);
      });
}

/// For each dimension, computes the border on both sides of the region that the
/// earlier dimensions have not yet covered.
Value PadBuilder::computeBorder(Value whole) {
  Sizes offsets(totals.size(), zero), sizes = totals;
  for (size_t dim : llvm::seq(totals.size())) {
    OpFoldResult end = add(places[dim], kept[dim]);
    for (auto [offset, size] : {std::pair(zero, places[dim]),
                                std::pair(end, add(totals[dim], end, -1))}) {
      offsets[dim] = offset;
      sizes[dim] = size;
      if (!isEmpty(sizes))
        whole = insert(generate(offsets, sizes), whole, offsets, sizes);
    }
    offsets[dim] = places[dim];
    sizes[dim] = kept[dim];
  }
  return whole;
}

Value PadBuilder::build() {
  Value source = pad.getSource();
  // A `nofold` pad is used for packing, so its copy must survive
  // canonicalization.
  if (pad.getNofold() && llvm::all_of(pad.getMixedLowPad(), isZeroInteger) &&
      llvm::all_of(pad.getMixedHighPad(), isZeroInteger)) {
    Value buffer = bufferization::AllocTensorOp::create(
        rewriter, loc, pad.getSourceType(), decomposeMixedValues(kept).second);
    return linalg::CopyOp::create(rewriter, loc, source, buffer).getResult(0);
  }

  Value whole = tensor::EmptyOp::create(rewriter, loc, totals,
                                        pad.getType().getElementType());
  if (Value constant = pad.getConstantPaddingValue()) {
    if (constant.getParentBlock() == pad.getBody())
      constant = rewriter.clone(*constant.getDefiningOp())->getResult(0);
    whole = linalg::FillOp::create(rewriter, loc, constant, whole).getResult(0);
  } else {
    whole = computeBorder(whole);
  }
  if (isEmpty(kept))
    return whole;
  if (mayCrop(pad))
    source = tensor::ExtractSliceOp::create(rewriter, loc, source, starts, kept,
                                            ones);
  return insert(source, whole, places, kept);
}

static LogicalResult decomposePad(tensor::PadOp pad,
                                  PatternRewriter &rewriter) {
  Value result = PadBuilder(pad, rewriter).build();
  rewriter.replaceOp(pad, rewriter.createOrFold<tensor::CastOp>(
                              pad.getLoc(), pad.getType(), result));
  return success();
}

void baton::populateDecomposePadPatterns(RewritePatternSet &patterns) {
  patterns.add(decomposePad);
}

static LogicalResult decomposePack(linalg::PackOp pack,
                                   PatternRewriter &rewriter) {
  if (llvm::any_of(pack.getStaticInnerTiles(), ShapedType::isDynamic))
    return failure();
  // Upstream pads with zero even so, and cannot create a zero of every type.
  Type element = pack.getSourceType().getElementType();
  if (!pack.getPaddingValue() && !element.isIntOrIndexOrFloat()) {
    Value unused = ub::PoisonOp::create(rewriter, pack.getLoc(), element);
    rewriter.modifyOpInPlace(
        pack, [&] { pack.getPaddingValueMutable().assign(unused); });
  }
  return linalg::lowerPack(rewriter, pack,
                           /*lowerPadLikeWithInsertSlice=*/false);
}

namespace {
struct DecomposeUnpack : OpRewritePattern<linalg::UnPackOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(linalg::UnPackOp unpack,
                                PatternRewriter &rewriter) const override {
    return linalg::lowerUnPack(rewriter, unpack,
                               /*lowerUnpadLikeWithExtractSlice=*/false);
  }
};
} // namespace

void baton::populateDecomposePackPatterns(RewritePatternSet &patterns) {
  patterns.add(decomposePack);
  patterns.add<DecomposeUnpack>(patterns.getContext());
}
