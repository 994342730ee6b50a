// Views and copies of buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Buffers.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace baton;

MemRefType baton::getDenseType(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type))
    return MemRefType::get(shaped.getShape(), shaped.getElementType());
  return MemRefType::get({}, type);
}

bool baton::canBeDense(MemRefType type) {
  return memref::CastOp::areCastCompatible(getDenseType(type), type);
}

Value baton::createDenseView(OpBuilder &builder, Location loc, Value base,
                             MemRefType type, ValueRange dynamicSizes) {
  if (base.getType() == type && type.hasStaticShape())
    return base;
  SmallVector<OpFoldResult> sizes =
      getMixedValues(type.getShape(), dynamicSizes, builder.getContext());
  SmallVector<int64_t> fixed = type.getStridesAndOffset().first;
  SmallVector<OpFoldResult> strides(sizes.size());
  for (int64_t dim = type.getRank() - 1; dim >= 0; --dim) {
    if (ShapedType::isStatic(fixed[dim])) {
      strides[dim] = builder.getIndexAttr(fixed[dim]);
      continue;
    }
    strides[dim] = builder.createOrFold<arith::MulIOp>(
        loc, getValueOrCreateConstantIndexOp(builder, loc, strides[dim + 1]),
        getValueOrCreateConstantIndexOp(builder, loc, sizes[dim + 1]));
  }
  return memref::ReinterpretCastOp::create(
      builder, loc, type, base, builder.getIndexAttr(0), sizes, strides);
}

static bool mayBeWritten(Value buffer, DenseSet<Value> &visited);

static bool mayWrite(OpOperand &use, DenseSet<Value> &visited) {
  Operation *user = use.getOwner();
  if (auto call = dyn_cast<CallOpInterface>(user)) {
    auto callee = dyn_cast_or_null<FunctionOpInterface>(call.resolveCallable());
    if (!callee || callee.isExternal())
      return true;
    unsigned first = call.getArgOperands().getBeginOperandIndex();
    return mayBeWritten(callee.getArgument(use.getOperandNumber() - first),
                        visited);
  }
  if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(user))
    return toTensor.getWritable();
  if (isa<memref::ExtractAlignedPointerAsIndexOp, UnrealizedConversionCastOp>(
          user))
    return true;
  // These only pass the buffer on, to aliases that are examined too.
  if (isa<RegionBranchOpInterface, RegionBranchTerminatorOpInterface,
          BranchOpInterface>(user))
    return false;
  auto withEffects = dyn_cast<MemoryEffectOpInterface>(user);
  if (!withEffects)
    return true;
  SmallVector<MemoryEffects::EffectInstance> effects;
  withEffects.getEffects(effects);
  return llvm::any_of(effects, [&](MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) &&
           (!effect.getValue() || effect.getValue() == use.get());
  });
}

static bool mayBeWritten(Value buffer, DenseSet<Value> &visited) {
  if (!visited.insert(buffer).second)
    return false;
  BufferViewFlowAnalysis flow(buffer.getParentRegion()->getParentOp());
  for (Value alias : flow.resolve(buffer))
    if (isa<BaseMemRefType>(alias.getType()))
      for (OpOperand &use : alias.getUses())
        if (mayWrite(use, visited))
          return true;
  return false;
}

bool baton::mayBeWritten(Value buffer) {
  DenseSet<Value> visited;
  return ::mayBeWritten(buffer, visited);
}

/// How many of the innermost dimensions form one run of static length.
static int64_t countRunDims(MemRefType type) {
  if (!type.isStrided())
    return 0;
  SmallVector<int64_t> strides = type.getStridesAndOffset().first;
  int64_t count = 0, length = 1;
  for (auto [extent, stride] :
       llvm::reverse(llvm::zip(type.getShape(), strides))) {
    if (ShapedType::isDynamic(extent) || (extent != 1 && stride != length))
      break;
    length *= extent;
    ++count;
  }
  return count;
}

/// Whether the conversion to LLVM takes `type` for one run.
static bool isOneRun(MemRefType type) {
  return type.getLayout().isIdentity() ||
         (type.getRank() > 0 && countRunDims(type) == type.getRank());
}

static LogicalResult lowerCopy(memref::CopyOp copy, PatternRewriter &rewriter) {
  auto from = dyn_cast<MemRefType>(copy.getSource().getType());
  auto to = dyn_cast<MemRefType>(copy.getTarget().getType());
  if (!from || !to)
    return failure();
  if (llvm::is_contained(from.getShape(), 0)) {
    rewriter.eraseOp(copy);
    return success();
  }
  if (isOneRun(from) && isOneRun(to))
    return failure();

  int64_t runDims = std::min(countRunDims(from), countRunDims(to));
  int64_t loopDims = from.getRank() - runDims;
  // A run of one element is a load and a store.
  if (llvm::product_of(from.getShape().take_back(runDims)) == 1)
    loopDims = from.getRank();

  Location loc = copy.getLoc();
  SmallVector<OpFoldResult> sizes =
      memref::getMixedSizes(rewriter, loc, copy.getSource());
  Value zero = arith::ConstantIndexOp::create(rewriter, loc, 0);
  Value one = arith::ConstantIndexOp::create(rewriter, loc, 1);
  auto copyRun = [&](OpBuilder &builder, Location, ValueRange indices) {
    if (loopDims == from.getRank()) {
      Value element =
          memref::LoadOp::create(builder, loc, copy.getSource(), indices);
      memref::StoreOp::create(builder, loc, element, copy.getTarget(), indices);
      return;
    }
    SmallVector<OpFoldResult> offsets(indices.begin(), indices.end());
    offsets.resize(sizes.size(), builder.getIndexAttr(0));
    SmallVector<OpFoldResult> ones(sizes.size(), builder.getIndexAttr(1));
    SmallVector<OpFoldResult> extents = sizes;
    llvm::copy(ArrayRef(ones).take_front(loopDims), extents.begin());
    auto slice = [&](Value whole) -> Value {
      return memref::SubViewOp::create(builder, loc, whole, offsets, extents,
                                       ones);
    };
    Value source = slice(copy.getSource());
    memref::CopyOp::create(builder, loc, source, slice(copy.getTarget()));
  };
  scf::buildLoopNest(rewriter, loc, SmallVector<Value>(loopDims, zero),
                     getValueOrCreateConstantIndexOp(
                         rewriter, loc, ArrayRef(sizes).take_front(loopDims)),
                     SmallVector<Value>(loopDims, one), copyRun);
  rewriter.eraseOp(copy);
  return success();
}

void baton::populateLowerCopiesPatterns(RewritePatternSet &patterns) {
  patterns.add(lowerCopy);
}
