// Expands the vector computations that upstream lowers wrongly.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Simplify/Decompose.h"
#include "baton/Transforms/Workarounds/HiddenOperands.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

using namespace mlir;
using vector::CombiningKind;

/// Returns the mask around `op`, if any, and sets the insertion point before
/// it.
static vector::MaskOp enterMask(Operation *op, PatternRewriter &rewriter) {
  auto mask = dyn_cast<vector::MaskOp>(op->getParentOp());
  if (mask)
    rewriter.setInsertionPoint(mask);
  return mask;
}

/// Upstream's lowering fills masked-off lanes with finite numbers, which is
/// wrong for infinities. It also starts a sum at +0, which loses the sign of a
/// sum of -0s.
static LogicalResult completeReduction(vector::ReductionOp op,
                                       PatternRewriter &rewriter) {
  Location loc = op.getLoc();
  CombiningKind kind = op.getKind();
  if (!isa<FloatType>(op.getType()))
    return failure();
  vector::MaskOp mask = enterMask(op, rewriter);
  if (kind == CombiningKind::ADD && !op.getAcc()) {
    Value zero = arith::ConstantOp::create(
        rewriter, loc, rewriter.getFloatAttr(op.getType(), -0.0));
    rewriter.modifyOpInPlace(op, [&] { op.getAccMutable().assign(zero); });
    return success();
  }
  if (!mask ||
      (kind != CombiningKind::MAXIMUMF && kind != CombiningKind::MINIMUMF))
    return failure();
  auto element = cast<FloatType>(op.getType());
  Value neutral = createScalarOrSplatConstant(
      rewriter, loc, op.getSourceVectorType(),
      APFloat::getInf(element.getFloatSemantics(),
                      kind == CombiningKind::MAXIMUMF));
  Value lanes = arith::SelectOp::create(rewriter, loc, mask.getMask(),
                                        op.getVector(), neutral);
  rewriter.replaceOpWithNewOp<vector::ReductionOp>(
      mask, kind, lanes, op.getAcc(), op.getFastmath());
  return success();
}

static int64_t getNeutralIndex(CombiningKind kind) {
  switch (kind) {
  case CombiningKind::MUL:
    return 1;
  case CombiningKind::AND:
  case CombiningKind::MINUI:
    return -1;
  case CombiningKind::MINSI:
    return INT64_MAX;
  case CombiningKind::MAXSI:
    return INT64_MIN;
  default:
    return 0;
  }
}

/// Upstream lowers a masked reduction only for fixed-width types, and not for
/// `index`.
static LogicalResult unmaskIndexReduction(vector::ReductionOp op,
                                          PatternRewriter &rewriter) {
  vector::MaskOp mask = enterMask(op, rewriter);
  if (!mask || !op.getType().isIndex())
    return failure();
  Value neutral = arith::ConstantOp::create(
      rewriter, op.getLoc(),
      DenseElementsAttr::get(op.getSourceVectorType(),
                             getNeutralIndex(op.getKind())));
  Value lanes = arith::SelectOp::create(rewriter, op.getLoc(), mask.getMask(),
                                        op.getVector(), neutral);
  rewriter.replaceOpWithNewOp<vector::ReductionOp>(mask, op.getKind(), lanes,
                                                   op.getAcc());
  return success();
}

/// Upstream's fold of a reduction over no dimensions drops the accumulator.
static LogicalResult combineElementwise(vector::MultiDimReductionOp op,
                                        PatternRewriter &rewriter) {
  if (!op.getReductionDims().empty())
    return failure();
  vector::MaskOp mask = enterMask(op, rewriter);
  rewriter.replaceOp(mask ? mask.getOperation() : op,
                     vector::makeArithReduction(
                         rewriter, op.getLoc(), op.getKind(), op.getSource(),
                         op.getAcc(), /*fastmath=*/nullptr,
                         mask ? mask.getMask() : Value()));
  return success();
}

