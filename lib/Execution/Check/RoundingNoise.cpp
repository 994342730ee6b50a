// Injects random rounding errors, to measure how far rounding can move a
// result.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Check/RoundingNoise.h"
#include "Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"
#include <cmath>

using namespace llvm;
using namespace baton;

/// A polynomial approximation's error, as a multiple of one operation's.
static constexpr double mathRoundings = 4;
/// A sum within this factor of the largest number might overflow in another
/// order.
static constexpr double overflowMargin = 16;
/// How many terms are assumed to follow an infinity in a sum.
static constexpr double hiddenTerms = 4096;
/// Where terms cancel, partial sums in another order might be this much larger.
static constexpr double cancellationMargin = 4;

namespace {
/// Errors are added before a result is rounded, and have no bias. So noisy sums
/// are centred on the exact value, even if the accumulator is too large to
/// register small terms. The code has no branches, so that it vectorizes.
class Noise : IRBuilder<> {
public:
  Noise(Function &function, Value *control, unsigned &sites);
  void perturb(Instruction &instruction);
  void finish(Function &function);

private:
  Value *constant(double value) const { return ConstantFP::get(wide, value); }
  Value *widen(Value *value) { return CreateFPCast(value, wide); }
  Value *narrow(Value *value) { return CreateFPCast(value, type); }
  Value *getSize(Value *value) {
    return CreateUnaryIntrinsic(Intrinsic::fabs, value);
  }
  Value *getLarger(Value *a, Value *b) {
    return CreateSelect(CreateFCmpOGT(a, b), a, b);
  }
  Value *getSmaller(Value *a, Value *b) {
    return CreateSelect(CreateFCmpOLT(a, b), a, b);
  }
  Value *spread(Value *scalar, Type *like);
  Value *getField(size_t offset) {
    return CreateConstGEP1_64(getInt8Ty(), control, offset);
  }
  Value *loadAtEntry(Type *type, size_t offset);
  Value *getGain(size_t offset) {
    return spread(
        CreateFPCast(loadAtEntry(getFloatTy(), offset), wide->getScalarType()),
        wide);
  }
  void setType(Type *result);
  void addSite();
  Value *mayRound(Value *isInexact);
  void raise(Value *condition, uint8_t flag);

  Value *drawUnit();
  Value *jitter(Value *value, Value *condition, double roundings,
                Value *residue = nullptr);
  Value *add(Value *a, Value *b, bool hasConstant);
  Value *accumulate(Value *sum, Value *term);
  Value *multiply(Value *a, Value *b, bool divides = false);
  Value *chooseNumber(Intrinsic::ID kind, Value *a, Value *b);
  Value *reduce(CallInst &call);
  Value *perturbCall(CallInst &call);
  Value *perturbCast(CastInst &cast);

  Value *control, *seed, *counter;
  Instruction *entry;
  unsigned &sites;
  /// Each site's number, and the variable that collects its flags.
  SmallVector<std::pair<unsigned, Value *>> flags;

  /// The result's type, and f32 or f64, in which it is computed.
  Type *type = nullptr, *wide = nullptr;
  /// Of `type`: the largest relative error of a rounding, the largest number,
  /// and the largest error of a result that underflows.
  double rounding = 0, largest = 0, tiny = 0;
};
} // namespace

Noise::Noise(Function &function, Value *control, unsigned &sites)
    : IRBuilder(&function.front().front()), control(control), sites(sites) {
  counter = CreateAlloca(getInt32Ty());
  Value *field = getField(offsetof(NoiseControl, seed));
  seed = CreateAdd(
      CreateMul(CreateLoad(getInt32Ty(), field), getInt32(0x2c9277b5)),
      getInt32(1));
  CreateStore(seed, field);
  entry = CreateStore(seed, counter);
}

Value *Noise::loadAtEntry(Type *type, size_t offset) {
  InsertPointGuard guard(*this);
  SetInsertPoint(entry);
  return CreateLoad(type, getField(offset));
}

Value *Noise::spread(Value *scalar, Type *like) {
  auto *vector = dyn_cast<VectorType>(like);
  return vector ? CreateVectorSplat(vector->getElementCount(), scalar) : scalar;
}

