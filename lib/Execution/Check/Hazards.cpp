// Makes the reference report the inputs for which the payload is undefined.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/Hazards.h"
#include "Check/Traits.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace baton;
using IntTest = arith::CmpIPredicate;
using FloatTest = arith::CmpFPredicate;

namespace {
/// Builds the checks for one op.
class Checker : ImplicitLocOpBuilder {
public:
  Checker(Operation *op, const Dependences &dependences,
          std::vector<Hazard> &hazards)
      : ImplicitLocOpBuilder(op->getLoc(), op), op(op),
        dependences(dependences), hazards(hazards) {
    // A mask's region holds one op.
    if (isa<vector::MaskOp>(op->getParentOp()))
      setInsertionPoint(op->getParentOp());
  }

  void check();

private:
  Value splat(Type type, TypedAttr value) {
    if (auto vector = dyn_cast<VectorType>(type))
      value = DenseElementsAttr::get(vector, Attribute(value));
    return arith::ConstantOp::create(*this, value);
  }
  Value integer(Type type, int64_t value) {
    return splat(type, getIntegerAttr(getElementTypeOrSelf(type), value));
  }
  Value index(OpFoldResult value) {
    return getValueOrCreateConstantIndexOp(*this, getLoc(), value);
  }
  Value real(Type type, double value);
  Value test(IntTest kind, Value a, Value b) {
    return arith::CmpIOp::create(*this, kind, a, b);
  }
  Value test(FloatTest kind, Value a, Value b) {
    return arith::CmpFOp::create(*this, kind, a, b);
  }
  Value either(Value a, Value b) {
    return a && b ? arith::OrIOp::create(*this, a, b) : a ? a : b;
  }
  Value getExtent(Value shaped, int64_t dim) {
    return linalg::createOrFoldDimOp(*this, getLoc(), shaped, dim);
  }

  size_t addHazard(const Twine &effect, bool isFatal, ValueRange causes);
  void reportIf(Value condition, size_t hazard, Value limit = {});
  void stopIf(Value condition, const Twine &effect, ValueRange causes,
              Value limit = {});
  void poisonIf(Value condition, const Twine &effect, ValueRange causes,
                int64_t limit = 0);

  void checkSpan(Value start, Value length, Value extent);
  void checkElement(Value shaped, ValueRange indices);
  void checkSlice(OffsetSizeAndStrideOpInterface slice, Value whole,
                  Value part = {});
  void checkTransfer(VectorTransferOpInterface transfer);
  void checkStructured(linalg::LinalgOp structured);
  void checkAssertion(cf::AssertOp assertion);
  void checkDivision(bool isSigned);
  void checkShift();
  void checkToInteger(bool isSigned);
  void checkOverflow(bool isSigned);
  void checkFloatFlags(arith::FastMathFlags flags);
  void checkProduct();

  Operation *op;
  const Dependences &dependences;
  std::vector<Hazard> &hazards;
};
} // namespace

Value Checker::real(Type type, double value) {
  APFloat number(value);
  bool inexact = false;
  number.convert(
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics(),
      value > 0 ? APFloat::rmTowardPositive : APFloat::rmTowardZero, &inexact);
  return splat(type, getFloatAttr(getElementTypeOrSelf(type), number));
}

size_t Checker::addHazard(const Twine &effect, bool isFatal,
                          ValueRange causes) {
  hazards.emplace_back(op->getLoc(), effect.str(), isFatal,
                       dependences.get(causes));
  return hazards.size() - 1;
}

void Checker::reportIf(Value condition, size_t hazard, Value limit) {
  if (auto vector = dyn_cast<VectorType>(condition.getType())) {
    auto flat = VectorType::get(vector.getNumElements(), getI1Type());
    condition = vector::ReductionOp::create(
        *this, vector::CombiningKind::OR,
        vector::ShapeCastOp::create(*this, flat, condition));
  }
  InsertionGuard guard(*this);
  setInsertionPointToStart(scf::IfOp::create(*this, condition).thenBlock());
  func::CallOp::create(*this, hazardSymbol, TypeRange(),
                       ValueRange{integer(getIndexType(), hazard),
                                  limit ? limit : integer(getIndexType(), 0)});
}

