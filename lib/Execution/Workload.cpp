// Checks a call's shapes, and counts its arithmetic.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Workload.h"
#include "Frame.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace baton;

static FailureOr<double> countPoints(Frame &frame, linalg::LinalgOp op) {
  SmallVector<Extent> ranges(op.getNumLoops());
  for (OpOperand &operand : op->getOpOperands()) {
    for (auto [dim, index] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(index);
      Extent extent = loop ? frame.get(operand.get(), dim) : std::nullopt;
      if (!extent)
        continue;
      Extent &range = ranges[loop.getPosition()];
      if (range && range != extent)
        return emitError(op.getLoc())
               << "the arguments' shapes do not fit this op: dimension " << dim
               << " of operand " << operand.getOperandNumber() << " is "
               << *extent << ", where an earlier operand has " << *range;
      range = extent;
    }
  }
  double points = 1;
  for (Extent range : ranges)
    points *= range.value_or(0);
  return points;
}

static LogicalResult checkExtent(Operation *op, int64_t dim, Extent actual,
                                 Extent required) {
  if (!actual || !required || actual == required)
    return success();
  return emitError(op->getLoc())
         << "the arguments' shapes do not fit this op: dimension " << dim
         << " is " << *actual << ", where it must be " << *required;
}

static LogicalResult checkTiles(Frame &frame, auto op, Value plain,
                                Value packed, bool isPadded) {
  DenseMap<int64_t, OpFoldResult> tiles = op.getDimAndTileMapping();
  ArrayRef<int64_t> order = op.getOuterDimsPerm();
  int64_t rank = cast<ShapedType>(plain.getType()).getRank();
  for (int64_t outer = 0; outer < rank; ++outer) {
    int64_t dim = order.empty() ? outer : order[outer];
    Extent extent = frame.get(plain, dim),
           tile = tiles.contains(dim) ? frame.get(tiles[dim]) : 1;
    if (!extent || !tile || *tile <= 0)
      continue;
    int64_t count = llvm::divideCeil(*extent, *tile);
    if (failed(checkExtent(op, outer, frame.get(packed, outer), count)) ||
        (!isPadded && failed(checkExtent(op, dim, extent, count * *tile))))
      return failure();
  }
  for (auto [inner, tile] : llvm::enumerate(op.getMixedTiles()))
    if (failed(checkExtent(op, rank + inner, frame.get(packed, rank + inner),
                           frame.get(tile))))
      return failure();
  return success();
}

static LogicalResult checkExpansion(Frame &frame, auto op) {
  SmallVector<OpFoldResult> extents = op.getMixedOutputShape();
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
    Extent product = multiply(llvm::map_to_vector(
        group, [&](int64_t part) { return frame.get(extents[part]); }));
    if (failed(checkExtent(op, dim, frame.get(op.getSrc(), dim), product)))
      return failure();
  }
  return success();
}

/// Checks the ops, other than structured ones, that require extents to be
/// equal.
static LogicalResult checkExtents(Frame &frame, Operation *op) {
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return checkTiles(frame, pack, pack.getSource(), pack.getDest(),
                      bool(pack.getPaddingValue()));
  if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
    return checkTiles(frame, unpack, unpack.getDest(), unpack.getSource(),
                      /*isPadded=*/true);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return checkExpansion(frame, expand);
  if (auto expand = dyn_cast<memref::ExpandShapeOp>(op))
    return checkExpansion(frame, expand);
  auto concat = dyn_cast<tensor::ConcatOp>(op);
  if (!concat && !op->hasTrait<OpTrait::Elementwise>() &&
      !isa<tensor::CastOp, memref::CastOp, memref::CopyOp, linalg::SoftmaxOp,
           bufferization::MaterializeInDestinationOp>(op))
    return success();
  auto type = dyn_cast<ShapedType>(op->getNumResults() > 0
                                       ? op->getResult(0).getType()
                                       : op->getOperand(0).getType());
  for (int64_t dim = 0; type && type.hasRank() && dim < type.getRank(); ++dim) {
    if (concat && dim == int64_t(concat.getDim()))
      continue;
    Extent common;
    if (!type.isDynamicDim(dim))
      common = type.getDimSize(dim);
    for (Value operand : op->getOperands()) {
      Extent extent = frame.get(operand, dim);
      if (failed(checkExtent(op, dim, extent, common)))
        return failure();
      common = extent ? extent : common;
    }
  }
  return success();
}

static LogicalResult refuseSize(Location loc, StringRef subject) {
  return emitError(loc)
         << subject << " the limit of " << (maxBufferBytes >> 30)
         << " GiB for running a kernel; 'baton compile' has no such limit";
}

static bool isArithmetic(Operation *op) {
  return op->hasTrait<OpTrait::Elementwise>() && op->getNumResults() > 0 &&
         !op->getResult(0).getType().isIndex() &&
         !isa<CastOpInterface, arith::SelectOp>(op);
}

/// Counts the arithmetic of one run of `region`, and reports an op whose
/// operands' extents disagree.
static FailureOr<double> countOperations(Frame &frame, Region &region);

