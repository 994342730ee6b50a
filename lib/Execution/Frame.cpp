// Evaluates the extents in one call of a function.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Frame.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;
using namespace baton;

Frame::Frame(FunctionOpInterface function, ArrayRef<Shape> shapes)
    : function(function) {
  for (auto [argument, shape] : llvm::zip(function.getArguments(), shapes))
    for (auto [dim, extent] : llvm::enumerate(shape))
      known[{argument, dim}] = extent;
}

Extent baton::multiply(ArrayRef<Extent> factors) {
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
