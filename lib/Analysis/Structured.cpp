// Questions about a structured op's loops and operands.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/Structured.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using linalg::LinalgOp;

std::optional<int64_t> baton::getCoefficient(AffineExpr expr, unsigned loop) {
  if (!expr.isFunctionOfDim(loop))
    return 0;
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return 1;
  std::optional<int64_t> left = getCoefficient(binary.getLHS(), loop);
  std::optional<int64_t> right = getCoefficient(binary.getRHS(), loop);
  if (!left || !right)
    return std::nullopt;
  if (expr.getKind() == AffineExprKind::Add)
    return llvm::checkedAdd(*left, *right);
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (expr.getKind() == AffineExprKind::Mul && factor)
    return llvm::checkedMul(*left, factor.getValue());
  return std::nullopt;
}

/// The earliest value that is sure to have the shape of `shaped`.
static Value getShapeSource(Value shaped) {
  while (auto op = shaped.getDefiningOp<DestinationStyleOpInterface>())
    shaped = op.getTiedOpOperand(cast<OpResult>(shaped))->get();
  return shaped;
}

/// The size, where the IR already has it as a constant or a value.
static OpFoldResult findDimSize(Value shaped, unsigned dim) {
  auto type = cast<ShapedType>(shaped.getType());
  if (!type.isDynamicDim(dim))
    return IntegerAttr::get(IndexType::get(type.getContext()),
                            type.getDimSize(dim));
  Operation *source = getShapeSource(shaped).getDefiningOp();
  if (auto empty = dyn_cast_or_null<tensor::EmptyOp>(source))
    return empty.getDynamicSize(dim);
  if (auto alloc = dyn_cast_or_null<bufferization::AllocTensorOp>(source);
      alloc && !alloc.getCopy())
    return alloc.getDynamicSizes()[type.getDynamicDimIndex(dim)];
  if (isa_and_nonnull<tensor::ExtractSliceOp, memref::SubViewOp>(source)) {
    SmallVector<OpFoldResult> sizes =
        cast<OffsetSizeAndStrideOpInterface>(source).getMixedSizes();
    if (std::ssize(sizes) == type.getRank())
      return sizes[dim];
  }
  return {};
}

OpFoldResult baton::getDimSize(OpBuilder &builder, Location loc, Value shaped,
                               unsigned dim) {
  if (OpFoldResult size = findDimSize(shaped, dim))
    return size;
  return linalg::createFoldedDimOp(builder, loc, getShapeSource(shaped), dim);
}

SmallVector<OpFoldResult> baton::getDimSizes(OpBuilder &builder, Location loc,
                                             Value shaped) {
  SmallVector<OpFoldResult> sizes;
  for (int64_t dim : llvm::seq(cast<ShapedType>(shaped.getType()).getRank()))
    sizes.push_back(getDimSize(builder, loc, shaped, dim));
  return sizes;
}

SmallVector<OpFoldResult>
baton::getValidOffsets(OpBuilder &builder, Value shaped,
                       ArrayRef<OpFoldResult> offsets) {
  SmallVector<OpFoldResult> valid(offsets);
  for (auto [offset, extent] :
       llvm::zip(valid, cast<ShapedType>(shaped.getType()).getShape()))
    if (extent == 0)
      offset =
          getValueOrCreateConstantIndexOp(builder, shaped.getLoc(), offset);
  return valid;
}

/// The bound on a dimension, if it can be read directly from the ops that
/// tiling generates.
static std::optional<int64_t> findPlainBound(Value shaped, unsigned dim) {
  OpFoldResult size = findDimSize(shaped, dim);
  if (!size)
    return std::nullopt;
  if (std::optional<int64_t> constant = getConstantIntValue(size))
    return constant;
  std::optional<int64_t> bound;
  if (auto min = cast<Value>(size).getDefiningOp<affine::AffineMinOp>())
    for (AffineExpr expr : min.getMap().getResults())
      if (auto constant = dyn_cast<AffineConstantExpr>(expr))
        bound = std::min(constant.getValue(), bound.value_or(INT64_MAX));
  return bound;
}

/// Proves a bound from a limited number of values. Without a limit, the
/// analysis would visit every earlier kernel, at worse than cubic cost.
static std::optional<int64_t>
proveBound(const ValueBoundsConstraintSet::Variable &size,
           presburger::BoundType type = presburger::BoundType::UB) {
  int room = 24;
  return ValueBoundsConstraintSet::computeConstantBound(
      type, size,
      [&](Value, std::optional<int64_t>, ValueBoundsConstraintSet &) {
        return --room < 0;
      },
      /*closedUB=*/true);
}

