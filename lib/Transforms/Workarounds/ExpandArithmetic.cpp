// Expands the arithmetic that upstream lowers or simplifies wrongly.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "AffineFaults.h"
#include "baton/Transforms/Simplify/Decompose.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using arith::CmpFPredicate;
using arith::RoundingMode;

/// The conversion to LLVM rounds to the nearest whatever the mode says. That
/// result is the right one or its neighbour, whose bits differ by 1.
static LogicalResult expandRounding(arith::TruncFOp op,
                                    PatternRewriter &rewriter) {
  std::optional<RoundingMode> mode = op.getRoundingmode();
  if (!mode)
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value exact = op.getIn();
  Type wide = exact.getType(), narrow = op.getType();
  Type integer =
      b.getIntegerType(getElementTypeOrSelf(narrow).getIntOrFloatBitWidth());
  if (auto vector = dyn_cast<VectorType>(narrow))
    integer = vector.clone(integer);
  auto constant = [&](int64_t value) {
    return createScalarOrSplatConstant(b, b.getLoc(), integer, value);
  };
  auto test = [&](CmpFPredicate predicate, Value x, Value y) -> Value {
    return arith::CmpFOp::create(b, predicate, x, y);
  };
  auto widen = [&](Value x) -> Value {
    return arith::ExtFOp::create(b, wide, x);
  };
  auto size = [&](Value x) -> Value { return math::AbsFOp::create(b, x); };

  Value nearest = arith::TruncFOp::create(b, narrow, exact);
  Value bits = arith::BitcastOp::create(b, integer, nearest);
  auto stepIf = [&](Value condition, Value step) -> Value {
    Value neighbour = arith::BitcastOp::create(
        b, narrow, arith::AddIOp::create(b, bits, step));
    return condition ? arith::SelectOp::create(b, condition, neighbour, nearest)
                     : neighbour;
  };
  auto stepBySign = [&](int64_t ifPositive) -> Value {
    Value negative =
        arith::CmpIOp::create(b, arith::CmpIPredicate::slt, bits, constant(0));
    Value ifNegative = constant(-ifPositive);
    return arith::SelectOp::create(b, negative, ifNegative,
                                   constant(ifPositive));
  };

  Value back = widen(nearest), result = nearest, wrong, step;
  switch (*mode) {
  case RoundingMode::to_nearest_even:
    break;
  case RoundingMode::downward:
    wrong = test(CmpFPredicate::OGT, back, exact);
    step = stepBySign(-1);
    break;
  case RoundingMode::upward:
    wrong = test(CmpFPredicate::OLT, back, exact);
    step = stepBySign(1);
    break;
  case RoundingMode::toward_zero:
    back = size(back);
    wrong = test(CmpFPredicate::OGT, back, size(exact));
    step = constant(-1);
    break;
  case RoundingMode::to_nearest_away: {
    // If a tie was rounded towards zero, the next number away from zero is
    // equally far.
    step = constant(1);
    Value beyond =
        arith::SubFOp::create(b, widen(stepIf(nullptr, step)), exact);
    wrong =
        test(CmpFPredicate::OEQ, beyond, arith::SubFOp::create(b, exact, back));
    break;
  }
  }
  if (wrong)
    result = stepIf(wrong, step);
  rewriter.replaceOp(op, result);
  return success();
}

/// Upstream's expansion has the bounds the wrong way round.
static LogicalResult expandClamp(math::ClampFOp op, PatternRewriter &rewriter) {
  Value above = arith::MaximumFOp::create(rewriter, op.getLoc(), op.getValue(),
                                          op.getMin());
  rewriter.replaceOpWithNewOp<arith::MinimumFOp>(op, above, op.getMax());
  return success();
}

/// `math.isinf` and `math.isnormal` have no lowering.
template <typename OpT>
static LogicalResult expandClassTest(OpT op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value size = math::AbsFOp::create(b, op.getOperand());
  auto element = cast<FloatType>(getElementTypeOrSelf(size));
  const llvm::fltSemantics &format = element.getFloatSemantics();
  auto test = [&](CmpFPredicate predicate, const APFloat &limit) -> Value {
    return arith::CmpFOp::create(
        b, predicate, size,
        createScalarOrSplatConstant(b, b.getLoc(), size.getType(), limit));
  };
  if (isa<math::IsInfOp>(op)) {
    rewriter.replaceOp(op,
                       test(CmpFPredicate::OGT, APFloat::getLargest(format)));
    return success();
  }
  Value finite = test(CmpFPredicate::OLE, APFloat::getLargest(format));
  rewriter.replaceOpWithNewOp<arith::AndIOp>(
      op, finite,
      test(CmpFPredicate::OGE, APFloat::getSmallestNormalized(format)));
  return success();
}