void Checker::stopIf(Value condition, const Twine &effect, ValueRange causes,
                     Value limit) {
  reportIf(condition, addHazard(effect, /*isFatal=*/true, causes), limit);
}

/// The op's result is poison under `condition`. That is harmless if a select
/// then discards it, so it is reported only where it leaves elementwise ops.
void Checker::poisonIf(Value condition, const Twine &effect, ValueRange causes,
                       int64_t limit) {
  size_t hazard = addHazard(effect, /*isFatal=*/false, causes);
  DenseMap<Value, Value> poisoned = {{op->getResult(0), condition}};
  SetVector<Operation *> pending(op->user_begin(), op->user_end());
  Block *block = op->getBlock();
  auto getPlace = [&](Operation *user) {
    Operation *ancestor = block->findAncestorOpInBlock(*user);
    return ancestor ? ancestor : block->getTerminator();
  };
  while (!pending.empty()) {
    auto first = llvm::min_element(pending, [&](Operation *a, Operation *b) {
      return getPlace(a)->isBeforeInBlock(getPlace(b));
    });
    Operation *user = *first;
    pending.erase(first);
    setInsertionPoint(getPlace(user));
    Value any;
    if (isa<arith::SelectOp>(user) && user->getBlock() == block) {
      auto arm = [&](unsigned number) {
        Value known = poisoned.lookup(user->getOperand(number));
        return known ? known : integer(condition.getType(), 0);
      };
      any = poisoned.lookup(user->getOperand(0));
      if (!any || isa<VectorType>(any.getType()) ==
                      isa<VectorType>(user->getResult(0).getType()))
        any = either(any, arith::SelectOp::create(*this, user->getOperand(0),
                                                  arm(1), arm(2)));
    } else {
      for (Value operand : user->getOperands())
        any = either(any, poisoned.lookup(operand));
    }
    if (user->getBlock() != block || user->getNumResults() != 1 ||
        !user->hasTrait<OpTrait::Elementwise>() ||
        isa<ShapedType>(user->getResult(0).getType()) !=
            isa<ShapedType>(any.getType())) {
      reportIf(any, hazard, integer(getIndexType(), limit));
      continue;
    }
    poisoned[user->getResult(0)] = any;
    pending.insert_range(user->getUsers());
  }
  setInsertionPoint(op);
}

void Checker::checkSpan(Value start, Value length, Value extent) {
  Value last = arith::SubIOp::create(*this, extent, length);
  Value zero = integer(getIndexType(), 0);
  stopIf(
      either(test(IntTest::slt, start, zero), test(IntTest::sgt, start, last)),
      "is out of bounds", start,
      arith::AddIOp::create(*this, last, integer(getIndexType(), 1)));
}

void Checker::checkElement(Value shaped, ValueRange indices) {
  for (auto [dim, position] : llvm::enumerate(indices))
    checkSpan(position, integer(getIndexType(), 1), getExtent(shaped, dim));
}

