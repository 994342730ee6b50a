// The functions that compiled code may call, and that libc and libm lack.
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

// A CPU may have no instructions for these conversions. Compilers' support
// libraries have them, but not every one has them all.
//
// `round` uses the hardware's rounding. Adding and then subtracting a power of
// two whose ULP is that of the narrow type rounds to nearest even. The result
// then converts to f32 exactly.
static constexpr StringLiteral halfConversions = R"(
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

// MLIR's conversion to LLVM calls this for a strided copy. Each memref is its
// rank and the address of a descriptor: two pointers, the offset, the sizes and
// the strides.
static constexpr StringLiteral stridedCopy = R"(
define void @memrefCopy(i64 %width, ptr %source, ptr %target) {
entry:
  %rank = load i64, ptr %source
  %from = call ptr @baton.descriptor(ptr %source)
  %to = call ptr @baton.descriptor(ptr %target)
  %fromStart = call ptr @baton.start(ptr %from, i64 %width)
  %toStart = call ptr @baton.start(ptr %to, i64 %width)
  %fromSizes = getelementptr i64, ptr %from, i64 3
  %toSizes = getelementptr i64, ptr %to, i64 3
  call void @baton.copy(i64 %width, i64 %rank, i64 %rank, ptr %fromSizes, ptr %toSizes, ptr %fromStart, ptr %toStart)
  ret void
}

define internal ptr @baton.descriptor(ptr %memref) {
  %field = getelementptr i64, ptr %memref, i64 1
  %descriptor = load ptr, ptr %field
  ret ptr %descriptor
}

define internal ptr @baton.start(ptr %descriptor, i64 %width) {
  %dataField = getelementptr i64, ptr %descriptor, i64 1
  %offsetField = getelementptr i64, ptr %descriptor, i64 2
  %data = load ptr, ptr %dataField
  %offset = load i64, ptr %offsetField
  %bytes = mul i64 %offset, %width
  %start = getelementptr i8, ptr %data, i64 %bytes
  ret ptr %start
}

define internal ptr @baton.step(ptr %at, ptr %size, i64 %rank, i64 %bytes) {
  %field = getelementptr i64, ptr %size, i64 %rank
  %stride = load i64, ptr %field
  %distance = mul i64 %stride, %bytes
  %next = getelementptr i8, ptr %at, i64 %distance
  ret ptr %next
}

define internal void @baton.copy(i64 %width, i64 %rank, i64 %left, ptr %fromSize, ptr %toSize, ptr %from, ptr %to) {
entry:
  %isElement = icmp eq i64 %left, 0
  br i1 %isElement, label %element, label %test
element:
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %width, i1 false)
  ret void
test:
  %index = phi i64 [0, %entry], [%next, %slice]
  %size = load i64, ptr %fromSize
  %more = icmp slt i64 %index, %size
  br i1 %more, label %slice, label %done
slice:
  %bytes = mul i64 %index, %width
  %fromSlice = call ptr @baton.step(ptr %from, ptr %fromSize, i64 %rank, i64 %bytes)
  %toSlice = call ptr @baton.step(ptr %to, ptr %toSize, i64 %rank, i64 %bytes)
  %fromInner = getelementptr i64, ptr %fromSize, i64 1
  %toInner = getelementptr i64, ptr %toSize, i64 1
  %fewer = sub i64 %left, 1
  call void @baton.copy(i64 %width, i64 %rank, i64 %fewer, ptr %fromInner, ptr %toInner, ptr %fromSlice, ptr %toSlice)
  %next = add i64 %index, 1
  br label %test
done:
  ret void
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

static void define(Module &module, StringRef definitions) {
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

void baton::defineSupportFunctions(Module &module) {
  if (hasHalves(module))
    define(module, halfConversions);
  if (module.getFunction("memrefCopy"))
    define(module, stridedCopy);
}
