// Works out a call's extents and arithmetic from its arguments' shapes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/Workload.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace baton;

namespace {
using Extent = std::optional<int64_t>;

/// Evaluates the extents in one call of a function. Asking an op for the shapes
/// of its results adds ops, so this works on a copy of the payload.
class Frame {
public:
  Frame(FunctionOpInterface function, ArrayRef<Shape> shapes)
      : function(function) {
    for (auto [argument, shape] : llvm::zip(function.getArguments(), shapes))
      for (auto [dim, extent] : llvm::enumerate(shape))
        known[{argument, dim}] = extent;
  }
  Frame(FunctionOpInterface callee, CallOpInterface call, Frame &caller)
      : function(callee), call(call), caller(&caller) {}

  Extent getResultExtent(unsigned result, int64_t dim);

  /// Counts the arithmetic of one run of `region`, and reports a structured op
  /// whose operands' extents disagree.
  FailureOr<double> countOperations(Region &region);

private:
  /// A `dim` that asks for the value of an index, instead of an extent.
  static constexpr int64_t scalar = -1;
  Extent get(Value value, int64_t dim);
  Extent get(OpFoldResult index);
  Extent computeIndex(OpResult result);
  Extent computeExtent(OpResult result, int64_t dim);
  Extent computeArgument(BlockArgument argument, int64_t dim);
  std::optional<Frame> enter(CallOpInterface site);
  FailureOr<double> countOperations(Operation *op);
  FailureOr<double> countPoints(linalg::LinalgOp op);
  LogicalResult checkTiles(auto op, Value plain, Value packed, bool isPadded);
  LogicalResult checkExpansion(auto op);
  LogicalResult checkExtents(Operation *op);

  FunctionOpInterface function;
  CallOpInterface call;
  Frame *caller = nullptr;
  DenseMap<std::pair<Value, int64_t>, Extent> known;
};
} // namespace

static Extent multiply(ArrayRef<Extent> factors) {
  Extent product = 1;
  for (Extent factor : factors)
    product =
        product && factor ? llvm::checkedMul(*product, *factor) : Extent();
  return product;
}

std::optional<Frame> Frame::enter(CallOpInterface site) {
  auto callee = dyn_cast_or_null<FunctionOpInterface>(site.resolveCallable());
  for (Frame *frame = this; frame; frame = frame->caller)
    if (frame->function == callee)
      return std::nullopt;
  if (!callee || callee.isExternal())
    return std::nullopt;
  return Frame(callee, site, *this);
}

Extent Frame::getResultExtent(unsigned result, int64_t dim) {
  for (Block &block : function.getFunctionBody())
    if (block.hasNoSuccessors() && result < block.back().getNumOperands())
      return get(block.back().getOperand(result), dim);
  return std::nullopt;
}

Extent Frame::get(OpFoldResult index) {
  if (auto value = dyn_cast_if_present<Value>(index))
    return get(value, scalar);
  return index ? getConstantIntValue(index) : std::nullopt;
}

Extent Frame::get(Value value, int64_t dim) {
  if (dim != scalar) {
    auto type = dyn_cast<ShapedType>(value.getType());
    if (!type || !type.hasRank() || dim >= type.getRank())
      return std::nullopt;
    if (!type.isDynamicDim(dim))
      return type.getDimSize(dim);
  }
  if (auto [entry, isNew] = known.try_emplace({value, dim}); !isNew)
    return entry->second;
  auto result = dyn_cast<OpResult>(value);
  Extent extent;
  if (!result) {
    extent = computeArgument(cast<BlockArgument>(value), dim);
  } else if (auto site = dyn_cast<CallOpInterface>(result.getOwner())) {
    if (std::optional<Frame> callee = enter(site))
      extent = callee->getResultExtent(result.getResultNumber(), dim);
  } else {
    extent = dim == scalar ? computeIndex(result) : computeExtent(result, dim);
  }
  return known[{value, dim}] = extent;
}

Extent Frame::computeArgument(BlockArgument argument, int64_t dim) {
  if (caller && argument.getOwner() == &function.front())
    return caller->get(call.getArgOperands()[argument.getArgNumber()], dim);
  Operation *parent = argument.getOwner()->getParentOp();
  if (auto loop = dyn_cast<scf::WhileOp>(parent);
      loop && argument.getOwner() == loop.getAfterBody() && dim != scalar)
    return get(loop.getConditionOp().getArgs()[argument.getArgNumber()], dim);
  auto loop = dyn_cast<LoopLikeOpInterface>(parent);
  OpOperand *init = loop ? loop.getTiedLoopInit(argument) : nullptr;
  return init && dim != scalar ? get(init->get(), dim) : std::nullopt;
}