void Noise::setType(Type *result) {
  type = result;
  Type *scalar = type->getScalarType();
  wide = scalar->isDoubleTy() ? type : type->getWithNewType(getFloatTy());
  const fltSemantics &semantics = scalar->getFltSemantics();
  rounding = std::ldexp(1, -int(APFloat::semanticsPrecision(semantics)));
  largest = APFloat::getLargest(semantics).convertToDouble();
  // A subnormal bf16 may be flushed to zero.
  tiny = 2 * (scalar->isBFloatTy() ? APFloat::getSmallestNormalized(semantics)
                                   : APFloat::getSmallest(semantics))
                 .convertToDouble();
}

void Noise::addSite() {
  InsertPointGuard guard(*this);
  SetInsertPoint(entry);
  unsigned site = sites++ % NoiseControl::Flags().size();
  flags.emplace_back(site, CreateAlloca(getInt32Ty()));
  CreateStore(getInt32(0), flags.back().second);
}

/// Whether the latest site gets noise in this execution.
Value *Noise::mayRound(Value *isInexact) {
  Value *known = loadAtEntry(getInt8Ty(), offsetof(NoiseControl, known) +
                                              flags.back().first);
  auto has = [&](uint8_t flag) {
    return spread(CreateIsNotNull(CreateAnd(known, flag)), wide);
  };
  return CreateAnd(CreateOr(isInexact, has(NoiseControl::Inexact)),
                   CreateNot(has(NoiseControl::Plain)));
}

void Noise::raise(Value *condition, uint8_t flag) {
  if (condition->getType()->isVectorTy())
    condition = CreateOrReduce(condition);
  Value *variable = flags.back().second;
  Value *bit = CreateSelect(condition, getInt32(flag), getInt32(0));
  CreateStore(CreateOr(CreateLoad(getInt32Ty(), variable), bit), variable);
}

void Noise::finish(Function &function) {
  for (BasicBlock &block : function) {
    if (!isa<ReturnInst>(block.back()))
      continue;
    SetInsertPoint(&block.back());
    for (auto [site, variable] : flags) {
      Value *field = getField(offsetof(NoiseControl, found) + site);
      Value *own = CreateTrunc(CreateLoad(getInt32Ty(), variable), getInt8Ty());
      CreateStore(CreateOr(CreateLoad(getInt8Ty(), field), own), field);
    }
  }
}

/// A random number from -1 to 1: a hash of a counter that steps by the golden
/// ratio.
Value *Noise::drawUnit() {
  Value *count =
      CreateAdd(CreateLoad(getInt32Ty(), counter), getInt32(0x9e3779b9));
  CreateStore(count, counter);
  count = spread(count, wide);
  if (wide->isVectorTy())
    count = CreateAdd(
        count, CreateMul(CreateStepVector(count->getType()),
                         ConstantInt::get(count->getType(), 0x6a09e667)));
  Value *hash = CreateMul(CreateXor(count, CreateLShr(count, 15)), count);
  return CreateFMul(CreateSIToFP(hash, wide), constant(0x1p-31));
}

/// Adds a relative error to `value` under `condition`, and rounds it. `residue`
/// is what an earlier rounding took from it.
Value *Noise::jitter(Value *value, Value *condition, double roundings,
                     Value *residue) {
  Value *scale = CreateFMul(getGain(offsetof(NoiseControl, gain)),
                            constant(roundings * rounding));
  Value *width = getLarger(CreateFMul(getSize(value), scale), constant(tiny));
  Value *error = CreateFMul(drawUnit(), width);
  Value *noisy =
      CreateFAdd(value, residue ? CreateFAdd(error, residue) : error);
  return narrow(CreateSelect(condition, noisy, value));
}

