// Expands the ops that upstream's lowerings miss, or lower inexactly.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Export.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

/// Upstream decomposes a softmax on tensors only.
static LogicalResult moveToTensors(linalg::SoftmaxOp softmax,
                                   PatternRewriter &rewriter) {
  auto buffer = dyn_cast<MemRefType>(softmax.getInput().getType());
  if (!buffer || !softmax.hasPureBufferSemantics())
    return failure();
  Location loc = softmax.getLoc();
  auto type = RankedTensorType::get(buffer.getShape(), buffer.getElementType());
  Value input = bufferization::ToTensorOp::create(
      rewriter, loc, type, softmax.getInput(), /*restrict=*/true,
      /*writable=*/false);
  Value empty = tensor::EmptyOp::create(
      rewriter, loc, tensor::getMixedSizes(rewriter, loc, input),
      type.getElementType());
  Value result = linalg::SoftmaxOp::create(rewriter, loc, empty.getType(),
                                           input, empty, softmax.getDimension())
                     ->getResult(0);
  // The output may be the input, so it is written only at the end.
  Value finished = bufferization::ToBufferOp::create(
      rewriter, loc, MemRefType::get(type.getShape(), type.getElementType()),
      result,
      /*read_only=*/true);
  rewriter.replaceOpWithNewOp<memref::CopyOp>(softmax, finished,
                                              softmax.getOutput());
  return success();
}

/// Upstream initializes the row's maximum to NaN. Minus infinity gives the same
/// softmax, and lets each step of the maximum be a single instruction.
static void startMaximumAtNumber(PatternRewriter &rewriter, Operation *first,
                                 Operation *end) {
  for (Operation *op = first; op != end; op = op->getNextNode()) {
    auto fill = dyn_cast<linalg::FillOp>(op);
    FloatAttr start;
    if (!fill || !matchPattern(fill.value(), m_Constant(&start)) ||
        !start.getValue().isNaN())
      continue;
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPoint(fill);
    Value lowest = arith::ConstantOp::create(
        rewriter, fill.getLoc(),
        rewriter.getFloatAttr(start.getType(), -INFINITY));
    rewriter.modifyOpInPlace(fill, [&] { fill->setOperand(0, lowest); });
  }
}

/// Gives each stage a name of its own in the keys of choices.
static void nameStages(PatternRewriter &rewriter, Operation *first,
                       Operation *end) {
  auto stages = llvm::make_filter_range(
      llvm::make_range(first->getIterator(), end->getIterator()),
      llvm::IsaPred<linalg::GenericOp>);
  static constexpr StringLiteral names[] = {"max", "exp", "sum", "div"};
  for (auto [stage, name] : llvm::zip(stages, names))
    stage.setLoc(NameLoc::get(rewriter.getStringAttr(name), stage.getLoc()));
}

static LogicalResult decompose(linalg::SoftmaxOp softmax,
                               PatternRewriter &rewriter) {
  if (!softmax.hasPureTensorSemantics())
    return failure();
  // Upstream assumes that the input and the output have the same type.
  Type type = softmax.getType(0), own = softmax.getInput().getType();
  Value init = rewriter.createOrFold<tensor::CastOp>(softmax.getLoc(), own,
                                                     softmax.getOutput());
  rewriter.modifyOpInPlace(softmax,
                           [&] { softmax.setDpsInitOperand(0, init); });
  Operation *before = softmax->getPrevNode();
  FailureOr<SmallVector<Value>> results = softmax.decomposeOperation(rewriter);
  if (failed(results))
    return failure();
  Operation *first =
      before ? before->getNextNode() : &softmax->getBlock()->front();
  startMaximumAtNumber(rewriter, first, softmax);
  nameStages(rewriter, first, softmax);
  rewriter.replaceOp(softmax, rewriter.createOrFold<tensor::CastOp>(
                                  softmax.getLoc(), type, results->front()));
  return success();
}

void baton::populateDecomposeSoftmaxPatterns(RewritePatternSet &patterns) {
  patterns.add(moveToTensors);
  patterns.add(decompose);
}

void baton::populateSplatToFillPatterns(RewritePatternSet &patterns) {
  patterns.add(+[](tensor::SplatOp splat, PatternRewriter &rewriter) {
    Value empty = tensor::EmptyOp::create(
        rewriter, splat.getLoc(), splat.getType(), splat.getDynamicSizes());
    rewriter.replaceOpWithNewOp<linalg::FillOp>(splat, splat.getInput(), empty);
    return success();
  });
}

void baton::populateCallLibmPatterns(RewritePatternSet &patterns,
                                     ArrayRef<StringRef> names) {
  RewritePatternSet all(patterns.getContext());
  populateMathToLibmConversionPatterns(all);
  for (std::unique_ptr<RewritePattern> &pattern : all.getNativePatterns())
    if (llvm::is_contained(names, pattern->getRootKind()->getStringRef()))
      patterns.add(std::move(pattern));
}
