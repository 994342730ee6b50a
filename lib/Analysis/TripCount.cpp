// Proves that a loop runs never, once, or at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/TripCount.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using baton::Trips;

namespace {

struct Constraints : ValueBoundsConstraintSet {
  Constraints(MLIRContext *context, const StopConditionFn &stop)
      : ValueBoundsConstraintSet(context, stop) {}
};

/// Proves inequalities between index values, which it names by affine symbols.
/// It adds two things to MLIR's value bounds: case splits over `min` and `max`,
/// and distrust of arithmetic that may wrap.
class Prover {
public:
  /// The proofs are valid at `site`.
  explicit Prover(Operation *site) : site(site), context(site->getContext()) {}

  AffineExpr express(OpFoldResult value);
  SmallVector<AffineExpr> express(AffineMap map, ValueRange operands);

  /// Classifies a loop that runs from the largest of `lowers` to the smallest
  /// of `uppers`.
  Trips getTrips(ArrayRef<AffineExpr> lowers, ArrayRef<AffineExpr> uppers,
                 AffineExpr step);

private:
  bool prove(AffineExpr nonNegative) {
    effortLeft = effortPerProof;
    return isNonNegative(nonNegative);
  }
  bool isNonNegative(AffineExpr expr);
  bool followsFromBounds(AffineExpr nonNegative);
  bool isOpaque(Value value);
  SmallVector<AffineExpr> getCases(Value value);

  /// Limits on the number of values visited. The cost of solving a constraint
  /// system grows steeply with its size.
  static constexpr int effortPerProof = 64;
  static constexpr int effortPerSystem = 12;

  Operation *site;
  MLIRContext *context;
  SetVector<Value> symbols;
  int effortLeft = 0;
};

} // namespace

/// Affine expressions add their constants in 64 bits, unchecked.
static bool hasHugeConstant(AffineExpr expr) {
  constexpr int64_t limit = int64_t{1} << 56;
  bool found = false;
  expr.walk([&](AffineExpr part) {
    if (auto constant = dyn_cast<AffineConstantExpr>(part))
      found |= constant.getValue() > limit || constant.getValue() < -limit;
  });
  return found;
}

AffineExpr Prover::express(OpFoldResult value) {
  if (std::optional<int64_t> constant = getConstantIntValue(value))
    return getAffineConstantExpr(*constant, context);
  symbols.insert(cast<Value>(value));
  return getAffineSymbolExpr(
      llvm::find(symbols, cast<Value>(value)) - symbols.begin(), context);
}

SmallVector<AffineExpr> Prover::express(AffineMap map, ValueRange operands) {
  SmallVector<AffineExpr> inputs;
  for (Value operand : operands)
    inputs.push_back(express(operand));
  ArrayRef<AffineExpr> all = inputs;
  SmallVector<AffineExpr> results;
  for (AffineExpr result : map.getResults())
    results.push_back(result.replaceDimsAndSymbols(
        all.take_front(map.getNumDims()), all.drop_front(map.getNumDims())));
  return results;
}

/// A case split for `value`: it equals one of these expressions. Empty if there
/// is no such split.
SmallVector<AffineExpr> Prover::getCases(Value value) {
  using Cases = SmallVector<AffineExpr>;
  if (!value.getDefiningOp())
    return {};
  return TypeSwitch<Operation *, Cases>(value.getDefiningOp())
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [&](auto op) { return express(op.getMap(), op->getOperands()); })
      .Case<arith::MinSIOp, arith::MaxSIOp>([&](auto op) {
        return Cases{express(op.getLhs()), express(op.getRhs())};
      })
      .Default([](Operation *) { return Cases(); });
}

/// Whether the value bounds of `value` must not be relied on: they treat
/// integers as unbounded and signed.
bool Prover::isOpaque(Value value) {
  if (auto argument = dyn_cast<BlockArgument>(value)) {
    // Using an induction variable's bounds assumes that its loop runs.
    Operation *owner = argument.getOwner()->getParentOp();
    if (!owner->isProperAncestor(site))
      return true;
    auto loop = dyn_cast<scf::ForOp>(owner);
    return loop && (loop.getUnsignedCmp() || value != loop.getInductionVar());
  }
  Operation *op = value.getDefiningOp();
  if (isa<scf::ForOp>(op))
    return true;
  auto flags = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  if (!flags || flags.hasNoSignedWrap())
    return false;
  // Neither the sum nor the product of 32-bit numbers wraps.
  constexpr int64_t limit = INT32_MAX;
  return !llvm::all_of(op->getOperands(), [&](Value operand) {
    AffineExpr expr = express(operand);
    return !hasHugeConstant(expr) && isNonNegative(limit - expr) &&
           isNonNegative(expr + limit);
  });
}

