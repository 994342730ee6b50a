// Views and copies of buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Buffers.h"
#include "baton/Analysis/ValueFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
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

/// Whether `use` writes its buffer, or lets it escape. If not, adds the values
/// that alias the buffer through this use to `aliases`.
static bool mayWrite(OpOperand &use, SetVector<Value> &aliases) {
  Operation *user = use.getOwner();
  auto follow = [&](Value value) {
    if (isa<BaseMemRefType, LLVM::LLVMPointerType, LLVM::LLVMStructType>(
            value.getType()))
      aliases.insert(value);
  };
  if (auto call = dyn_cast<CallOpInterface>(user)) {
    auto callee = dyn_cast_or_null<FunctionOpInterface>(call.resolveCallable());
    if (!callee || callee.isExternal())
      return true;
    unsigned first = call.getArgOperands().getBeginOperandIndex();
    follow(callee.getArgument(use.getOperandNumber() - first));
    llvm::for_each(user->getResults(), follow);
    return false;
  }
  if (auto branch = dyn_cast<BranchOpInterface>(user)) {
    if (auto input = branch.getSuccessorBlockArgument(use.getOperandNumber()))
      follow(*input);
    return false;
  }
  if (isa<RegionBranchOpInterface, RegionBranchTerminatorOpInterface>(user)) {
    for (FlowEdge edge : getFlowEdges(
             isa<RegionBranchOpInterface>(user) ? user : user->getParentOp()))
      if (edge.operand == &use)
        follow(edge.input);
    return false;
  }
  if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(user))
    return toTensor.getWritable();
  auto withEffects = dyn_cast<MemoryEffectOpInterface>(user);
  if (!withEffects || isa<memref::ExtractAlignedPointerAsIndexOp,
                          LLVM::PtrToIntOp, UnrealizedConversionCastOp>(user))
    return true;
  SmallVector<MemoryEffects::EffectInstance> effects;
  withEffects.getEffects(effects);
  for (MemoryEffects::EffectInstance &effect : effects) {
    Value target = effect.getValue();
    // A buffer that is stored in another may be loaded anywhere.
    if (isa<MemoryEffects::Write>(effect.getEffect()) &&
        (!target || target == use.get() ||
         getElementTypeOrSelf(target) == use.get().getType()))
      return true;
  }
  for (Value result : user->getResults())
    if (!hasEffect<MemoryEffects::Allocate>(user, result))
      follow(result);
  return false;
}

bool baton::mayBeWritten(Value buffer) {
  SetVector<Value> aliases;
  aliases.insert(buffer);
  for (size_t next = 0; next < aliases.size(); ++next)
    for (OpOperand &use : aliases[next].getUses())
      if (mayWrite(use, aliases))
        return true;
  return false;
}

Value baton::createCopy(OpBuilder &builder, Location loc, Value buffer) {
  MemRefType type = getDenseType(buffer.getType());
  SmallVector<Value> sizes;
  for (int64_t dim : llvm::seq(type.getRank()))
    if (type.isDynamicDim(dim))
      sizes.push_back(memref::DimOp::create(builder, loc, buffer, dim));
  Value copy = memref::AllocOp::create(builder, loc, type, sizes);
  memref::CopyOp::create(builder, loc, buffer, copy);
  return copy;
}

static bool viewsTensor(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
    buffer = view.getViewSource();
  return buffer.getDefiningOp<bufferization::ToBufferOp>();
}

static void protect(RewriterBase &rewriter, bufferization::ToBufferOp view) {
  auto type = dyn_cast<MemRefType>(view.getType());
  // If the tensor was made from one of the payload's own buffers, writes are
  // allowed.
  auto lent = view.getTensor().getDefiningOp<bufferization::ToTensorOp>();
  if (!type || !canBeDense(type) || (lent && !viewsTensor(lent.getBuffer())) ||
      (view.getReadOnly() &&
       llvm::all_of(view->getUsers(), llvm::IsaPred<memref::PrefetchOp>)) ||
      !mayBeWritten(view))
    return;
  Location loc = view.getLoc();
  rewriter.setInsertionPoint(view);
  Value original = bufferization::ToBufferOp::create(
      rewriter, loc,
      bufferization::getMemRefTypeWithFullyDynamicLayout(
          cast<TensorType>(view.getTensor().getType())),
      view.getTensor(), /*read_only=*/true);
  rewriter.replaceOp(view, rewriter.createOrFold<memref::CastOp>(
                               loc, type, createCopy(rewriter, loc, original)));
}

static bool isInPayloadBuffer(Value tensor) {
  while (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
    tensor = slice.getSource();
  return tensor.getDefiningOp<bufferization::ToTensorOp>();
}

void baton::protectTensors(RewriterBase &rewriter, Operation *scope) {
  OpBuilder::InsertionGuard guard(rewriter);
  scope->walk([&](Operation *op) {
    if (auto view = dyn_cast<bufferization::ToBufferOp>(op))
      return protect(rewriter, view);
    // This op's result equals its source, but it forces the use of its
    // destination's buffer, which may be an argument, a constant or still live.
    auto write = dyn_cast<bufferization::MaterializeInDestinationOp>(op);
    if (!write || !write.getResult() || isInPayloadBuffer(write.getDest()))
      return;
    rewriter.setInsertionPoint(write);
    rewriter.replaceOp(write, rewriter.createOrFold<tensor::CastOp>(
                                  write.getLoc(), write.getDest().getType(),
                                  write.getSource()));
  });
}

/// How many of the innermost dimensions are contiguous, with a static length.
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

/// Whether the conversion to LLVM treats `type` as contiguous.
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
