// Loads and stores for a block of iterations that is unrolled into vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "VectorBlock.h"
#include "VectorShuffles.h"
#include "baton/Analysis/Structured.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

#include <map>

using namespace mlir;
using namespace baton;

bool VectorBlock::isAddressable(Type element) {
  return element.isIndex() ||
         (element.isIntOrFloat() && element.getIntOrFloatBitWidth() >= 8 &&
          llvm::isPowerOf2_32(element.getIntOrFloatBitWidth()));
}

Value VectorBlock::getConstant(int64_t value) {
  Value &constant = indices[builder.getAffineConstantExpr(value)];
  if (!constant)
    constant = arith::ConstantIndexOp::create(builder, value);
  return constant;
}

AffineExpr VectorBlock::getSymbol(Value value) {
  if (!llvm::is_contained(symbols, value))
    symbols.push_back(value);
  return builder.getAffineSymbolExpr(llvm::find(symbols, value) -
                                     symbols.begin());
}

AffineExpr VectorBlock::getPosition(unsigned loop, int64_t offset, bool clamp) {
  const Span &span = spans[loop];
  AffineExpr position = builder.getAffineConstantExpr(offset);
  if (clamp && span.count && offset > 0) {
    Value &value = clamped[{loop, offset}];
    if (!value) {
      Value last = arith::SubIOp::create(builder, span.count, getConstant(1));
      value = arith::MinSIOp::create(builder, last, getConstant(offset));
    }
    position = getSymbol(value);
  }
  return span.base ? getSymbol(span.base) + position : position;
}

AffineMap VectorBlock::locate(AffineMap map, const Point &point,
                              std::optional<int64_t> lane) {
  SmallVector<AffineExpr> positions;
  for (auto [loop, offset] : llvm::enumerate(point.offsets)) {
    if (!map.isFunctionOfDim(loop))
      positions.push_back(builder.getAffineConstantExpr(0));
    else if (isLaneLoop(loop))
      positions.push_back(
          getPosition(loop, offset + lane.value_or(0), lane.has_value()));
    else
      positions.push_back(getPosition(loop, offset, /*clamp=*/true));
  }
  // The symbol count must not vary, or equal elements would not compare equal.
  constexpr unsigned maxSymbols = 1 << 16;
  return map.replaceDimsAndSymbols(positions, {}, 0, maxSymbols);
}

SmallVector<Value> VectorBlock::expand(AffineMap element) {
  return llvm::map_to_vector(element.getResults(), [&](AffineExpr expr) {
    Value &index = indices[expr];
    if (!index)
      index = affine::expandAffineExpr(builder, builder.getLoc(), expr, {},
                                       symbols);
    return index;
  });
}

int64_t VectorBlock::countLanes(const Point &point) const {
  return std::min(point.width,
                  spans[*laneLoop].size - point.offsets[*laneLoop]);
}

Value VectorBlock::getStaticMask(int64_t width, int64_t count) {
  if (count == width)
    return nullptr;
  Value &mask = masks[{width, count, 0}];
  if (!mask)
    mask = vector::ConstantMaskOp::create(
        builder, VectorType::get(width, builder.getI1Type()),
        ArrayRef<int64_t>{count});
  return mask;
}

Value VectorBlock::getMask(const Point &point, int64_t step) {
  if (point.width == 0)
    return nullptr;
  int64_t width = point.width * step, offset = point.offsets[*laneLoop];
  Value count = spans[*laneLoop].count;
  if (!count)
    return getStaticMask(width, (countLanes(point) - 1) * step + 1);
  Value &mask = masks[{width, offset, step}];
  if (!mask) {
    AffineExpr elements = (getSymbol(count) - offset - 1) * step + 1;
    mask = vector::CreateMaskOp::create(
        builder, VectorType::get(width, builder.getI1Type()),
        expand(AffineMap::get(0, symbols.size(), elements)));
  }
  return mask;
}

Value VectorBlock::widen(Value value, int64_t width) {
  if (width == 0 || isa<VectorType>(value.getType()))
    return value;
  Value &wide = broadcasts[{value, width}];
  if (!wide)
    wide = builder.createOrFold<vector::BroadcastOp>(
        VectorType::get(width, value.getType()), value);
  return wide;
}