Value *Noise::add(Value *a, Value *b, bool hasConstant) {
  addSite();
  a = widen(a);
  b = widen(b);
  Value *sum = CreateFAdd(a, b), *sizeA = getSize(a), *sizeB = getSize(b);
  Value *size = CreateFAdd(sizeA, sizeB), *small = getSmaller(sizeA, sizeB);
  Value *isFinite = CreateAnd(CreateFCmpOLT(sizeA, constant(INFINITY)),
                              CreateFCmpOLT(sizeB, constant(INFINITY)));
  Value *isFirstLarger = CreateFCmpOGT(sizeA, sizeB);
  Value *major = CreateSelect(isFirstLarger, a, b),
        *minor = CreateSelect(isFirstLarger, b, a);

  Value *isInexact;
  if (hasConstant) {
    // Exact index arithmetic must stay so, or `floor(i + 0.5)` would move.
    isInexact = CreateFCmpONE(CreateFSub(widen(narrow(sum)), major), minor);
  } else {
    auto isFraction = [&](Value *value) {
      return CreateFCmpONE(CreateUnaryIntrinsic(Intrinsic::trunc, value),
                           value);
    };
    Value *limit = CreateSelect(CreateFCmpOLT(getSize(sum), size),
                                constant(1 / rounding / cancellationMargin),
                                constant(1 / rounding));
    isInexact = CreateOr(
        {isFraction(a), isFraction(b),
         CreateFCmpOGT(getLarger(getSize(major), getSize(sum)), limit)});
  }
  isInexact = CreateAnd(isInexact, isFinite);
  if (!hasConstant)
    raise(isInexact, NoiseControl::Inexact);
  // A mask adds the largest number to a negligible one, which is harmless.
  Value *error = CreateFMul(getSize(major), constant(rounding));
  raise(CreateAnd({isFinite, CreateFCmpOGT(small, error),
                   CreateFCmpOGT(size, constant(largest / overflowMargin))}),
        NoiseControl::Overflow);

  // An infinity hides the sum of the finite terms that follow it.
  raise(
      CreateAnd({CreateNot(isFinite), CreateFCmpOLT(small, constant(INFINITY)),
                 CreateFCmpOGT(small, constant(largest / hiddenTerms))}),
      NoiseControl::Overflow);

  // The error follows the operands, since another order would not have them
  // cancel. A negligible term gets just half an ULP, the least with no bias.
  Value *gain = getGain(offsetof(NoiseControl, sumGain));
  Type *word = wide->getWithNewType(getIntNTy(wide->getScalarSizeInBits()));
  Value *power =
      CreateBitCast(CreateAnd(CreateBitCast(size, word),
                              CreateBitCast(constant(INFINITY), word)),
                    wide);
  Value *width =
      CreateFMul(gain, getSmaller(small, CreateFMul(size, constant(rounding))));
  width = getLarger(getLarger(width, CreateFMul(power, constant(rounding))),
                    constant(tiny));
  Value *unit = drawUnit();
  Value *noisy = CreateFAdd(major, CreateFAdd(minor, CreateFMul(unit, width)));
  Value *isNoisy = CreateAnd(
      {isFinite, mayRound(isInexact), CreateFCmpOGT(small, constant(0))});
  // Partial sums may start from either zero.
  sum = CreateSelect(CreateFCmpOEQ(sum, constant(0)),
                     CreateFMul(unit, constant(0)), sum);
  return narrow(CreateSelect(isNoisy, noisy, sum));
}

/// A coarser `add`, at a third of the cost, for the long f32 and f64 sums that
/// take nearly all of a large payload's time. It covers the term's own
/// rounding.
Value *Noise::accumulate(Value *sum, Value *term) {
  addSite();
  Value *size = CreateFAdd(getSize(sum), getSize(term));
  // After an infinity, the terms alone show whether their sum might overflow.
  for (Value *instead : {getSize(term), constant(0)})
    size = CreateSelect(CreateFCmpOLT(size, constant(INFINITY)), size, instead);
  Value *plain = CreateFAdd(sum, term);
  Value *isInexact = CreateOr(
      CreateFCmpONE(CreateUnaryIntrinsic(Intrinsic::trunc, plain), plain),
      CreateFCmpOGT(size, constant(1 / rounding / cancellationMargin)));
  raise(isInexact, NoiseControl::Inexact);
  raise(CreateFCmpOGT(size, constant(largest / overflowMargin)),
        NoiseControl::Overflow);
  Value *scale = CreateSelect(
      mayRound(isInexact),
      CreateFMul(getGain(offsetof(NoiseControl, sumGain)), constant(rounding)),
      constant(0));
  return CreateFAdd(sum, CreateFMA(CreateFMul(size, scale), drawUnit(), term));
}