static FailureOr<double> countOperations(Frame &frame, Operation *op) {
  auto countElements = [&](Value value) {
    double count = 1;
    if (auto type = dyn_cast<ShapedType>(value.getType());
        type && type.hasRank())
      for (int64_t dim = 0; dim < type.getRank(); ++dim)
        count *= frame.get(value, dim).value_or(0);
    return count;
  };
  if (isa<tensor::EmptyOp, tensor::PadOp, tensor::GenerateOp, tensor::SplatOp,
          memref::AllocOp, memref::AllocaOp>(op)) {
    Type element = getElementTypeOrSelf(op->getResult(0));
    if (element.isIntOrIndexOrFloat() &&
        countElements(op->getResult(0)) * getElementBytes(element) >
            maxBufferBytes)
      return refuseSize(op->getLoc(), "this buffer passes");
  }
  if (failed(checkExtents(frame, op)))
    return failure();
  if (isArithmetic(op))
    return countElements(op->getResult(0));
  // A maximum, a difference, an exponential, a sum and a quotient.
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
    return 5 * countElements(softmax.getInput());
  if (auto site = dyn_cast<CallOpInterface>(op)) {
    std::optional<Frame> callee = frame.enter(site);
    return callee ? countOperations(*callee, callee->getBody()) : 0.0;
  }

  FailureOr<double> runs = 1.0;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    runs = countPoints(frame, structured);
  if (failed(runs))
    return failure();
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (loop && loop.getLoopLowerBounds() && loop.getLoopUpperBounds() &&
      loop.getLoopSteps()) {
    auto lowers = *loop.getLoopLowerBounds(),
         uppers = *loop.getLoopUpperBounds(), steps = *loop.getLoopSteps();
    for (auto [lower, upper, step] : llvm::zip(lowers, uppers, steps)) {
      Extent from = frame.get(lower), to = frame.get(upper),
             by = frame.get(step);
      if (from && to && by && *by > 0)
        *runs *= std::max(0.0, std::ceil((double(*to) - *from) / *by));
    }
  }
  double count = 0;
  for (Region &region : op->getRegions()) {
    FailureOr<double> inside = countOperations(frame, region);
    if (failed(inside))
      return failure();
    count += *inside;
  }
  return *runs * count;
}

static FailureOr<double> countOperations(Frame &frame, Region &region) {
  double total = 0;
  // A list, since evaluating one op may add others.
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(region.getOps()))) {
    FailureOr<double> count = countOperations(frame, op);
    if (failed(count))
      return failure();
    total += *count;
  }
  return total;
}

static void findIntegerUses(ModuleOp module, Workload &workload) {
  workload.indexesByData =
      llvm::any_of(workload.signature.getArguments(), [](const Parameter &p) {
        return p.getElementType().isIndex();
      });
  module.walk([&](Operation *op) {
    if (isa<arith::IndexCastOp, arith::IndexCastUIOp>(op) &&
        getElementTypeOrSelf(op->getResult(0)).isIndex())
      workload.indexesByData = true;
  });
}

FailureOr<Workload> Workload::of(FunctionOpInterface entry,
                                 const Signature &signature,
                                 ArrayRef<Shape> argumentShapes) {
  Workload workload{signature, SmallVector<Shape>(argumentShapes)};
  OwningOpRef<ModuleOp> copy = entry->getParentOfType<ModuleOp>().clone();
  auto function = copy->lookupSymbol<FunctionOpInterface>(entry.getName());
  findIntegerUses(*copy, workload);
  Frame frame(function, argumentShapes);
  FailureOr<double> operations = countOperations(frame, frame.getBody());
  if (failed(operations))
    return failure();
  workload.operations = *operations;

  for (const Parameter &result : signature.getResults()) {
    Shape &shape = workload.shapes.emplace_back(result.getShape());
    for (auto [dim, extent] : llvm::enumerate(shape)) {
      if (ShapedType::isStatic(extent))
        continue;
      Extent value = frame.getResultExtent(result.position, dim);
      if (!value || *value < 0)
        return emitError(entry.getLoc())
               << "dimension " << dim << " of " << result.getName()
               << (value ? " would be negative for these shapes"
                         : " must follow from the arguments' shapes, for the "
                           "caller to allocate it");
      extent = *value;
    }
  }

  uint64_t bytes = 0;
  for (auto [parameter, shape] :
       llvm::zip(signature.parameters, workload.shapes))
    bytes = llvm::SaturatingAdd(bytes,
                                countBytes(parameter.getElementType(), shape));
  if (bytes > maxBufferBytes)
    return refuseSize(entry.getLoc(), "the arguments and results pass");
  return workload;
}

SmallVector<int64_t> Workload::getExtents() const {
  SmallVector<int64_t> extents;
  for (auto [argument, shape] : llvm::zip(signature.getArguments(), shapes))
    for (auto [declared, extent] : llvm::zip(argument.getShape(), shape))
      if (ShapedType::isDynamic(declared))
        extents.push_back(extent);
  return extents;
}