Extent Frame::computeIndex(OpResult result) {
  Operation *op = result.getOwner();
  if (auto dimOp = dyn_cast<ShapedDimOpInterface>(op)) {
    Extent dim = get(dimOp.getDimension());
    return dim && *dim >= 0 ? get(dimOp.getShapedValue(), *dim) : std::nullopt;
  }
  if (Extent constant = getConstantIntValue(result))
    return constant;
  if (op->getNumRegions() > 0)
    return std::nullopt;
  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands()) {
    Extent value =
        operand.getType().isIntOrIndex() ? get(operand, scalar) : std::nullopt;
    if (!value)
      return std::nullopt;
    operands.push_back(IntegerAttr::get(operand.getType(), *value));
  }
  SmallVector<OpFoldResult> folded;
  if (failed(op->fold(operands, folded)) || folded.empty())
    return std::nullopt;
  return get(folded[result.getResultNumber()]);
}

Extent Frame::computeExtent(OpResult result, int64_t dim) {
  Operation *op = result.getOwner();
  if (auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op))
    return get(destinationStyle.getTiedOpOperand(result)->get(), dim);
  if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    for (auto [init, next] :
         llvm::zip(loop.getInits(), loop.getYieldOp().getOperands()))
      if (auto type = dyn_cast<ShapedType>(init.getType());
          type && type.hasRank())
        for (int64_t carried : llvm::seq(type.getRank()))
          if (get(init, carried) != get(next, carried))
            return std::nullopt;
    return get(loop.getConditionOp().getArgs()[result.getResultNumber()], dim);
  }
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    OpOperand *init = loop.getTiedLoopInit(result);
    if (!init)
      return std::nullopt;
    // An iteration starts with the init's extent. If it ends with that too,
    // then all do.
    Extent first = get(init->get(), dim);
    OpOperand *next =
        loop.getTiedLoopYieldedValue(loop.getTiedLoopRegionIterArg(result));
    return next && get(next->get(), dim) == first ? first : std::nullopt;
  }
  if ((isa<CastOpInterface>(op) && op->getNumOperands() == 1) ||
      isa<bufferization::ToTensorOp, bufferization::ToBufferOp>(op))
    return get(op->getOperand(0), dim);
  if (auto view = dyn_cast<memref::SubViewOp>(op))
    return get(view.getSizes()[view.getType().getDynamicDimIndex(dim)], scalar);
  if (auto view = dyn_cast<memref::TransposeOp>(op))
    return get(view.getIn(), view.getPermutation().getDimPosition(dim));
  if (auto view = dyn_cast<memref::CollapseShapeOp>(op))
    return multiply(llvm::map_to_vector(
        view.getReassociationIndices()[dim],
        [&](int64_t part) { return get(view.getSrc(), part); }));
  if (op->hasTrait<OpTrait::Elementwise>() && op->getNumOperands() > 0)
    return get(op->getOperands().back(), dim);
  if (isa<memref::AllocOp, memref::AllocaOp>(op))
    return get(op->getOperand(
                   cast<ShapedType>(result.getType()).getDynamicDimIndex(dim)),
               scalar);
  if (isa<RegionBranchOpInterface>(op)) {
    // Whichever branch runs, the caller has allocated one shape.
    Extent common;
    for (Region &region : op->getRegions()) {
      Operation &yield = region.back().back();
      if (yield.getNumOperands() != op->getNumResults())
        return std::nullopt;
      Extent extent = get(yield.getOperand(result.getResultNumber()), dim);
      if (!extent || (common && common != extent))
        return std::nullopt;
      common = extent;
    }
    return common;
  }
  OpBuilder builder(op);
  FailureOr<OpFoldResult> extent =
      reifyDimOfResult(builder, op, result.getResultNumber(), dim);
  return succeeded(extent) ? get(*extent) : std::nullopt;
}