/// An exact product or quotient is the same in any kernel.
Value *Noise::multiply(Value *a, Value *b, bool divides) {
  addSite();
  a = widen(a);
  b = widen(b);
  Value *result = divides ? CreateFDiv(a, b) : CreateFMul(a, b);
  Value *rounded = widen(narrow(result));
  Value *residue = divides ? CreateFMA(rounded, b, CreateFNeg(a))
                           : CreateFMA(a, b, CreateFNeg(rounded));
  Value *isInexact = CreateFCmpONE(residue, constant(0));
  // The residue of a result this small may itself underflow.
  if (!type->getScalarType()->isHalfTy())
    isInexact = CreateOr(
        isInexact,
        CreateAnd(
            {CreateFCmpONE(a, constant(0)), CreateFCmpONE(b, constant(0)),
             CreateFCmpOLT(getSize(b), constant(INFINITY)),
             CreateFCmpOLT(
                 getSize(result),
                 constant(type == wide ? tiny / rounding / rounding : tiny))}));
  raise(CreateFCmpOEQ(getSize(residue), constant(INFINITY)),
        NoiseControl::Overflow);
  if (type != wide)
    return jitter(result, isInexact, 1);
  return jitter(result, isInexact, 1,
                divides ? CreateFNeg(CreateFDiv(residue, b)) : residue);
}

/// `maxnum` and `minnum` may give either of two zeros. One choice holds for a
/// whole call, or an early zero would hardly ever survive a reduction.
Value *Noise::chooseNumber(Intrinsic::ID kind, Value *a, Value *b) {
  Value *hash = CreateMul(CreateXor(seed, CreateLShr(seed, 15)),
                          getInt32(0x9e3779b9 * ++sites | 1));
  Type *word = type->getWithNewType(getIntNTy(type->getScalarSizeInBits()));
  Value *x = CreateBitCast(a, word), *y = CreateBitCast(b, word);
  Value *either = CreateBitCast(
      CreateSelect(CreateIsNeg(hash), CreateOr(x, y), CreateAnd(x, y)), type);
  return CreateSelect(CreateFCmpOEQ(a, b), either,
                      CreateBinaryIntrinsic(kind, a, b));
}

Value *Noise::reduce(CallInst &call) {
  Value *vector = call.getArgOperand(call.arg_size() - 1);
  auto *lanes = dyn_cast<FixedVectorType>(vector->getType());
  Value *total = call.arg_size() == 2 ? call.getArgOperand(0) : nullptr;
  Intrinsic::ID kind = call.getIntrinsicID();
  for (unsigned lane = 0; lanes && lane < lanes->getNumElements(); ++lane) {
    Value *term = CreateExtractElement(vector, lane);
    if (!total)
      total = term;
    else if (kind == Intrinsic::vector_reduce_fadd)
      total = add(total, term, /*hasConstant=*/false);
    else if (kind == Intrinsic::vector_reduce_fmul)
      total = multiply(total, term);
    else
      total = chooseNumber(kind == Intrinsic::vector_reduce_fmax
                               ? Intrinsic::maxnum
                               : Intrinsic::minnum,
                           total, term);
  }
  return lanes ? total : nullptr;
}

static bool isApproximated(CallInst &call) {
  Function *callee = call.getCalledFunction();
  if (!callee || !callee->isIntrinsic())
    return callee && callee->isDeclaration();
  StringRef name = Intrinsic::getBaseName(callee->getIntrinsicID());
  return is_contained<StringRef>(
      {"acos", "asin", "atan", "atan2", "cos", "cosh", "exp", "exp10", "exp2",
       "log", "log10", "log2", "pow", "powi", "sin", "sinh", "tan", "tanh"},
      name.split('.').second);
}

Value *Noise::perturbCall(CallInst &call) {
  auto operand = [&](unsigned index) { return call.getArgOperand(index); };
  switch (call.getIntrinsicID()) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return add(multiply(operand(0), operand(1)), operand(2),
               /*hasConstant=*/false);
  case Intrinsic::maxnum:
  case Intrinsic::minnum:
    return chooseNumber(call.getIntrinsicID(), operand(0), operand(1));
  case Intrinsic::vector_reduce_fadd:
  case Intrinsic::vector_reduce_fmul:
  case Intrinsic::vector_reduce_fmax:
  case Intrinsic::vector_reduce_fmin:
    return reduce(call);
  case Intrinsic::sqrt: {
    Value *root = widen(Insert(call.clone()));
    Value *residue = CreateFMA(root, root, CreateFNeg(widen(operand(0))));
    return jitter(root, CreateFCmpONE(residue, constant(0)), 1);
  }
  default:
    break;
  }
  if (!isApproximated(call))
    return nullptr;
  Value *result = widen(Insert(call.clone()));
  // A polynomial for a 16-bit type is evaluated in f32.
  return jitter(result,
                CreateAnd(CreateFCmpONE(result, constant(0)),
                          CreateFCmpOLT(getSize(result), constant(INFINITY))),
                type == wide ? mathRoundings : 1);
}

