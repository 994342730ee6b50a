// The conditions under which upstream's arithmetic and loop rewrites are
// correct.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "AffineFaults.h"
#include "Guards.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace baton;

/// The distance between constant bounds may overflow their type, which
/// upstream's trip count gets wrong, as it does a large unsigned step.
static bool hasPlainTripCount(LoopLikeOpInterface loop) {
  if (auto counted = dyn_cast<scf::ForOp>(*loop);
      counted && counted.getUnsignedCmp())
    return false;
  SmallVector<OpFoldResult> lowers = *loop.getLoopLowerBounds();
  SmallVector<OpFoldResult> uppers = *loop.getLoopUpperBounds();
  for (auto [lower, upper] : llvm::zip_equal(lowers, uppers)) {
    auto from = getConstantAPIntValue(lower);
    auto to = getConstantAPIntValue(upper);
    bool overflows = false;
    if (from && to)
      (void)to->first.ssub_ov(from->first, overflows);
    if (overflows)
      return false;
  }
  return true;
}

/// A cast of a loop's init says nothing of what later iterations yield.
static bool keepsShapes(scf::ForOp loop) {
  for (auto [carried, yielded] :
       llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues())) {
    if (!loop.getTiedLoopInit(carried)->get().getDefiningOp<CastOpInterface>())
      continue;
    Value source = yielded;
    while (auto result = dyn_cast<OpResult>(source)) {
      if (auto op = dyn_cast<DestinationStyleOpInterface>(result.getOwner()))
        source = op.getTiedOpOperand(result)->get();
      else if (isa<CastOpInterface>(result.getOwner()))
        source = result.getOwner()->getOperand(0);
      else if (auto inner = dyn_cast<scf::ForOp>(result.getOwner());
               inner && keepsShapes(inner))
        source = inner.getTiedLoopInit(result)->get();
      else
        break;
    }
    if (isa<TensorType>(carried.getType()) && source != carried)
      return false;
  }
  return true;
}

static bool insertsNoSharedOut(scf::ForallOp loop) {
  return llvm::none_of(
      loop.getTerminator().getYieldingOps(), [&](Operation &op) {
        return op.getNumOperands() > 0 &&
               llvm::is_contained(loop.getRegionOutArgs(), op.getOperand(0));
      });
}

/// An overflow flag is not valid for rearranged operands, but upstream keeps
/// it.
static bool mayOverflow(arith::ArithIntegerOverflowFlagsInterface op) {
  return !op.hasNoSignedWrap() && !op.hasNoUnsignedWrap();
}

/// A cast to a narrower type and back is no identity.
static bool castLosesNoBits(Operation *outer) {
  auto getWidth = [](Value value) {
    Type type = getElementTypeOrSelf(value);
    return type.isIndex() ? IndexType::kInternalStorageBitWidth
                          : type.getIntOrFloatBitWidth();
  };
  return getWidth(outer->getOperand(0)) >= getWidth(outer->getResult(0));
}

static bool comparesValues(arith::CmpFOp op) {
  return op.getPredicate() != arith::CmpFPredicate::AlwaysTrue &&
         op.getPredicate() != arith::CmpFPredicate::AlwaysFalse;
}

static bool hasFixedWidth(Operation *op) {
  return !getElementTypeOrSelf(op->getResult(0)).isIndex();
}

/// A constant cannot have a dynamic shape.
static bool hasStaticResults(Operation *op) {
  return llvm::none_of(op->getResultTypes(), [](Type type) {
    return isa<TensorType>(type) && !cast<TensorType>(type).hasStaticShape();
  });
}

ArrayRef<Guard> baton::getScalarPatternGuards() {
  constexpr auto tripCount = on<LoopLikeOpInterface, hasPlainTripCount>;
  constexpr auto unflagged =
      on<arith::ArithIntegerOverflowFlagsInterface, mayOverflow>;
  static constexpr Guard guards[] = {
      // These two pair a forall's inserts with its results by position.
      {"ForallOpSingleOrZeroIterationDimsFolder", "", never},
      {"FoldTensorCastOfOutputIntoForallOp", "", never},
      // Wrong where scf.condition forwards one scf.if result twice.
      {"WhileMoveIfDown", "", never},
      {"ForallOpReplaceConstantInductionVar", "", tripCount},
      {"ParallelOpSingleOrZeroIterationDimsFolder", "", tripCount},
      {"SimplifyTrivialLoops", "", tripCount},
      {"ForOpTensorCastFolder", "", on<scf::ForOp, keepsShapes>},
      {"ForallOpIterArgsFolder", "", on<scf::ForallOp, insertsNoSharedOut>},
      {"AddI", "arith.addi", unflagged},
      {"SubI", "arith.subi", unflagged},
      {"MulI", "arith.muli", unflagged},
      {"TruncI", "arith.trunci", unflagged},
      {"SubISubILHSRHSLHS", "", hasStaticResults},
      {"IndexCastOfIndexCast", "", castLosesNoBits},
      {"IndexCastUIOfIndexCastUI", "", castLosesNoBits},
      // These two merge two roundings into one, which can change the result.
      {"TruncFSIToFPToSIToFP", "", never},
      {"TruncFUIToFPToUIToFP", "", never},
      {"CmpFIntToFPConst", "", on<arith::CmpFOp, comparesValues>},
      {"MulSIExtendedRHSOne", "", hasFixedWidth},
      // Treats `a - b < 0` as `a < b`, which is wrong on overflow.
      {"", "index.cmp", never},
      // These create an op and then fail, so the driver never converges.
      {"", "index.maxs", never},
      {"", "index.maxu", never},
      {"", "index.mins", never},
      {"", "index.minu", never},
      {"CancelLinearizeOfDelinearizePortion", "", never},
      {"SimplifyAffineOp", "", hasPlainAffineMaps},
      {"AffineMinMaxOp", "", hasPlainAffineMaps},
  };
  return guards;
}

bool baton::isScalarFoldSafe(Operation *op) {
  if (auto truncation = dyn_cast<arith::TruncIOp>(op))
    return mayOverflow(truncation);
  if (isa<affine::AffineForOp, affine::AffineIfOp>(op))
    return hasPlainAffineMaps(op);
  if (op->hasTrait<OpTrait::Elementwise>() && !hasStaticResults(op))
    return false;
  StringRef name = op->getName().getStringRef();
  if (name == "tensor.from_elements" || name.ends_with("linearize_index"))
    return llvm::none_of(op->getOperands(), [](Value operand) {
      return operand.getDefiningOp<ub::PoisonOp>();
    });
  // These use identities that hold only for real numbers, or mishandle an edge
  // case.
  static constexpr StringLiteral unsound[] = {
      "complex.add", "complex.sub", "complex.mul", "complex.div",
      "complex.log", "complex.exp", "math.atan2",  "index.ceildivs"};
  return !llvm::is_contained(unsound, name);
}
