// Makes the reference report the inputs for which the payload is undefined.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/HazardBuilder.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace baton;

Value HazardBuilder::real(Type type, double value) {
  APFloat number(value);
  bool inexact = false;
  number.convert(
      cast<FloatType>(getElementTypeOrSelf(type)).getFloatSemantics(),
      value > 0 ? APFloat::rmTowardPositive : APFloat::rmTowardZero, &inexact);
  return splat(type, getFloatAttr(getElementTypeOrSelf(type), number));
}

size_t HazardBuilder::addHazard(const Twine &effect, bool isFatal,
                                ValueRange causes) {
  hazards.emplace_back(op->getLoc(), effect.str(), isFatal,
                       dependences.get(causes));
  return hazards.size() - 1;
}

void HazardBuilder::reportIf(Value condition, size_t hazard, Value limit) {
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

void HazardBuilder::stopIf(Value condition, const Twine &effect,
                           ValueRange causes, Value limit) {
  reportIf(condition, addHazard(effect, /*isFatal=*/true, causes), limit);
}

void HazardBuilder::poisonIf(Value condition, const Twine &effect,
                             ValueRange causes, int64_t limit) {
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

std::vector<Hazard> baton::checkHazards(ModuleOp module,
                                        const Dependences &dependences) {
  module.getContext()->loadDialect<math::MathDialect, scf::SCFDialect>();
  SmallVector<Operation *> ops;
  module.getBody()->walk([&](Operation *op) { ops.push_back(op); });
  std::vector<Hazard> hazards;
  for (Operation *op : ops) {
    HazardBuilder builder(op, dependences, hazards);
    checkArithmetic(builder);
    checkAccesses(builder);
  }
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