Value VectorBlock::getIndex(unsigned loop, const Point &point) {
  AffineMap map =
      AffineMap::get(spans.size(), 0, builder.getAffineDimExpr(loop));
  Value first = expand(locate(map, point)).front();
  if (!isLaneLoop(loop))
    return first;
  Value steps = vector::StepOp::create(
      builder, VectorType::get(point.width, builder.getIndexType()));
  return arith::AddIOp::create(builder, widen(first, point.width), steps);
}

/// The stride of `loop` along the last dimension, if it indexes no other
/// dimension.
static std::optional<int64_t> getInnerStep(Value shaped, AffineMap map,
                                           unsigned loop) {
  if (!VectorBlock::isAddressable(getElementTypeOrSelf(shaped)) ||
      map.getNumResults() == 0 ||
      map.dropResult(map.getNumResults() - 1).isFunctionOfDim(loop))
    return std::nullopt;
  if (auto buffer = dyn_cast<MemRefType>(shaped.getType());
      buffer && !buffer.isLastDimUnitStride())
    return std::nullopt;
  return getCoefficient(map.getResults().back(), loop);
}

std::optional<int64_t> VectorBlock::getLaneStep(Value shaped, AffineMap map) {
  constexpr int64_t maxStep = 4;
  std::optional<int64_t> step = getInnerStep(shaped, map, *laneLoop);
  return step >= 1 && step <= maxStep ? step : std::nullopt;
}

std::optional<unsigned> VectorBlock::getCrossLoop(Value shaped, AffineMap map) {
  for (auto [loop, span] : llvm::enumerate(spans))
    if (!isLaneLoop(loop) && span.size > 1 && !span.count &&
        getInnerStep(shaped, map, loop) == 1)
      return loop;
  return std::nullopt;
}

Value VectorBlock::loadScalar(Value source, AffineMap element) {
  Value &value = loads[{source, element, AffineMap(), 0}];
  if (value)
    return value;
  if (isa<MemRefType>(source.getType()))
    return value = memref::LoadOp::create(builder, source, expand(element));
  return value = tensor::ExtractOp::create(builder, source, expand(element));
}

static AffineMapAttr getRowMap(Value shaped) {
  return AffineMapAttr::get(AffineMap::getMinorIdentityMap(
      cast<ShapedType>(shaped.getType()).getRank(), 1, shaped.getContext()));
}

Value VectorBlock::loadVector(Value source, ValueRange indices, int64_t width,
                              Value mask) {
  Type element = getElementTypeOrSelf(source);
  Value &zero = broadcasts[{source, 0}];
  if (!zero)
    zero = arith::ConstantOp::create(builder, builder.getZeroAttr(element));
  return vector::TransferReadOp::create(
      builder, VectorType::get(width, element), source, indices,
      getRowMap(source), zero, mask, builder.getBoolArrayAttr(true));
}

Value VectorBlock::readRow(Value source, ValueRange indices, const Point &point,
                           int64_t step) {
  Value row =
      loadVector(source, indices, point.width * step, getMask(point, step));
  return step == 1 ? row : takeLanes(builder, row, 0, point.width, step);
}

/// The group of points that are transposed together with `point`: its first
/// point, and its size.
static std::pair<Point, int64_t> getCrossGroup(Point point, unsigned cross,
                                               int64_t size) {
  int64_t length = std::max<int64_t>(point.width, 4);
  point.offsets[cross] -= point.offsets[cross] % length;
  return {point, std::min(length, size - point.offsets[cross])};
}

Value VectorBlock::readTransposed(Value source, AffineMap map,
                                  const Point &point, unsigned cross) {
  auto [first, count] = getCrossGroup(point, cross, spans[cross].size);
  int64_t length = llvm::PowerOf2Ceil(count), lanes = countLanes(point);
  SmallVector<Value> rows;
  for (int64_t lane : llvm::seq(lanes))
    rows.push_back(loadVector(source, expand(locate(map, first, lane)), length,
                              getStaticMask(length, count)));
  rows.resize(point.width, Value(rows.back()));
  SmallVector<Value> columns = transposeVectors(builder, rows);
  Value wanted = columns[point.offsets[cross] - first.offsets[cross]];
  for (Value column : ArrayRef(columns).take_front(count)) {
    loads[{source, locate(map, first), map, point.offsets[*laneLoop]}] = column;
    ++first.offsets[cross];
  }
  return wanted;
}