/// `part` is the tensor that is inserted, if any.
void Checker::checkSlice(OffsetSizeAndStrideOpInterface slice, Value whole,
                         Value part) {
  auto type = cast<ShapedType>(whole.getType());
  if (type.hasStaticShape() && slice.getOffsets().empty() &&
      slice.getSizes().empty() && slice.getStrides().empty())
    return;
  Value zero = integer(getIndexType(), 0), one = integer(getIndexType(), 1);
  for (auto [dim, offset, size, stride] :
       llvm::enumerate(slice.getMixedOffsets(), slice.getMixedSizes(),
                       slice.getMixedStrides())) {
    Value extent = getExtent(whole, dim), count = index(size);
    Value reach = arith::MulIOp::create(
        *this, arith::SubIOp::create(*this, count, one), index(stride));
    Value last = arith::AddIOp::create(*this, index(offset), reach);
    Value strays = either(test(IntTest::uge, index(offset), extent),
                          test(IntTest::uge, last, extent));
    strays = arith::SelectOp::create(*this, test(IntTest::sgt, count, zero),
                                     strays, test(IntTest::slt, count, zero));
    Value room = arith::SubIOp::create(*this, extent, reach);
    stopIf(strays, "is out of bounds", {index(offset), count, index(stride)},
           arith::MaxSIOp::create(*this, room, one));
    if (isa<Value>(stride) && !isa<tensor::ExtractSliceOp>(op))
      stopIf(arith::AndIOp::create(*this, test(IntTest::eq, reach, zero),
                                   test(IntTest::sgt, count, one)),
             "overlaps itself, as it has a stride of 0", index(stride));
  }
  if (!part)
    return;
  ValueRange sizes = slice.getSizes();
  auto partType = cast<ShapedType>(part.getType());
  for (int64_t dim = 0; dim < partType.getRank(); ++dim)
    if (partType.isDynamicDim(dim))
      stopIf(test(IntTest::ne, getExtent(part, dim),
                  sizes[partType.getDynamicDimIndex(dim)]),
             "has sizes that differ from its source's", sizes);
}

void Checker::checkTransfer(VectorTransferOpInterface transfer) {
  if (transfer.getMask() || isa<vector::MaskOp>(op->getParentOp()))
    return;
  SmallVector<int64_t> lengths(transfer.getIndices().size(), 1);
  for (auto [dim, position] :
       llvm::enumerate(transfer.getPermutationMap().getResults()))
    if (auto source = dyn_cast<AffineDimExpr>(position))
      lengths[source.getPosition()] =
          transfer.isDimInBounds(dim) ? transfer.getVectorType().getDimSize(dim)
                                      : 0;
  // A dimension that is not in bounds may even start past the end.
  for (auto [dim, start, length] :
       llvm::enumerate(transfer.getIndices(), lengths))
    if (length > 0)
      checkSpan(start, integer(getIndexType(), length),
                getExtent(transfer.getBase(), dim));
}

/// Extents that come from data are not known before the call.
void Checker::checkStructured(linalg::LinalgOp structured) {
  if (!structured.hasDynamicShape())
    return;
  SmallVector<Value> extents, lasts;
  for (OpFoldResult extent :
       structured.createFlatListOfOperandDims(*this, getLoc()))
    extents.push_back(index(extent));
  AffineMap indices = structured.getLoopsToShapesMap();
  Value one = integer(getIndexType(), 1), runs = integer(getI1Type(), 1);
  for (AffineExpr source : structured.getShapesToLoopsMap().getResults()) {
    Value range = extents[cast<AffineDimExpr>(source).getPosition()];
    lasts.push_back(arith::SubIOp::create(*this, range, one));
    runs = arith::AndIOp::create(*this, runs, test(IntTest::sge, range, one));
  }
  Value misfits = integer(getI1Type(), 0);
  for (auto [position, extent] : llvm::zip(indices.getResults(), extents)) {
    Value last = affine::expandAffineExpr(*this, getLoc(), position, lasts, {});
    if (isa<AffineDimExpr>(position))
      misfits = either(misfits, test(IntTest::ne, extent,
                                     arith::AddIOp::create(*this, last, one)));
    else if (last)
      misfits = either(
          misfits,
          arith::AndIOp::create(*this, runs, test(IntTest::uge, last, extent)));
  }
  stopIf(misfits, "has operands whose shapes do not fit", {});
}

