// Checks the indices, shapes and assertions of the reference.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/HazardBuilder.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace baton;

namespace {
class Checker : HazardBuilder {
public:
  explicit Checker(const HazardBuilder &builder) : HazardBuilder(builder) {}
  void check();

private:
  Value index(OpFoldResult value) {
    return getValueOrCreateConstantIndexOp(*this, getLoc(), value);
  }
  Value getExtent(Value shaped, int64_t dim) {
    return linalg::createOrFoldDimOp(*this, getLoc(), shaped, dim);
  }

  void checkSpan(Value start, Value length, Value extent);
  void checkElement(Value shaped, ValueRange indices);
  void checkSlice(OffsetSizeAndStrideOpInterface slice, Value whole,
                  Value part = {});
  void checkTransfer(VectorTransferOpInterface transfer);
  void checkStructured(linalg::LinalgOp structured);
  void checkAssertion(cf::AssertOp assertion);
};
} // namespace

void Checker::checkSpan(Value start, Value length, Value extent) {
  Value last = arith::SubIOp::create(*this, extent, length);
  Value zero = integer(getIndexType(), 0);
  stopIf(
      either(test(IntTest::slt, start, zero), test(IntTest::sgt, start, last)),
      "is out of bounds", start,
      arith::AddIOp::create(*this, last, integer(getIndexType(), 1)));
}

void Checker::checkElement(Value shaped, ValueRange indices) {
  for (auto [dim, position] : llvm::enumerate(indices))
    checkSpan(position, integer(getIndexType(), 1), getExtent(shaped, dim));
}

/// `part` is the tensor that is inserted, if any.
void Checker::checkSlice(OffsetSizeAndStrideOpInterface slice, Value whole,
                         Value part) {
  auto type = cast<ShapedType>(whole.getType());
  if (type.hasStaticShape() && slice.getOffsets().empty() &&
      slice.getSizes().empty() && slice.getStrides().empty())
    return;
  Value zero = integer(getIndexType(), 0), one = integer(getIndexType(), 1);
  for (const auto &[dim, offset, size, stride] :
       llvm::enumerate(slice.getMixedOffsets(), slice.getMixedSizes(),
                       slice.getMixedStrides())) {
    Value extent = getExtent(whole, dim), count = index(size);
    Value reach = arith::MulIOp::create(
        *this, arith::SubIOp::create(*this, count, one), index(stride));
    Value last = arith::AddIOp::create(*this, index(offset), reach);
    Value strays = either(test(IntTest::uge, index(offset), extent),
                          test(IntTest::uge, last, extent));
    strays = arith::SelectOp::create(*this, test(IntTest::sgt, count, zero),
                                     strays, test(IntTest::slt, count, zero));
    Value room = arith::SubIOp::create(*this, extent, reach);
    stopIf(strays, "is out of bounds", {index(offset), count, index(stride)},
           arith::MaxSIOp::create(*this, room, one));
    if (isa<Value>(stride) && !isa<tensor::ExtractSliceOp>(op))
      stopIf(arith::AndIOp::create(*this, test(IntTest::eq, reach, zero),
                                   test(IntTest::sgt, count, one)),
             "overlaps itself, as it has a stride of 0", index(stride));
  }
  if (!part)
    return;
  ValueRange sizes = slice.getSizes();
  auto partType = cast<ShapedType>(part.getType());
  for (int64_t dim = 0; dim < partType.getRank(); ++dim)
    if (partType.isDynamicDim(dim))
      stopIf(test(IntTest::ne, getExtent(part, dim),
                  sizes[partType.getDynamicDimIndex(dim)]),
             "has sizes that differ from its source's", sizes);
}