/// Broadcasts and transposes `operand` to have one dimension for each loop of
/// `map`.
static Value spreadOverLoops(ImplicitLocOpBuilder &b, Value operand,
                             AffineMap map, ArrayRef<int64_t> extents) {
  SmallVector<int64_t> loops;
  for (unsigned loop : llvm::seq(map.getNumDims()))
    if (!map.isFunctionOfDim(loop))
      loops.push_back(loop);
  for (unsigned result : llvm::seq(map.getNumResults()))
    loops.push_back(map.getDimPosition(result));
  auto type = VectorType::get(applyPermutation(extents, loops),
                              getElementTypeOrSelf(operand));
  return vector::TransposeOp::create(
      b, vector::BroadcastOp::create(b, type, operand),
      invertPermutationVector(loops));
}

/// The lowering transposes a mask wrongly, and multiplies indices as floats.
static LogicalResult reduceProducts(vector::ContractionOp op,
                                    PatternRewriter &rewriter) {
  Type element = getElementTypeOrSelf(op.getAcc());
  if ((!op.isMasked() && !element.isIndex()) || op.getLhsType().isScalable() ||
      op.getRhsType().isScalable() ||
      op.getLhsType().getElementType() != element ||
      op.getRhsType().getElementType() != element)
    return failure();
  vector::MaskOp mask = enterMask(op, rewriter);
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  // The result's loops go first, in its order.
  SmallVector<int64_t> extents, order;
  op.getIterationBounds(extents);
  for (unsigned result : llvm::seq(maps[2].getNumResults()))
    order.push_back(maps[2].getDimPosition(result));
  SmallVector<bool> reduces(extents.size(), true);
  std::fill_n(reduces.begin(), order.size(), false);
  for (unsigned loop : llvm::seq(extents.size()))
    if (!maps[2].isFunctionOfDim(loop))
      order.push_back(loop);

  Value lhs = spreadOverLoops(b, op.getLhs(), maps[0], extents);
  Value rhs = spreadOverLoops(b, op.getRhs(), maps[1], extents);
  Value products = isa<FloatType>(element)
                       ? Value(arith::MulFOp::create(b, lhs, rhs))
                       : arith::MulIOp::create(b, lhs, rhs);
  products = vector::TransposeOp::create(b, products, order);
  Value lanes =
      mask ? vector::TransposeOp::create(b, mask.getMask(), order) : Value();
  Operation *sum = vector::MultiDimReductionOp::create(b, products, op.getAcc(),
                                                       reduces, op.getKind());
  rewriter.replaceOp(mask ? mask.getOperation() : op,
                     vector::maskOperation(rewriter, sum, lanes));
  return success();
}

/// When it lowers a `vector.mask` around a gather, upstream drops the gather's
/// own mask.
static LogicalResult mergeMasks(vector::GatherOp op,
                                PatternRewriter &rewriter) {
  vector::MaskOp mask = enterMask(op, rewriter);
  if (!mask)
    return failure();
  Location loc = op.getLoc();
  Value both =
      arith::AndIOp::create(rewriter, loc, mask.getMask(), op.getMask());
  auto gather = cast<vector::GatherOp>(rewriter.clone(*op));
  rewriter.modifyOpInPlace(gather, [&] { gather.getMaskMutable().set(both); });
  Value result = gather;
  if (mask.hasPassthru())
    result = arith::SelectOp::create(rewriter, loc, mask.getMask(), result,
                                     mask.getPassthru());
  rewriter.replaceOp(mask, result);
  return success();
}