/// A conversion is the same in any kernel, unless it is to a 16-bit type. It
/// may then round to f32 on the way, or flush a subnormal bf16.
Value *Noise::perturbCast(CastInst &cast) {
  Value *source = cast.getOperand(0);
  if (type == wide || !isa<FPTruncInst, SIToFPInst, UIToFPInst>(cast))
    return nullptr;
  Value *single = source->getType() == wide
                      ? source
                      : CreateCast(cast.getOpcode(), source, wide);
  Value *size = getSize(single);
  Value *mayDiffer = ConstantInt::getFalse(CmpInst::makeCmpResultType(wide));
  if (type->getScalarType()->isBFloatTy())
    mayDiffer = CreateAnd(CreateFCmpOGT(size, constant(0)),
                          CreateFCmpOLT(size, constant(tiny)));
  if (source->getType()->getScalarType()->isDoubleTy())
    mayDiffer =
        CreateOr(mayDiffer,
                 CreateFCmpONE(CreateFPExt(single, source->getType()), source));
  else if (source->getType()->isIntOrIntVectorTy())
    mayDiffer = CreateFCmpOGE(size, constant(0x1p24));
  return jitter(single, mayDiffer, 0x1p-23 / rounding);
}

/// `sinkParallelLoops` marks these, and makes the accumulator the first
/// operand.
static bool isLongSum(const Value *value) {
  auto *sum = dyn_cast<BinaryOperator>(value);
  return sum && sum->getOpcode() == Instruction::FAdd && sum->hasApproxFunc() &&
         !sum->hasAllowReassoc() &&
         sum->getType()->getPrimitiveSizeInBits() >= 32 &&
         !sum->getType()->isVectorTy();
}

void Noise::perturb(Instruction &instruction) {
  Type *result = instruction.getType();
  if (instruction.getOpcode() == Instruction::FMul && instruction.hasOneUse() &&
      isLongSum(instruction.user_back()))
    return;
  if (!result->isFPOrFPVectorTy() || result->getScalarSizeInBits() > 64 ||
      isa<PHINode>(instruction))
    return;
  setType(result);
  SetInsertPoint(&instruction);
  Value *noisy = nullptr;
  if (auto *call = dyn_cast<CallInst>(&instruction)) {
    noisy = perturbCall(*call);
  } else if (auto *cast = dyn_cast<CastInst>(&instruction)) {
    noisy = perturbCast(*cast);
  } else if (isLongSum(&instruction)) {
    noisy = accumulate(instruction.getOperand(0), instruction.getOperand(1));
  } else if (isa<BinaryOperator>(instruction)) {
    Value *a = instruction.getOperand(0), *b = instruction.getOperand(1);
    unsigned opcode = instruction.getOpcode();
    if (opcode == Instruction::FAdd || opcode == Instruction::FSub)
      noisy = add(a, opcode == Instruction::FSub ? CreateFNeg(b) : b,
                  isa<Constant>(a) || isa<Constant>(b));
    else if (opcode != Instruction::FRem)
      noisy = multiply(a, b, opcode == Instruction::FDiv);
  }
  if (!noisy)
    return;
  instruction.replaceAllUsesWith(noisy);
  instruction.eraseFromParent();
}

void baton::addRoundingNoise(Module &module) {
  Value *control = module.getOrInsertGlobal(
      noiseSymbol, ArrayType::get(Type::getInt8Ty(module.getContext()),
                                  sizeof(NoiseControl)));
  unsigned sites = 0;
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    for (Instruction &instruction :
         make_early_inc_range(instructions(function)))
      if (auto *atomic = dyn_cast<AtomicRMWInst>(&instruction))
        lowerAtomicRMWInst(atomic);
    SmallVector<Instruction *> originals(
        make_pointer_range(instructions(function)));
    Noise noise(function, control, sites);
    for (Instruction *instruction : originals)
      noise.perturb(*instruction);
    noise.finish(function);
  }
}
