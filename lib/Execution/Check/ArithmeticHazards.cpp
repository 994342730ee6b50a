// Checks for the values that leave the reference's arithmetic undefined.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/HazardBuilder.h"
#include "Check/Traits.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace baton;

namespace {
class Checker : HazardBuilder {
public:
  explicit Checker(const HazardBuilder &builder) : HazardBuilder(builder) {}
  void check();

private:
  /// The op again, without its flags.
  Value recompute(ValueRange operands, TypeRange type) {
    return create(getLoc(), op->getName().getIdentifier(), operands, type)
        ->getResult(0);
  }

  void checkDivision(bool isSigned);
  void checkShift();
  void checkExact();
  void checkToInteger(bool isSigned);
  void checkOverflow(bool isSigned);
  void checkFloatFlags(arith::FastMathFlags flags);
  void checkProduct();
};
} // namespace

static unsigned getWidth(Value value) {
  Type type = getElementTypeOrSelf(value);
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

void Checker::checkDivision(bool isSigned) {
  Value dividend = op->getOperand(0), divisor = op->getOperand(1);
  Type type = divisor.getType();
  if (APInt known; matchPattern(divisor, m_ConstantInt(&known)) &&
                   !known.isZero() && !known.isAllOnes())
    return;
  stopIf(test(IntTest::eq, divisor, integer(type, 0)), "divides by zero",
         divisor);
  if (!isSigned)
    return;
  Value least =
      splat(type, getIntegerAttr(getElementTypeOrSelf(type),
                                 APInt::getSignedMinValue(getWidth(dividend))));
  stopIf(arith::AndIOp::create(*this, test(IntTest::eq, dividend, least),
                               test(IntTest::eq, divisor, integer(type, -1))),
         "overflows", dividend);
}

void Checker::checkShift() {
  Value amount = op->getOperand(1);
  unsigned width = getWidth(amount);
  if (APInt known;
      matchPattern(amount, m_ConstantInt(&known)) && known.ult(width))
    return;
  poisonIf(test(IntTest::ugt, amount, integer(amount.getType(), width - 1)),
           "shifts by its whole width or more", amount, width);
}

/// Undoing an exact division or shift gives its first operand back.
void Checker::checkExact() {
  Value result = recompute(op->getOperands(), op->getResultTypes());
  Value undone =
      isa<arith::ShRSIOp, arith::ShRUIOp>(op)
          ? Value(arith::ShLIOp::create(*this, result, op->getOperand(1)))
          : arith::MulIOp::create(*this, result, op->getOperand(1));
  poisonIf(test(IntTest::ne, undone, op->getOperand(0)),
           "leaves a remainder, which its flag rules out", op->getOperands());
}

void Checker::checkToInteger(bool isSigned) {
  Value source = op->getOperand(0);
  Type type = source.getType();
  double end = std::ldexp(1, getWidth(op->getResult(0)) - isSigned);
  Value isLow = isSigned ? test(FloatTest::ULT, source, real(type, -end))
                         : test(FloatTest::ULE, source, real(type, -1));
  poisonIf(either(isLow, test(FloatTest::UGE, source, real(type, end))),
           "converts a float that its integer type cannot hold", source);
}

/// Computes the result again, in a type that is too wide to overflow.
void Checker::checkOverflow(bool isSigned) {
  Type wide = getIntegerType(2 * getWidth(op->getOperand(0)));
  if (auto vector = dyn_cast<VectorType>(op->getResult(0).getType()))
    wide = vector.clone(wide);
  auto widen = [&](Value value) -> Value {
    if (getElementTypeOrSelf(value).isIndex())
      return isSigned ? Value(arith::IndexCastOp::create(*this, wide, value))
                      : arith::IndexCastUIOp::create(*this, wide, value);
    return isSigned ? Value(arith::ExtSIOp::create(*this, wide, value))
                    : arith::ExtUIOp::create(*this, wide, value);
  };
  Value wrapped = recompute(op->getOperands(), op->getResultTypes());
  auto operands = llvm::map_to_vector(op->getOperands(), widen);
  Value exact =
      isa<arith::TruncIOp>(op) ? operands[0] : recompute(operands, wide);
  poisonIf(test(IntTest::ne, exact, widen(wrapped)),
           "overflows, which its flags rule out", op->getOperands());
}

void Checker::checkFloatFlags(arith::FastMathFlags flags) {
  bool bansNaN = bitEnumContainsAll(flags, arith::FastMathFlags::nnan),
       bansInfinity = bitEnumContainsAll(flags, arith::FastMathFlags::ninf);
  if (!bansNaN && !bansInfinity)
    return;
  SmallVector<Value> values(op->getOperands());
  values.push_back(clone(*op)->getResult(0));
  Value banned;
  for (Value value : values) {
    if (!isa<FloatType>(getElementTypeOrSelf(value)) ||
        isa<VectorType>(value.getType()) !=
            isa<VectorType>(values.back().getType()))
      continue;
    if (bansNaN)
      banned = either(banned, test(FloatTest::UNO, value, value));
    if (bansInfinity)
      banned = either(banned,
                      test(FloatTest::OEQ, math::AbsFOp::create(*this, value),
                           real(value.getType(), INFINITY)));
  }
  if (banned)
    poisonIf(banned, "meets a value that its fastmath flags rule out",
             op->getOperands());
}

/// In another order, a partial product could overflow or vanish. That is so if
/// this one gets far from 1, or if a zero or an infinity hides factors that
/// are.
void Checker::checkProduct() {
  constexpr double manyFactors = 1024;
  Value product = op->getResult(0);
  double range = APFloat::semanticsMaxExponent(
      cast<FloatType>(getElementTypeOrSelf(product)).getFloatSemantics());
  setInsertionPointAfter(op);
  auto isBetween = [&](Value value, double low, double high) -> Value {
    Value size = math::AbsFOp::create(*this, value);
    return arith::AndIOp::create(
        *this, test(FloatTest::OGT, size, real(value.getType(), low)),
        test(FloatTest::OLT, size, real(value.getType(), high)));
  };
  auto isFar = [&](Value value, double exponent) {
    return either(isBetween(value, 0, std::exp2(-exponent)),
                  isBetween(value, std::exp2(exponent), INFINITY));
  };
  size_t hazard = addHazard("makes a product that could overflow or vanish",
                            /*isFatal=*/false, op->getOperands());
  reportIf(isFar(product, range / 2), hazard);
  Value isNumber = isBetween(product, 0, INFINITY);
  for (Value factor : op->getOperands()) {
    // A vector's partial products cannot be seen.
    if (factor.getType() != product.getType())
      reportIf(
          isFar(factor,
                range /
                    (cast<VectorType>(factor.getType()).getNumElements() + 1)),
          hazard);
    else if (!isAccumulator(factor, op))
      reportIf(
          arith::SelectOp::create(
              *this, isNumber, integer(isNumber.getType(), 0),
              isFar(factor,
                    range / (countTermsAround(op).value_or(manyFactors) + 1))),
          hazard);
  }
}

void Checker::check() {
  if (op->getNumResults() == 1 && !isa<vector::MaskOp>(op->getParentOp()) &&
      !isa<TensorType>(op->getResult(0).getType())) {
    if (auto flagged =
            dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op)) {
      if (flagged.hasNoSignedWrap())
        checkOverflow(/*isSigned=*/true);
      if (flagged.hasNoUnsignedWrap())
        checkOverflow(/*isSigned=*/false);
    }
    if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op);
        flagged && flagged.getFastMathFlagsAttr())
      checkFloatFlags(flagged.getFastMathFlagsAttr().getValue());
    if (accumulatesProduct(op))
      return checkProduct();
  }
  // The sign and the other bits of a NaN are not specified.
  auto checkBits = [&](Value value) {
    if (isa<FloatType>(getElementTypeOrSelf(value)))
      poisonIf(test(FloatTest::UNO, value, value), "reads the bits of a NaN",
               value);
  };
  TypeSwitch<Operation *>(op)
      .Case<arith::DivSIOp, arith::RemSIOp, arith::CeilDivSIOp,
            arith::FloorDivSIOp>([&](auto) { checkDivision(true); })
      .Case<arith::DivUIOp, arith::RemUIOp, arith::CeilDivUIOp>(
          [&](auto) { checkDivision(false); })
      .Case<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(
          [&](auto) { checkShift(); })
      .Case([&](arith::FPToSIOp) { checkToInteger(true); })
      .Case([&](arith::FPToUIOp) { checkToInteger(false); })
      .Case([&](arith::BitcastOp o) { checkBits(o.getIn()); })
      .Case([&](math::CopySignOp o) { checkBits(o.getRhs()); });
  if (op->hasAttr("isExact"))
    checkExact();
}

void baton::checkArithmetic(const HazardBuilder &builder) {
  Checker(builder).check();
}
