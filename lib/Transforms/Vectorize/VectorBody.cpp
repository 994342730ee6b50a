// Evaluates a structured op's scalar body on vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "VectorBody.h"
#include "baton/Analysis/Structured.h"
#include "baton/Transforms/Vectorize/PolynomialMath.h"
#include "baton/Transforms/Vectorize/RoundedProducts.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

static bool isScalar(Type type) { return type.isIntOrIndexOrFloat(); }
static bool isVector(Value value) { return isa<VectorType>(value.getType()); }

llvm::Error baton::checkBody(LinalgOp op) {
  if (!llvm::all_of(op.getBlock()->getArgumentTypes(), isScalar))
    return llvm::createStringError(
        "its elements are neither integers nor floats");
  for (Operation &inner : op.getBlock()->without_terminator()) {
    bool supported = isa<linalg::IndexOp, tensor::ExtractOp, arith::ConstantOp,
                         affine::AffineApplyOp>(inner) ||
                     (OpTrait::hasElementwiseMappableTraits(&inner) &&
                      isMemoryEffectFree(&inner) &&
                      llvm::all_of(inner.getOperandTypes(), isScalar));
    if (!supported || !llvm::all_of(inner.getResultTypes(), isScalar))
      return llvm::createStringError("'" + inner.getName().getStringRef() +
                                     "' in its body has no vector form");
  }
  return llvm::Error::success();
}

void baton::expandIndexMaps(RewriterBase &rewriter, LinalgOp op) {
  op->walk([&](affine::AffineApplyOp apply) {
    rewriter.setInsertionPoint(apply);
    if (auto value = affine::expandAffineMap(
            rewriter, apply.getLoc(), apply.getMap(), apply.getOperands()))
      rewriter.replaceOp(apply, *value);
  });
}

/// `op` on other operands, which are all scalars or all vectors.
static Operation *rebuild(ImplicitLocOpBuilder &builder, Operation *op,
                          ValueRange operands) {
  SmallVector<Type> types(op->getResultTypes());
  if (!operands.empty() && isVector(operands.front()))
    for (Type &type : types)
      type = cast<VectorType>(operands.front().getType()).clone(type);
  OperationState state(op->getLoc(), op->getName(), operands, types,
                       op->getAttrs());
  return builder.create(state);
}

std::optional<Combiner> Combiner::match(LinalgOp op, unsigned result) {
  OpOperand *init = op.getDpsInitOperand(result);
  Value total = op.getMatchingBlockArgument(init);
  Combiner combiner;
  combiner.op = op.getMatchingYieldValue(init)->get().getDefiningOp();
  if (!total.hasOneUse() || *total.user_begin() != combiner.op ||
      !combiner.op->hasOneUse() ||
      !(isa<arith::AddFOp, arith::AddIOp, arith::MulFOp, arith::MulIOp,
            arith::XOrIOp>(combiner.op) ||
        combiner.isIdempotent()))
    return std::nullopt;

  if (LinalgOp fill = getDefiningFill(init->get())) {
    Value start = fill.getBlock()->getTerminator()->getOperand(0);
    if (auto argument = dyn_cast<BlockArgument>(start);
        argument && argument.getOwner() == fill.getBlock())
      start = fill.getMatchingOpOperand(argument)->get();
    FloatAttr constant;
    combiner.startsAtNumber = matchPattern(start, m_Constant(&constant)) &&
                              !constant.getValue().isNaN();
  }
  return combiner;
}

bool baton::dependsOnOrder(LinalgOp op) {
  return !llvm::all_of(llvm::seq(op.getNumDpsInits()), [&](unsigned result) {
    return Combiner::match(op, result).has_value();
  });
}

bool Combiner::isIdempotent() const {
  return isa<arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
             arith::MinNumFOp, arith::MaxSIOp, arith::MinSIOp, arith::MaxUIOp,
             arith::MinUIOp, arith::AndIOp, arith::OrIOp>(op);
}

TypedAttr Combiner::getNeutral() const {
  Type type = op->getResult(0).getType();
  if (isa<FloatType>(type))
    return FloatAttr::get(type, isa<arith::MulFOp>(op) ? 1.0 : -0.0);
  return IntegerAttr::get(type, isa<arith::MulIOp>(op) ? 1 : 0);
}

Value Combiner::combine(ImplicitLocOpBuilder &builder, Value total,
                        Value term) const {
  // An accumulator that does not start as NaN never becomes NaN, so one
  // comparison is enough.
  if (startsAtNumber && isa<arith::MaxNumFOp, arith::MinNumFOp>(op)) {
    Value better = arith::CmpFOp::create(builder,
                                         isa<arith::MaxNumFOp>(op)
                                             ? arith::CmpFPredicate::OGT
                                             : arith::CmpFPredicate::OLT,
                                         term, total);
    return arith::SelectOp::create(builder, better, term, total);
  }
  return rebuild(builder, op, {total, term})->getResult(0);
}

namespace {

class Evaluator {
public:
  Evaluator(ImplicitLocOpBuilder &builder, VectorBlock &block, Neighbour member,
            const Point &point, function_ref<Value(OpOperand &)> getArgument)
      : builder(builder), block(block), op(member.op), loops(member.loops),
        point(point), getArgument(getArgument) {}

  SmallVector<Value> run();

private:
  Value get(Value scalar);
  SmallVector<Value> getAlike(ValueRange scalars);
  Value onMissingLanes(Value vector, int64_t constant);
  Value gather(tensor::ExtractOp extract);
  void evaluate(Operation *inner);

  ImplicitLocOpBuilder &builder;
  VectorBlock &block;
  LinalgOp op;
  AffineMap loops;
  const Point &point;
  function_ref<Value(OpOperand &)> getArgument;
  IRMapping values;
};

} // namespace