/// LLVM takes a dynamic position in the innermost dimension only. An outer one
/// becomes a selection among all that it could be.
template <typename OpT>
static LogicalResult selectPosition(OpT op, PatternRewriter &rewriter) {
  constexpr bool inserts = std::is_same_v<OpT, vector::InsertOp>;
  Value whole = op->getOperand(inserts);
  ArrayRef<int64_t> shape = cast<VectorType>(whole.getType()).getShape();
  SmallVector<OpFoldResult> position = op.getMixedPosition();
  size_t dim = llvm::find_if(position, llvm::IsaPred<Value>) - position.begin();
  if (dim == position.size() || dim + 1 == shape.size())
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value wanted = cast<Value>(position[dim]), result;
  for (int64_t index : llvm::seq(shape[dim])) {
    position[dim] = b.getIndexAttr(index);
    Value here;
    if constexpr (inserts)
      here = OpT::create(b, op.getValueToStore(), whole, position);
    else
      here = OpT::create(b, whole, position);
    if (result) {
      Value isHere =
          arith::CmpIOp::create(b, arith::CmpIPredicate::eq, wanted,
                                arith::ConstantIndexOp::create(b, index));
      here = arith::SelectOp::create(b, isHere, here, result);
    }
    result = here;
  }
  rewriter.replaceOp(op, result);
  return success();
}

/// Bufferization crashes on a mask that holds no op.
static LogicalResult removeEmptyMask(vector::MaskOp op,
                                     PatternRewriter &rewriter) {
  if (!op.isEmpty())
    return failure();
  SmallVector<Value> results = op.getMaskBlock()->back().getOperands();
  if (op.hasPassthru())
    results[0] = arith::SelectOp::create(rewriter, op.getLoc(), op.getMask(),
                                         results[0], op.getPassthru());
  rewriter.replaceOp(op, results);
  return success();
}

/// Whether `count` is computed from sizes and from loops over them, as in tiled
/// code.
static bool isSize(Value count, int depth = 0) {
  constexpr int mostDepth = 8;
  Operation *op = count.getDefiningOp();
  if (std::optional<int64_t> constant = getConstantIntValue(count))
    return llvm::isInt<32>(*constant);
  if (!op)
    return isa<LoopLikeOpInterface>(count.getParentBlock()->getParentOp());
  if (isa<affine::AffineMinOp, arith::MinSIOp, ShapedDimOpInterface>(op))
    return true;
  return depth < mostDepth &&
         isa<affine::AffineApplyOp, arith::AddIOp, arith::SubIOp,
             arith::MulIOp>(op) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value part) { return isSize(part, depth + 1); });
}

/// Upstream's lowering uses only the low 32 bits of a mask's length.
static LogicalResult clampMask(vector::CreateMaskOp op,
                               PatternRewriter &rewriter) {
  static constexpr StringLiteral done = "baton.clamped";
  if (op->hasAttr(done) ||
      llvm::all_of(op.getOperands(), [](Value count) { return isSize(count); }))
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  rewriter.modifyOpInPlace(op, [&] {
    for (OpOperand &count : op->getOpOperands()) {
      Value positive = arith::MaxSIOp::create(
          b, count.get(), arith::ConstantIndexOp::create(b, 0));
      count.set(arith::MinSIOp::create(
          b, positive, arith::ConstantIndexOp::create(b, INT32_MAX)));
    }
    op->setAttr(done, b.getUnitAttr());
  });
  return success();
}

/// Unrolling a read into the insertion that uses it mixes up their operands.
static LogicalResult partFromInsertion(vector::TransferReadOp op,
                                       PatternRewriter &rewriter) {
  if (op.getVectorType().getRank() < 2 || !op->hasOneUse() ||
      !isa<vector::InsertOp>(*op->user_begin()))
    return failure();
  baton::hideOperands(rewriter, *op->user_begin());
  return success();
}

void baton::populateExpandVectorPatterns(RewritePatternSet &patterns) {
  constexpr int beforeUpstream = 100;
  patterns.add(completeReduction, beforeUpstream)
      .add(combineElementwise, beforeUpstream);
  patterns.add(reduceProducts, beforeUpstream).add(mergeMasks, beforeUpstream);
  patterns.add(unmaskIndexReduction, beforeUpstream);
  patterns.add(removeEmptyMask, beforeUpstream);
  patterns.add(selectPosition<vector::InsertOp>, beforeUpstream);
  patterns.add(selectPosition<vector::ExtractOp>, beforeUpstream);
  patterns.add(clampMask, beforeUpstream)
      .add(partFromInsertion, beforeUpstream);
}
