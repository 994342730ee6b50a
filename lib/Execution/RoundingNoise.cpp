// Injects random rounding errors, to measure how far rounding can move a
// result.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

#include <cmath>

using namespace llvm;

/// The error allowed for a polynomial approximation, in roundings.
static constexpr double mathRoundings = 8;

namespace {
/// Sums are kept in f64 between operations, so they are centred on the exact
/// value even if the original accumulator is too large to register small terms.
class Noise {
public:
  Noise(Function &function, GlobalVariable *state)
      : builder(function.getContext()), state(state) {}

  void perturb(Instruction &instruction);
  void closePhis();

private:
  Value *widen(Value *value);
  Value *jitter(Value *wide, Type *narrow, double roundings = 1);
  Value *spareIfExact(Value *plain, Value *noisy, Type *narrow);

  IRBuilder<> builder;
  GlobalVariable *state;
  DenseMap<Value *, Value *> widened;
  /// The phis whose f64 counterparts do not yet have their incoming values.
  SmallVector<PHINode *> openPhis;
};
} // namespace

static Type *getWideType(Type *type) {
  return type->getWithNewType(Type::getDoubleTy(type->getContext()));
}

Value *Noise::widen(Value *value) {
  Type *wide = getWideType(value->getType());
  if (value->getType() == wide)
    return value;
  if (Value *known = widened.lookup(value))
    return known;
  auto *phi = dyn_cast<PHINode>(value);
  if (!phi)
    return builder.CreateFPExt(value, wide);
  openPhis.push_back(phi);
  return widened[phi] = PHINode::Create(wide, phi->getNumIncomingValues(), "",
                                        phi->getIterator());
}

void Noise::closePhis() {
  while (!openPhis.empty()) {
    PHINode *phi = openPhis.pop_back_val();
    auto *wide = cast<PHINode>(widened[phi]);
    for (auto [value, block] : zip(phi->incoming_values(), phi->blocks())) {
      builder.SetInsertPoint(block->getTerminator());
      int earlier = wide->getBasicBlockIndex(block);
      wide->addIncoming(
          earlier < 0 ? widen(value) : wide->getIncomingValue(earlier), block);
    }
  }
}

/// Scales by a factor just above or just below 1, which keeps zeros, infinities
/// and NaN. The choice does not depend on the value, so it adds little latency.
Value *Noise::jitter(Value *wide, Type *narrow, double roundings) {
  int precision = std::min(narrow->getScalarType()->getFPMantissaWidth(), 52);
  double step = std::ldexp(roundings, -precision);
  // A cheap random bit: the top bit of the square of a counter that steps by
  // the golden ratio.
  Value *count =
      builder.CreateAdd(builder.CreateLoad(builder.getInt64Ty(), state),
                        builder.getInt64(0x9e3779b97f4a7c15));
  builder.CreateStore(count, state);
  Value *mask = builder.CreateAShr(builder.CreateMul(count, count), 63);
  auto below = bit_cast<uint64_t>(1 - step),
       above = bit_cast<uint64_t>(1 + step);
  Value *factor = builder.CreateBitCast(
      builder.CreateXor(builder.CreateAnd(mask, below ^ above), above),
      builder.getDoubleTy());
  if (auto *vector = dyn_cast<VectorType>(wide->getType()))
    factor = builder.CreateVectorSplat(vector->getElementCount(), factor);
  return builder.CreateFMul(wide, factor);
}

/// Omits the noise if the result is exact, since no schedule could change it.
/// With noise, `floor(2 * i)` could give the previous index. An f64 that is
/// representable as an f32 is assumed to be exact.
Value *Noise::spareIfExact(Value *plain, Value *noisy, Type *narrow) {
  if (narrow == plain->getType())
    narrow = narrow->getWithNewType(builder.getFloatTy());
  Value *rounded = builder.CreateFPExt(builder.CreateFPTrunc(plain, narrow),
                                       plain->getType());
  return builder.CreateSelect(builder.CreateFCmpOEQ(rounded, plain), plain,
                              noisy);
}

/// How many roundings the result of a call may be off by.
static double countRoundings(CallInst &call) {
  switch (call.getIntrinsicID()) {
  case Intrinsic::not_intrinsic:
    return call.getCalledFunction() && call.getCalledFunction()->isDeclaration()
               ? mathRoundings
               : 0;
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
    return 2;
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::cos:
  case Intrinsic::cosh:
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::exp2:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::log2:
  case Intrinsic::pow:
  case Intrinsic::sin:
  case Intrinsic::sinh:
  case Intrinsic::sqrt:
  case Intrinsic::tan:
  case Intrinsic::tanh:
    return mathRoundings;
  default:
    return 0;
  }
}

void Noise::perturb(Instruction &instruction) {
  Type *type = instruction.getType();
  if (!type->isFPOrFPVectorTy() || type->getScalarSizeInBits() > 64 ||
      isa<PHINode>(instruction))
    return;
  builder.SetInsertPoint(instruction.getNextNode());
  SmallVector<Use *> uses(make_pointer_range(instruction.uses()));
  auto operand = [&](unsigned index) {
    return widen(instruction.getOperand(index));
  };
  Value *wide = nullptr;
  auto *binary = dyn_cast<BinaryOperator>(&instruction);
  auto opcode = binary ? binary->getOpcode() : Instruction::BinaryOpsEnd;
  auto *call = dyn_cast<CallInst>(&instruction);
  if (opcode == Instruction::FAdd || opcode == Instruction::FSub) {
    // Perturb both operands, since a reordered sum would round each
    // differently.
    Value *left = operand(0), *right = operand(1);
    Value *noisyLeft = jitter(left, type);
    wide = builder.CreateBinOp(opcode, noisyLeft, jitter(right, type));
    // Adding a constant is not part of a reduction, so it is never reordered.
    if (isa<Constant>(left) || isa<Constant>(right))
      wide = spareIfExact(builder.CreateBinOp(opcode, left, right), wide, type);
  } else if (opcode == Instruction::FMul || opcode == Instruction::FDiv) {
    Value *left = operand(0);
    Value *plain = builder.CreateBinOp(opcode, left, operand(1));
    wide = spareIfExact(plain, jitter(plain, type), type);
  } else if (call && countRoundings(*call) > 0) {
    wide = jitter(widen(call), type, countRoundings(*call));
  } else {
    return;
  }
  Value *narrow = builder.CreateFPTrunc(wide, type);
  widened[narrow] = wide;
  for (Use *use : uses)
    use->set(narrow);
}

void baton::addRoundingNoise(Module &module) {
  Type *word = Type::getInt64Ty(module.getContext());
  auto *state = new GlobalVariable(module, word, /*isConstant=*/false,
                                   GlobalValue::InternalLinkage,
                                   ConstantInt::get(word, 0), "baton.noise");
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    SmallVector<Instruction *> originals;
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function))
      append_range(originals, make_pointer_range(*block));
    Noise noise(function, state);
    for (Instruction *instruction : originals)
      noise.perturb(*instruction);
    noise.closePhis();
  }
}