Value Evaluator::get(Value scalar) {
  auto argument = dyn_cast<BlockArgument>(scalar);
  if (argument && argument.getOwner() == op.getBlock() &&
      !values.contains(scalar))
    values.map(scalar, getArgument(*op.getMatchingOpOperand(argument)));
  return values.lookupOrDefault(scalar);
}

/// The values of `scalars`. If any is a vector, the others are broadcast to
/// match.
SmallVector<Value> Evaluator::getAlike(ValueRange scalars) {
  SmallVector<Value> alike =
      llvm::map_to_vector(scalars, [&](Value value) { return get(value); });
  if (llvm::any_of(alike, isVector))
    for (Value &value : alike)
      value = block.widen(value, point.width);
  return alike;
}

/// Sets the masked-off lanes to `constant`, since their garbage must not trap.
Value Evaluator::onMissingLanes(Value vector, int64_t constant) {
  Value mask = isVector(vector) ? block.getMask(point) : nullptr;
  if (!mask)
    return vector;
  Value safe = arith::ConstantOp::create(
      builder, builder.getIntegerAttr(getElementTypeOrSelf(vector), constant));
  return arith::SelectOp::create(builder, mask, vector,
                                 block.widen(safe, point.width));
}

Value Evaluator::gather(tensor::ExtractOp extract) {
  Value source = extract.getTensor();
  SmallVector<Value> indices = llvm::map_to_vector(
      extract.getIndices(), [&](Value index) { return get(index); });
  if (llvm::none_of(indices, isVector))
    return tensor::ExtractOp::create(builder, source, indices);

  // The access is contiguous if the last index is the lane loop's plus an
  // offset.
  Value last = extract.getIndices().back();
  while (auto sum = last.getDefiningOp<arith::AddIOp>()) {
    if (isVector(get(sum.getLhs())) == isVector(get(sum.getRhs())))
      break;
    last = isVector(get(sum.getLhs())) ? sum.getLhs() : sum.getRhs();
  }
  if (last.getDefiningOp<linalg::IndexOp>() &&
      llvm::none_of(ArrayRef(indices).drop_back(), isVector) &&
      VectorBlock::isAddressable(extract.getType())) {
    indices.back() = vector::ExtractOp::create(builder, indices.back(), 0);
    return block.readRow(source, indices, point);
  }

  for (Value &index : indices)
    index = onMissingLanes(index, 0);
  SmallVector<Value> scalars;
  for (int64_t lane : llvm::seq(point.width))
    scalars.push_back(tensor::ExtractOp::create(
        builder, source,
        llvm::map_to_vector(indices, [&](Value index) -> Value {
          if (!isVector(index))
            return index;
          return vector::ExtractOp::create(builder, index, lane);
        })));
  return vector::FromElementsOp::create(
      builder, VectorType::get(point.width, extract.getType()), scalars);
}

/// The product that can be fused with `add` into an FMA, if any.
static arith::MulFOp getFusedProduct(Operation *add) {
  if (!isa<arith::AddFOp>(add) ||
      !isa<Float32Type, Float64Type>(add->getResult(0).getType()))
    return nullptr;
  for (Value operand : add->getOperands())
    if (auto product = operand.getDefiningOp<arith::MulFOp>();
        product && product->hasOneUse() && !isSharedProduct(product) &&
        product->getBlock() == add->getBlock())
      return product;
  return nullptr;
}

void Evaluator::evaluate(Operation *inner) {
  if (inner->hasOneUse() && getFusedProduct(*inner->user_begin()) == inner)
    return;
  Value result = inner->getResult(0);
  if (auto index = dyn_cast<linalg::IndexOp>(inner))
    return values.map(
        result, block.getIndex(loops.getDimPosition(index.getDim()), point));
  if (auto extract = dyn_cast<tensor::ExtractOp>(inner))
    return values.map(result, gather(extract));
  if (arith::MulFOp product = getFusedProduct(inner)) {
    Value addend = inner->getOperand(inner->getOperand(0) == product ? 1 : 0);
    SmallVector<Value> terms =
        getAlike({product.getLhs(), product.getRhs(), addend});
    return values.map(result,
                      buildMultiplyAdd(builder, terms[0], terms[1], terms[2]));
  }

  SmallVector<Value> operands = getAlike(inner->getOperands());
  if (isa<arith::MaxNumFOp, arith::MinNumFOp>(inner)) {
    for (auto [index, total] : llvm::enumerate(op.getRegionOutputArgs())) {
      std::optional<Combiner> combiner = Combiner::match(op, index);
      if (!combiner || combiner->getOp() != inner)
        continue;
      unsigned side = total.use_begin()->getOperandNumber();
      return values.map(result, combiner->combine(builder, operands[side],
                                                  operands[1 - side]));
    }
  }
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
          arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp,
          math::IPowIOp>(inner))
    operands[1] = onMissingLanes(operands[1], 1);
  values.map(inner->getResults(),
             rebuild(builder, inner, operands)->getResults());
}

SmallVector<Value> Evaluator::run() {
  for (Operation &inner : op.getBlock()->without_terminator())
    evaluate(&inner);
  return llvm::map_to_vector(op.getBlock()->getTerminator()->getOperands(),
                             [&](Value value) { return get(value); });
}

SmallVector<Value>
baton::evaluateBody(ImplicitLocOpBuilder &builder, VectorBlock &block,
                    Neighbour op, const Point &point,
                    function_ref<Value(OpOperand &)> getArgument) {
  return Evaluator(builder, block, op, point, getArgument).run();
}
