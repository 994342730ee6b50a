// The conversions of f16 and bf16 that a CPU may have no instruction for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Passes.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

// Compilers' support libraries have these, but not every one has them all.
//
// `round` lets the hardware round: adding a power of two whose last place is
// the narrow type's, and taking it away again, rounds to nearest even. What is
// left converts to f32 exactly.
static constexpr StringLiteral definitions = R"(
define internal float @baton.round(double %x, double %smallest, double %shift) {
  %size = call double @llvm.fabs.f64(double %x)
  %bits = bitcast double %size to i64
  %exponent = and i64 %bits, u0x7FF0000000000000
  %power = bitcast i64 %exponent to double
  %normal = call double @llvm.maxnum.f64(double %power, double %smallest)
  %finite = call double @llvm.minnum.f64(double %normal, double 0x47F0000000000000)
  %big = fmul double %finite, %shift
  %sum = fadd double %size, %big
  %rounded = fsub double %sum, %big
  %signed = call double @llvm.copysign.f64(double %rounded, double %x)
  %result = fptrunc double %signed to float
  ret float %result
}

define bfloat @__truncdfbf2(double %x) {
  %rounded = call float @baton.round(double %x, double 0x3810000000000000, double 0x42C0000000000000)
  %bits = bitcast float %rounded to i32
  %high = lshr i32 %bits, 16
  %narrow = trunc i32 %high to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

define bfloat @__truncsfbf2(float %x) {
  %wide = fpext float %x to double
  %result = call bfloat @__truncdfbf2(double %wide)
  ret bfloat %result
}

define half @__truncdfhf2(double %x) {
  %rounded = call float @baton.round(double %x, double 0x3F10000000000000, double 0x4290000000000000)
  %size = call float @llvm.fabs.f32(float %rounded)
  %capped = call float @llvm.minnum.f32(float %size, float 65536.0)
  %wide = fpext float %capped to double
  %rebiased = fmul double %wide, 0x00F0000000000000
  %bits = bitcast double %rebiased to i64
  %high = lshr i64 %bits, 42
  %number = trunc i64 %high to i16
  %nan = fcmp uno double %x, %x
  %magnitude = select i1 %nan, i16 u0x7E00, i16 %number
  %all = bitcast double %x to i64
  %negative = icmp slt i64 %all, 0
  %sign = select i1 %negative, i16 u0x8000, i16 0
  %narrow = or i16 %magnitude, %sign
  %result = bitcast i16 %narrow to half
  ret half %result
}

define half @__truncsfhf2(float %x) {
  %wide = fpext float %x to double
  %result = call half @__truncdfhf2(double %wide)
  ret half %result
}

define float @__extendhfsf2(half %x) {
  %narrow = bitcast half %x to i16
  %all = sext i16 %narrow to i32
  %magnitude = and i32 %all, u0x7FFF
  %placed = shl i32 %magnitude, 13
  %small = bitcast i32 %placed to float
  %rebiased = fmul float %small, 0x46F0000000000000
  %number = bitcast float %rebiased to i32
  %special = or i32 %placed, u0x7F800000
  %finite = icmp ult i32 %magnitude, u0x7C00
  %size = select i1 %finite, i32 %number, i32 %special
  %sign = and i32 %all, u0x80000000
  %bits = or i32 %size, %sign
  %result = bitcast i32 %bits to float
  ret float %result
}
)";

static bool hasHalves(Module &module) {
  auto isHalf = [](const Value *value) {
    return value->getType()->getScalarType()->is16bitFPTy();
  };
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (isHalf(&instruction) || any_of(instruction.operand_values(), isHalf))
        return true;
  return false;
}

void baton::defineHalfConversions(Module &module) {
  if (!hasHalves(module))
    return;
  SMDiagnostic error;
  std::unique_ptr<Module> helpers =
      parseAssemblyString(definitions, error, module.getContext());
  if (!helpers)
    reportFatalInternalError(error.getMessage());
  helpers->setDataLayout(module.getDataLayout());
  helpers->setTargetTriple(module.getTargetTriple());
  SmallVector<std::string> names;
  for (Function &helper : *helpers)
    if (!helper.isDeclaration() && helper.hasExternalLinkage())
      names.push_back(helper.getName().str());
  Linker::linkModules(module, std::move(helpers));
  for (StringRef name : names) {
    Function *helper = module.getFunction(name);
    helper->setLinkage(GlobalValue::InternalLinkage);
    appendToCompilerUsed(module, helper);
  }
}