std::optional<int64_t> baton::getUpperBound(OpFoldResult size) {
  return proveBound(size);
}

bool baton::isNonNegative(OpFoldResult value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return constant >= 0;
  return proveBound(value, presburger::BoundType::LB) >= 0;
}

std::optional<int64_t> baton::getDimBound(Value shaped, unsigned dim) {
  if (std::optional<int64_t> bound = findPlainBound(shaped, dim))
    return bound;
  return proveBound({getShapeSource(shaped), dim});
}

/// The operand dimensions whose size is the extent of `loop`.
static SmallVector<std::pair<Value, unsigned>> getSpanningDims(LinalgOp op,
                                                               unsigned loop) {
  SmallVector<std::pair<Value, unsigned>> dims;
  for (auto [operand, map] :
       llvm::zip(op->getOperands(), op.getIndexingMapsArray()))
    for (auto [dim, expr] : llvm::enumerate(map.getResults()))
      if (expr == getAffineDimExpr(loop, op.getContext()))
        dims.emplace_back(operand, dim);
  return dims;
}

/// The dimension from `getSpanningDims` about whose size the most is known.
static std::pair<Value, unsigned> getSpanningDim(LinalgOp op, unsigned loop) {
  SmallVector<std::pair<Value, unsigned>> dims = getSpanningDims(op, loop);
  auto knowledge = [](std::pair<Value, unsigned> candidate) {
    auto [shaped, dim] = candidate;
    if (!cast<ShapedType>(shaped.getType()).isDynamicDim(dim))
      return 3;
    if (findPlainBound(shaped, dim))
      return 2;
    return findDimSize(shaped, dim) ? 1 : 0;
  };
  return *llvm::max_element(
      dims, [&](auto a, auto b) { return knowledge(a) < knowledge(b); });
}

OpFoldResult baton::getLoopExtent(OpBuilder &builder, LinalgOp op,
                                  unsigned loop) {
  auto [shaped, dim] = getSpanningDim(op, loop);
  return getDimSize(builder, op.getLoc(), shaped, dim);
}

std::optional<int64_t> baton::getLoopBound(LinalgOp op, unsigned loop) {
  auto best = getSpanningDim(op, loop);
  std::optional<int64_t> bound = getDimBound(best.first, best.second);
  // Tiling may have relied on the bound of a dimension that is no longer the
  // best known one, so try the others too.
  for (auto other : getSpanningDims(op, loop))
    if (!bound && other != best)
      bound = getDimBound(other.first, other.second);
  return bound;
}

bool baton::isReductionLoop(LinalgOp op, unsigned loop) {
  return op.getIteratorTypesArray()[loop] == utils::IteratorType::reduction;
}

bool baton::hasMixedExtents(LinalgOp op) {
  llvm::SmallDenseMap<AffineExpr, bool> isDynamic;
  for (auto [operand, map] :
       llvm::zip(op->getOpOperands(), op.getIndexingMapsArray()))
    for (auto [expr, size] : llvm::zip(map.getResults(), op.getShape(&operand)))
      if (bool own = ShapedType::isDynamic(size);
          isa<AffineDimExpr>(expr) &&
          isDynamic.try_emplace(expr, own).first->second != own)
        return true;
  return false;
}

bool baton::overwrites(LinalgOp op, OpOperand &init) {
  return op.getMatchingBlockArgument(&init).use_empty() &&
         op.getMatchingIndexingMap(&init).isPermutation();
}

LinalgOp baton::getDefiningFill(Value tensor) {
  auto op = tensor.getDefiningOp<LinalgOp>();
  if (!op || op->getNumResults() != 1 || op.hasIndexSemantics() ||
      !overwrites(op, *op.getDpsInitOperand(0)) || !isMemoryEffectFree(op))
    return nullptr;
  for (Value input : op.getDpsInputs())
    if (isa<ShapedType>(input.getType()))
      return nullptr;
  return op;
}

LinalgOp baton::cloneWithOperands(OpBuilder &builder, LinalgOp op,
                                  ValueRange operands) {
  return mlir::clone(builder, op,
                     TypeRange(operands.take_back(op->getNumResults())),
                     operands);
}