/// MLIR 22 has no value bounds for arith.minsi and arith.maxsi.
static void boundMinOrMax(Value value, ValueBoundsConstraintSet &set) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_nonnull<arith::MinSIOp, arith::MaxSIOp>(op))
    return;
  for (Value operand : op->getOperands()) {
    if (isa<arith::MinSIOp>(op))
      set.bound(value) <= operand;
    else
      set.bound(value) >= operand;
  }
}

bool Prover::followsFromBounds(AffineExpr nonNegative) {
  SmallVector<Value> operands;
  SmallVector<AffineExpr> renamed(symbols.size(), nonNegative);
  for (auto [position, value] : llvm::enumerate(symbols)) {
    if (!nonNegative.isFunctionOfSymbol(position))
      continue;
    renamed[position] = getAffineSymbolExpr(operands.size(), context);
    operands.push_back(value);
  }
  int room = effortPerSystem;
  Constraints constraints(context, [&](Value value, std::optional<int64_t> dim,
                                       ValueBoundsConstraintSet &set) {
    if (--room < 0 || --effortLeft < 0 || (!dim && isOpaque(value)))
      return true;
    if (!dim)
      boundMinOrMax(value, set);
    return false;
  });
  AffineMap map =
      AffineMap::get(0, operands.size(), nonNegative.replaceSymbols(renamed));
  return constraints.populateAndCompare(
      {map, ValueRange(operands)}, Constraints::GE,
      OpFoldResult(Builder(context).getIndexAttr(0)));
}

bool Prover::isNonNegative(AffineExpr expr) {
  if (hasHugeConstant(expr))
    return false;
  if (expr.isPureAffine())
    expr = simplifyAffineExpr(expr, 0, symbols.size());
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return constant.getValue() >= 0;
  if (--effortLeft < 0)
    return false;
  if (followsFromBounds(expr))
    return true;

  for (unsigned position = 0; position < symbols.size(); ++position) {
    if (!expr.isFunctionOfSymbol(position))
      continue;
    SmallVector<AffineExpr> cases = getCases(symbols[position]);
    if (cases.empty())
      continue;
    AffineExpr symbol = getAffineSymbolExpr(position, context);
    return llvm::all_of(cases, [&](AffineExpr value) {
      return !hasHugeConstant(value) &&
             isNonNegative(expr.replace(symbol, value));
    });
  }
  return false;
}

Trips Prover::getTrips(ArrayRef<AffineExpr> lowers, ArrayRef<AffineExpr> uppers,
                       AffineExpr step) {
  if (llvm::any_of(lowers, hasHugeConstant) ||
      llvm::any_of(uppers, hasHugeConstant) || hasHugeConstant(step))
    return Trips::Unknown;
  SmallVector<AffineExpr> spans;
  for (AffineExpr lower : lowers)
    for (AffineExpr upper : uppers)
      spans.push_back(upper - lower);

  // A step is always positive, but value bounds do not know that of a dynamic
  // one.
  bool isDynamic = !isa<AffineConstantExpr>(step);
  if (llvm::none_of(spans, [&](AffineExpr span) {
        return prove(step - span) || (isDynamic && prove(1 - span));
      }))
    return Trips::Unknown;
  if (llvm::all_of(spans, [&](AffineExpr span) {
        return prove(span - 1) || (isDynamic && prove(span - step));
      }))
    return Trips::Once;
  if (llvm::any_of(spans, [&](AffineExpr span) { return prove(-span); }))
    return Trips::Never;
  return Trips::AtMostOnce;
}

/// The value of a constant, with room for any difference of two of them.
static std::optional<APInt> getWideConstant(OpFoldResult value,
                                            bool isUnsigned) {
  auto constant = getConstantAPIntValue(value);
  if (!constant)
    return std::nullopt;
  unsigned width = constant->first.getBitWidth() + 2;
  return isUnsigned ? constant->first.zext(width) : constant->first.sext(width);
}