void Checker::checkAssertion(cf::AssertOp assertion) {
  Value holds = assertion.getArg(), limit;
  if (auto below = holds.getDefiningOp<arith::CmpIOp>();
      below &&
      llvm::is_contained({IntTest::slt, IntTest::ult}, below.getPredicate()))
    limit = getValueOrCreateCastToIndexLike(*this, getLoc(), getIndexType(),
                                            below.getRhs());
  stopIf(test(IntTest::eq, holds, integer(getI1Type(), 0)),
         "fails: " + assertion.getMsg(), holds, limit);
  assertion.erase();
}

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
  Value wrapped = create(getLoc(), op->getName().getIdentifier(),
                         op->getOperands(), op->getResultTypes())
                      ->getResult(0);
  auto operands = llvm::map_to_vector(op->getOperands(), widen);
  Value exact =
      isa<arith::TruncIOp>(op)
          ? operands[0]
          : create(getLoc(), op->getName().getIdentifier(), operands, wide)
                ->getResult(0);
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
  Type type = product.getType();
  double range = APFloat::semanticsMaxExponent(
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics());
  setInsertionPointAfter(op);
  auto isBetween = [&](Value value, double low, double high) -> Value {
    Value size = math::AbsFOp::create(*this, value);
    return arith::AndIOp::create(*this,
                                 test(FloatTest::OGT, size, real(type, low)),
                                 test(FloatTest::OLT, size, real(type, high)));
  };
  auto isFar = [&](Value value, double exponent) {
    return either(isBetween(value, 0, std::exp2(-exponent)),
                  isBetween(value, std::exp2(exponent), INFINITY));
  };
  Value isUnsafe = isFar(product, range / 2);
  Value isNumber = isBetween(product, 0, INFINITY);
  for (Value factor : op->getOperands())
    if (factor.getType() == type && !isAccumulator(factor, op))
      isUnsafe = either(
          isUnsafe,
          arith::SelectOp::create(
              *this, isNumber, integer(isNumber.getType(), 0),
              isFar(factor,
                    range / (countTermsAround(op).value_or(manyFactors) + 1))));
  reportIf(isUnsafe, addHazard("makes a product that could overflow or vanish",
                               /*isFatal=*/false, op->getOperands()));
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
      .Case([&](tensor::ExtractOp o) {
        checkElement(o.getTensor(), o.getIndices());
      })
      .Case([&](tensor::InsertOp o) {
        checkElement(o.getDest(), o.getIndices());
      })
      .Case<memref::LoadOp, memref::StoreOp>(
          [&](auto o) { checkElement(o.getMemRef(), o.getIndices()); })
      .Case<tensor::ExtractSliceOp, memref::SubViewOp>(
          [&](auto o) { checkSlice(o, o.getSource()); })
      .Case([&](tensor::InsertSliceOp o) {
        checkSlice(o, o.getDest(), o.getSource());
      })
      .Case([&](tensor::ParallelInsertSliceOp o) {
        setInsertionPoint(op->getParentOp());
        checkSlice(o, o.getDest(), o.getSource());
      })
      .Case([&](VectorTransferOpInterface o) { checkTransfer(o); })
      .Case([&](linalg::LinalgOp o) { checkStructured(o); })
      .Case([&](scf::ForOp o) {
        if (Value step = o.getStep(); !getConstantIntValue(step))
          stopIf(test(IntTest::sle, step, integer(step.getType(), 0)),
                 "has a step that is not positive", step);
      })
      .Case([&](cf::AssertOp o) { checkAssertion(o); })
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
}

std::vector<Hazard> baton::checkHazards(ModuleOp module,
                                        const Dependences &dependences) {
  module.getContext()->loadDialect<math::MathDialect, scf::SCFDialect>();
  SmallVector<Operation *> ops;
  module.getBody()->walk([&](Operation *op) { ops.push_back(op); });
  std::vector<Hazard> hazards;
  for (Operation *op : ops)
    Checker(op, dependences, hazards).check();
  // The flags have been dealt with, and must not loosen the reference.
  module.walk([](arith::ArithFastMathInterface op) {
    if (op.getFastMathFlagsAttr())
      op->setAttr(op.getFastMathAttrName(),
                  arith::FastMathFlagsAttr::get(op->getContext(),
                                                arith::FastMathFlags::none));
  });
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  Type index = builder.getIndexType();
  func::FuncOp::create(builder, module.getLoc(), hazardSymbol,
                       builder.getFunctionType({index, index}, {}))
      .setPrivate();
  return hazards;
}