/// Upstream lowers this op only for fixed-width integers, and not for `index`.
static LogicalResult expandIndexCarry(arith::AddUIExtendedOp op,
                                      PatternRewriter &rewriter) {
  if (!getElementTypeOrSelf(op.getSum()).isIndex())
    return failure();
  Value sum =
      arith::AddIOp::create(rewriter, op.getLoc(), op.getLhs(), op.getRhs());
  Value carry = arith::CmpIOp::create(
      rewriter, op.getLoc(), arith::CmpIPredicate::ult, sum, op.getLhs());
  rewriter.replaceOp(op, {sum, carry});
  return success();
}

/// Upstream's fold and lowering negate the minimum index, which overflows.
static LogicalResult expandCeilDivision(index::CeilDivSOp op,
                                        PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::CeilDivSIOp>(op, op.getLhs(), op.getRhs());
  return success();
}

/// Upstream lowers these ops only for 1-d vectors.
template <typename OpT>
static LogicalResult flatten(OpT op, PatternRewriter &rewriter) {
  auto type = dyn_cast<VectorType>(op->getResult(0).getType());
  if (!type || type.getRank() < 2 || type.isScalable())
    return failure();
  auto reshape = [&](Value value, ArrayRef<int64_t> shape) -> Value {
    return vector::ShapeCastOp::create(
        rewriter, op.getLoc(),
        VectorType::get(shape, getElementTypeOrSelf(value)), value);
  };
  OperationState flat(op.getLoc(), op->getName());
  for (Value operand : op->getOperands())
    flat.addOperands(reshape(operand, type.getNumElements()));
  for (Type result : op->getResultTypes())
    flat.addTypes(
        VectorType::get(type.getNumElements(), getElementTypeOrSelf(result)));
  rewriter.replaceOp(
      op, llvm::map_to_vector(
              rewriter.create(flat)->getResults(),
              [&](Value result) { return reshape(result, type.getShape()); }));
  return success();
}

/// Drops the overflow flags, which upstream would wrongly keep when it merges
/// two truncations.
static LogicalResult dropPromises(arith::TruncIOp op,
                                  PatternRewriter &rewriter) {
  if (op.getOverflowFlags() == arith::IntegerOverflowFlags::none)
    return failure();
  rewriter.modifyOpInPlace(
      op, [&] { op.setOverflowFlags(arith::IntegerOverflowFlags::none); });
  return success();
}

/// Several folds assume that any constant is a number, and poison is not.
/// Replacing poison by any value is valid.
static LogicalResult replacePoison(ub::PoisonOp op, PatternRewriter &rewriter) {
  if (!op.getType().isIntOrIndexOrFloat() ||
      llvm::all_of(op->getUsers(), llvm::IsaPred<vector::TransferReadOp>))
    return failure();
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(
      op, rewriter.getZeroAttr(op.getType()));
  return success();
}

void baton::populateExpandArithmeticPatterns(RewritePatternSet &patterns) {
  populateExpandAffinePatterns(patterns);
  RewritePatternSet own(patterns.getContext());
  own.add(expandRounding).add(expandClamp).add(expandIndexCarry);
  own.add(expandClassTest<math::IsInfOp>)
      .add(expandClassTest<math::IsNormalOp>);
  own.add(flatten<math::AbsIOp>).add(flatten<math::CountLeadingZerosOp>);
  own.add(flatten<math::CountTrailingZerosOp>);
  own.add(flatten<arith::AddUIExtendedOp>);
  own.add(flatten<arith::MulSIExtendedOp>).add(flatten<arith::MulUIExtendedOp>);
  own.add(expandCeilDivision).add(dropPromises).add(replacePoison);
  for (std::unique_ptr<RewritePattern> &pattern : own.getNativePatterns()) {
    // An op on tensors is expanded once it is in the body of a generic.
    guardPattern(pattern, [](Operation *op) {
      return llvm::none_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
    });
    patterns.add(std::move(pattern));
  }
}