Value VectorBlock::read(Value source, AffineMap map, const Point &point) {
  if (!isa<ShapedType>(source.getType()))
    return source;
  AffineMap element = locate(map, point);
  if (!laneLoop || !map.isFunctionOfDim(*laneLoop))
    return loadScalar(source, element);

  std::tuple key{source, element, map, point.offsets[*laneLoop]};
  // With a division in the map, loads that start at the same element may differ
  // in other lanes, so they cannot be reused.
  bool isLinear = llvm::all_of(map.getResults(), [&](AffineExpr expr) {
    return getCoefficient(expr, *laneLoop).has_value();
  });
  if (Value known = isLinear ? loads.lookup(key) : Value())
    return known;
  Value value;
  if (std::optional<int64_t> step = getLaneStep(source, map)) {
    value = readRow(source, expand(element), point, *step);
  } else if (std::optional<unsigned> cross = getCrossLoop(source, map)) {
    value = readTransposed(source, map, point, *cross);
  } else {
    SmallVector<Value> scalars;
    for (int64_t lane : llvm::seq(countLanes(point)))
      scalars.push_back(loadScalar(source, locate(map, point, lane)));
    scalars.resize(point.width, Value(scalars.back()));
    value = vector::FromElementsOp::create(
        builder, VectorType::get(point.width, scalars.front().getType()),
        scalars);
  }
  return loads[key] = value;
}

void VectorBlock::prefetch(Value buffer, AffineMap map, const Point &point) {
  constexpr int64_t lineBits = 512;
  Point line = point;
  Type type = getElementTypeOrSelf(buffer);
  int64_t perLine = std::max<int64_t>(
      lineBits / (type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 64), 1);
  for (auto [loop, offset] : llvm::enumerate(line.offsets))
    if (getInnerStep(buffer, map, loop) == 1)
      offset -= offset % perLine;
  AffineMap element = locate(map, line);
  if (prefetched.insert({buffer, element}).second)
    memref::PrefetchOp::create(builder, buffer, expand(element),
                               /*isWrite=*/false, /*localityHint=*/3,
                               /*isDataCache=*/true);
}

Value VectorBlock::store(Value value, Value target, AffineMap element,
                         Value mask) {
  bool isBuffer = isa<MemRefType>(target.getType());
  Operation *op = nullptr;
  if (isa<VectorType>(value.getType()))
    op = vector::TransferWriteOp::create(builder, value, target,
                                         expand(element), getRowMap(target),
                                         mask, builder.getBoolArrayAttr(true));
  else if (isBuffer)
    op = memref::StoreOp::create(builder, value, target, expand(element));
  else
    op = tensor::InsertOp::create(builder, value, target, expand(element));
  return isBuffer ? target : op->getResult(0);
}

Value VectorBlock::write(Value target, AffineMap map, ArrayRef<Point> points,
                         ArrayRef<Value> values) {
  if (!laneLoop || getLaneStep(target, map) == 1) {
    for (auto [point, value] : llvm::zip(points, values))
      target = store(widen(value, point.width), target, locate(map, point),
                     getMask(point));
    return target;
  }

  // Masked-off lanes are clamped to the last valid element. Write backwards, so
  // that the valid lane is written last.
  std::optional<unsigned> cross = getCrossLoop(target, map);
  std::map<SmallVector<int64_t>, Value> valueAt;
  for (auto [point, value] : llvm::zip(points, values))
    valueAt[point.offsets] = widen(value, point.width);
  for (const Point &point : llvm::reverse(points)) {
    auto lanes = llvm::reverse(llvm::seq(countLanes(point)));
    if (!cross) {
      for (int64_t lane : lanes)
        target = store(
            vector::ExtractOp::create(builder, valueAt[point.offsets], lane),
            target, locate(map, point, lane));
      continue;
    }
    auto [first, count] = getCrossGroup(point, *cross, spans[*cross].size);
    if (first.offsets != point.offsets)
      continue;
    SmallVector<Value> columns;
    for (; std::ssize(columns) < count; ++first.offsets[*cross])
      columns.push_back(valueAt[first.offsets]);
    columns.resize(llvm::PowerOf2Ceil(count), Value(columns.back()));
    SmallVector<Value> rows = transposeVectors(builder, columns);
    for (int64_t lane : lanes)
      target = store(rows[lane], target, locate(map, point, lane),
                     getStaticMask(columns.size(), count));
  }
  return target;
}