FailureOr<double> Frame::countPoints(linalg::LinalgOp op) {
  SmallVector<Extent> ranges(op.getNumLoops());
  for (OpOperand &operand : op->getOpOperands()) {
    for (auto [dim, index] :
         llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      auto loop = dyn_cast<AffineDimExpr>(index);
      Extent extent = loop ? get(operand.get(), dim) : std::nullopt;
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

LogicalResult Frame::checkTiles(auto op, Value plain, Value packed,
                                bool isPadded) {
  DenseMap<int64_t, OpFoldResult> tiles = op.getDimAndTileMapping();
  ArrayRef<int64_t> order = op.getOuterDimsPerm();
  int64_t rank = cast<ShapedType>(plain.getType()).getRank();
  for (int64_t outer = 0; outer < rank; ++outer) {
    int64_t dim = order.empty() ? outer : order[outer];
    Extent extent = get(plain, dim),
           tile = tiles.contains(dim) ? get(tiles[dim]) : 1;
    if (!extent || !tile || *tile <= 0)
      continue;
    int64_t count = llvm::divideCeil(*extent, *tile);
    if (failed(checkExtent(op, outer, get(packed, outer), count)) ||
        (!isPadded && failed(checkExtent(op, dim, extent, count * *tile))))
      return failure();
  }
  for (auto [inner, tile] : llvm::enumerate(op.getMixedTiles()))
    if (failed(checkExtent(op, rank + inner, get(packed, rank + inner),
                           get(tile))))
      return failure();
  return success();
}

LogicalResult Frame::checkExpansion(auto op) {
  SmallVector<OpFoldResult> extents = op.getMixedOutputShape();
  for (auto [dim, group] : llvm::enumerate(op.getReassociationIndices())) {
    Extent product = multiply(llvm::map_to_vector(
        group, [&](int64_t part) { return get(extents[part]); }));
    if (failed(checkExtent(op, dim, get(op.getSrc(), dim), product)))
      return failure();
  }
  return success();
}

/// Checks the ops, other than structured ones, that require extents to be
/// equal.
LogicalResult Frame::checkExtents(Operation *op) {
  if (auto pack = dyn_cast<linalg::PackOp>(op))
    return checkTiles(pack, pack.getSource(), pack.getDest(),
                      bool(pack.getPaddingValue()));
  if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
    return checkTiles(unpack, unpack.getDest(), unpack.getSource(),
                      /*isPadded=*/true);
  if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
    return checkExpansion(expand);
  if (auto expand = dyn_cast<memref::ExpandShapeOp>(op))
    return checkExpansion(expand);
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
      Extent extent = get(operand, dim);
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

FailureOr<double> Frame::countOperations(Operation *op) {
  auto countElements = [&](Value value) {
    double count = 1;
    if (auto type = dyn_cast<ShapedType>(value.getType());
        type && type.hasRank())
      for (int64_t dim = 0; dim < type.getRank(); ++dim)
        count *= get(value, dim).value_or(0);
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
  if (failed(checkExtents(op)))
    return failure();
  if (isArithmetic(op))
    return countElements(op->getResult(0));
  // A maximum, a difference, an exponential, a sum and a quotient.
  if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
    return 5 * countElements(softmax.getInput());
  if (auto site = dyn_cast<CallOpInterface>(op)) {
    std::optional<Frame> callee = enter(site);
    return callee ? callee->countOperations(callee->function.getFunctionBody())
                  : 0.0;
  }

  FailureOr<double> runs = 1.0;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    runs = countPoints(structured);
  if (failed(runs))
    return failure();
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (loop && loop.getLoopLowerBounds() && loop.getLoopUpperBounds() &&
      loop.getLoopSteps()) {
    auto lowers = *loop.getLoopLowerBounds(),
         uppers = *loop.getLoopUpperBounds(), steps = *loop.getLoopSteps();
    for (auto [lower, upper, step] : llvm::zip(lowers, uppers, steps)) {
      Extent from = get(lower), to = get(upper), by = get(step);
      if (from && to && by && *by > 0)
        *runs *= std::max(0.0, std::ceil((double(*to) - *from) / *by));
    }
  }
  double count = 0;
  for (Region &region : op->getRegions()) {
    FailureOr<double> inside = countOperations(region);
    if (failed(inside))
      return failure();
    count += *inside;
  }
  return *runs * count;
}

FailureOr<double> Frame::countOperations(Region &region) {
  double total = 0;
  // A list, since evaluating one op may add others.
  for (Operation *op :
       llvm::to_vector(llvm::make_pointer_range(region.getOps()))) {
    FailureOr<double> count = countOperations(op);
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
  FailureOr<double> operations =
      frame.countOperations(function.getFunctionBody());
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