std::optional<APInt> baton::countConstantTrips(scf::ForOp loop) {
  bool isUnsigned = loop.getUnsignedCmp();
  std::optional<APInt> from = getWideConstant(loop.getLowerBound(), isUnsigned),
                       to = getWideConstant(loop.getUpperBound(), isUnsigned),
                       step = getWideConstant(loop.getStep(), isUnsigned);
  if (!from || !to || !step || !step->isStrictlyPositive())
    return std::nullopt;
  return llvm::APIntOps::RoundingSDiv(llvm::APIntOps::smax(*to, *from) - *from,
                                      *step, APInt::Rounding::UP);
}

/// Classifies a loop in which `upper` is `lower` plus at most one step. This is
/// valid for any integer type, and even if the sum wraps around, since the loop
/// then does not run.
static Trips getTripsOfSum(OpFoldResult lower, OpFoldResult upper,
                           OpFoldResult step, bool isUnsigned) {
  auto value = dyn_cast<Value>(upper);
  auto sum = value ? value.getDefiningOp<arith::AddIOp>() : nullptr;
  if (!sum || !llvm::is_contained(sum->getOperands(), dyn_cast<Value>(lower)))
    return Trips::Unknown;
  OpFoldResult span =
      sum.getLhs() == cast<Value>(lower) ? sum.getRhs() : sum.getLhs();
  std::optional<APInt> length = getWideConstant(span, isUnsigned);
  std::optional<APInt> stride = getWideConstant(step, isUnsigned);
  bool fits = length && length->isStrictlyPositive() &&
              (length->isOne() || (stride && length->sle(*stride)));
  if (!fits && span != step)
    return Trips::Unknown;
  bool isExact = isUnsigned ? sum.hasNoUnsignedWrap() : sum.hasNoSignedWrap();
  return isExact ? Trips::Once : Trips::AtMostOnce;
}

static Trips getTrips(Operation *loop, OpFoldResult lower, OpFoldResult upper,
                      OpFoldResult step, bool isUnsigned = false) {
  std::optional<APInt> from = getWideConstant(lower, isUnsigned);
  std::optional<APInt> to = getWideConstant(upper, isUnsigned);
  std::optional<APInt> stride = getWideConstant(step, isUnsigned);
  if (stride && !stride->isStrictlyPositive())
    return Trips::Unknown;
  if (lower == upper || (from && to && to->sle(*from)))
    return Trips::Never;
  if (from && to) {
    APInt span = *to - *from;
    if (span.isOne() || (stride && span.sle(*stride)))
      return Trips::Once;
    if (stride)
      return Trips::Unknown;
  }
  if (from && from->isZero() && upper == step)
    return Trips::Once;

  Trips ofSum = getTripsOfSum(lower, upper, step, isUnsigned);
  auto value = dyn_cast<Value>(step);
  if (ofSum == Trips::Once || isUnsigned ||
      (value && !value.getType().isIndex()))
    return ofSum;
  Prover prover(loop);
  Trips proven = prover.getTrips(prover.express(lower), prover.express(upper),
                                 prover.express(step));
  return proven == Trips::Unknown ? ofSum : proven;
}

static Trips getTrips(affine::AffineForOp loop) {
  Builder builder(loop.getContext());
  OpFoldResult step = builder.getIndexAttr(loop.getStepAsInt());
  if (loop.hasConstantBounds())
    return getTrips(loop, builder.getIndexAttr(loop.getConstantLowerBound()),
                    builder.getIndexAttr(loop.getConstantUpperBound()), step);
  Prover prover(loop);
  return prover.getTrips(
      prover.express(loop.getLowerBoundMap(), loop.getLowerBoundOperands()),
      prover.express(loop.getUpperBoundMap(), loop.getUpperBoundOperands()),
      prover.express(step));
}

SmallVector<Trips> baton::proveTrips(Operation *loop) {
  if (auto affineFor = dyn_cast<affine::AffineForOp>(loop))
    return {getTrips(affineFor)};
  if (auto scfFor = dyn_cast<scf::ForOp>(loop))
    return {getTrips(loop, scfFor.getLowerBound(), scfFor.getUpperBound(),
                     scfFor.getStep(), scfFor.getUnsignedCmp())};
  auto forall = cast<scf::ForallOp>(loop);
  SmallVector<Trips> trips;
  for (auto [lower, upper, step] :
       llvm::zip_equal(forall.getMixedLowerBound(), forall.getMixedUpperBound(),
                       forall.getMixedStep()))
    trips.push_back(getTrips(loop, lower, upper, step));
  return trips;
}