void Checker::checkTransfer(VectorTransferOpInterface transfer) {
  if (transfer.getMask() || isa<vector::MaskOp>(op->getParentOp()))
    return;
  SmallVector<int64_t> lengths(transfer.getIndices().size(), 1);
  for (auto [dim, position] :
       llvm::enumerate(transfer.getPermutationMap().getResults()))
    if (auto source = dyn_cast<AffineDimExpr>(position))
      lengths[source.getPosition()] =
          transfer.isDimInBounds(dim) ? transfer.getVectorType().getDimSize(dim)
                                      : 0;
  // A dimension that is not in bounds may even start past the end.
  for (const auto &[dim, start, length] :
       llvm::enumerate(transfer.getIndices(), lengths))
    if (length > 0)
      checkSpan(start, integer(getIndexType(), length),
                getExtent(transfer.getBase(), dim));
}

/// Extents that come from data are not known before the call.
void Checker::checkStructured(linalg::LinalgOp structured) {
  if (!structured.hasDynamicShape())
    return;
  SmallVector<Value> extents, lasts;
  for (OpFoldResult extent :
       structured.createFlatListOfOperandDims(*this, getLoc()))
    extents.push_back(index(extent));
  AffineMap indices = structured.getLoopsToShapesMap();
  Value one = integer(getIndexType(), 1), runs = integer(getI1Type(), 1);
  for (AffineExpr source : structured.getShapesToLoopsMap().getResults()) {
    Value range = extents[cast<AffineDimExpr>(source).getPosition()];
    lasts.push_back(arith::SubIOp::create(*this, range, one));
    runs = arith::AndIOp::create(*this, runs, test(IntTest::sge, range, one));
  }
  Value misfits = integer(getI1Type(), 0);
  for (auto [position, extent] : llvm::zip(indices.getResults(), extents)) {
    Value last = affine::expandAffineExpr(*this, getLoc(), position, lasts, {});
    if (isa<AffineDimExpr>(position))
      misfits = either(misfits, test(IntTest::ne, extent,
                                     arith::AddIOp::create(*this, last, one)));
    else if (last)
      misfits = either(
          misfits,
          arith::AndIOp::create(*this, runs, test(IntTest::uge, last, extent)));
  }
  stopIf(misfits, "has operands whose shapes do not fit", {});
}

void Checker::checkAssertion(cf::AssertOp assertion) {
  Value holds = assertion.getArg(), limit;
  if (auto below = holds.getDefiningOp<arith::CmpIOp>();
      below &&
      llvm::is_contained({IntTest::slt, IntTest::ult}, below.getPredicate()))
    limit = getValueOrCreateCastToIndexLike(*this, getLoc(), getIndexType(),
                                            below.getRhs());
  stopIf(test(IntTest::eq, holds, integer(getI1Type(), 0)),
         "fails: " + assertion.getMsg(), holds, limit);
  assertion.erase();
}

void Checker::check() {
  TypeSwitch<Operation *>(op)
      .Case([&](tensor::ExtractOp o) {
        checkElement(o.getTensor(), o.getIndices());
      })
      .Case([&](tensor::InsertOp o) {
        checkElement(o.getDest(), o.getIndices());
      })
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto o) { checkElement(o.getMemRef(), o.getIndices()); })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto o) { checkSlice(o, o.getSource()); })
      .Case([&](tensor::InsertSliceOp o) {
        checkSlice(o, o.getDest(), o.getSource());
      })
      .Case([&](tensor::ParallelInsertSliceOp o) {
        setInsertionPoint(op->getParentOp());
        checkSlice(o, o.getDest(), o.getSource());
      })
      .Case([&](VectorTransferOpInterface o) { checkTransfer(o); })
      .Case([&](linalg::LinalgOp o) { checkStructured(o); })
      .Case([&](scf::ForOp o) {
        if (Value step = o.getStep(); !getConstantIntValue(step))
          stopIf(test(IntTest::sle, step, integer(step.getType(), 0)),
                 "has a step that is not positive", step);
      })
      .Case([&](cf::AssertOp o) { checkAssertion(o); });
}

void baton::checkAccesses(const HazardBuilder &builder) {
  Checker(builder).check();
}
