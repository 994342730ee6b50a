// Compiles the LLVM dialect to machine code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Execution/CodeGen.h"
#include "Passes.h"
#include "baton/Support/Isolation.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/OpenMP/OpenMPToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using baton::Arithmetic;
using baton::CodeFormat;
using baton::CodeOptions;

/// Scripts do the vectorizing and the unrolling. This only tidies what the
/// lowering leaves: descriptors, index arithmetic, and accumulators in memory.
static constexpr StringLiteral pipeline =
    "cgscc(inline),"
    "function(sroa,early-cse<memssa>,simplifycfg,"
    "instcombine<no-verify-fixpoint>,reassociate,"
    "loop-mssa(licm<no-allowspeculation>,loop-rotate,licm),simplifycfg,"
    "loop(loop-idiom,indvars,loop-deletion),"
    "sroa,gvn,memcpyopt,dse,loop-mssa(licm),vector-combine,"
    "instcombine<no-verify-fixpoint>,adce,simplifycfg),"
    "globaldce";
static constexpr StringLiteral vectorizingPipeline =
    "function(loop-vectorize,instcombine<no-verify-fixpoint>,simplifycfg)";
/// A larger constant than this is emitted as plain bytes.
static constexpr size_t readableConstantBytes = 4096;

void baton::initializeTargets() {
  [[maybe_unused]] static const bool once = [] {
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    return true;
  }();
}

static Expected<std::unique_ptr<TargetMachine>>
createMachine(const baton::Target &target) {
  baton::initializeTargets();
  Triple triple(target.triple);
  std::string message;
  const Target *backend = TargetRegistry::lookupTarget(triple, message);
  if (!backend)
    return createStringError(message);
  return std::unique_ptr<TargetMachine>(backend->createTargetMachine(
      triple, target.cpu, target.features, TargetOptions(), Reloc::PIC_,
      std::nullopt, CodeGenOptLevel::Default));
}

static void optimize(Module &module, TargetMachine &machine, StringRef passes) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  ModulePassManager manager;
  cantFail(builder.parsePassPipeline(manager, passes));
  manager.run(module, modules);
}

/// Makes `entry` the only export. Helpers get names that are not C identifiers,
/// so that they cannot intercept a call to libm which code generation adds.
static void internalize(Module &module, Function &entry) {
  for (GlobalObject &object : module.global_objects()) {
    if (&object == &entry || object.isDeclaration() ||
        object.getName().starts_with("llvm."))
      continue;
    object.setLinkage(GlobalValue::InternalLinkage);
    object.setComdat(nullptr);
    object.setName(object.getName() + ".local");
  }
}

/// Fills each temporary buffer with the byte in `garbage`, which exposes reads
/// of uninitialized memory. glibc would skip the small ones.
static void poisonBuffers(Module &module, GlobalVariable *garbage) {
  for (Function &function : module) {
    for (Instruction &instruction : instructions(function)) {
      IRBuilder<> builder(module.getContext());
      Value *size = nullptr;
      if (auto *call = dyn_cast<CallInst>(&instruction);
          call && call->getCalledOperand()->getName() == "malloc")
        size = call->getArgOperand(0);
      else if (auto *buffer = dyn_cast<AllocaInst>(&instruction))
        if (auto bytes = buffer->getAllocationSize(module.getDataLayout());
            bytes && !bytes->isScalable())
          size = builder.getInt64(bytes->getFixedValue());
      if (!size)
        continue;
      builder.SetInsertPoint(instruction.getNextNode());
      builder.CreateMemSet(&instruction,
                           builder.CreateLoad(builder.getInt8Ty(), garbage),
                           size, std::nullopt);
    }
  }
}

/// Adds a function that takes the entry's arguments from an array.
static void addTrampoline(Function &entry, bool poisons) {
  IRBuilder<> builder(entry.getContext());
  entry.addFnAttr(Attribute::NoInline);
  Function *trampoline = Function::Create(
      FunctionType::get(builder.getVoidTy(), builder.getPtrTy(), false),
      GlobalValue::ExternalLinkage, baton::runnableSymbol, entry.getParent());
  builder.SetInsertPoint(
      BasicBlock::Create(entry.getContext(), "", trampoline));
  auto load = [&](Type *type, size_t position) {
    return builder.CreateLoad(
        type, builder.CreateConstGEP1_64(builder.getInt64Ty(),
                                         trampoline->getArg(0), position));
  };
  SmallVector<Value *> arguments;
  for (Argument &argument : entry.args())
    arguments.push_back(load(argument.getType(), argument.getArgNo()));
  if (poisons) {
    auto *garbage = new GlobalVariable(
        *entry.getParent(), builder.getInt8Ty(), /*isConstant=*/false,
        GlobalValue::InternalLinkage, builder.getInt8(0), "baton.garbage");
    builder.CreateStore(load(builder.getInt8Ty(), entry.arg_size()), garbage);
    poisonBuffers(*entry.getParent(), garbage);
  }
  builder.CreateCall(&entry, arguments);
  builder.CreateRetVoid();
}

static void describeTarget(Module &module, const baton::Target &target) {
  for (Function &function : module) {
    if (function.isDeclaration())
      continue;
    function.setDoesNotThrow();
    function.addFnAttr("target-cpu", target.cpu);
    function.addFnAttr("target-features", target.features);
    // Some CPUs' tuning would otherwise split the widest vectors in two.
    function.addFnAttr("prefer-vector-width", utostr(target.vectorBits));
  }
}

static void allowContraction(Module &module) {
  for (Function &function : module)
    for (Instruction &instruction : instructions(function))
      if (isa<BinaryOperator, UnaryOperator>(instruction) &&
          isa<FPMathOperator>(instruction))
        instruction.setHasAllowContract(true);
}

static Expected<std::string> emit(Module &module, TargetMachine &machine,
                                  CodeFormat format) {
  SmallString<0> code;
  raw_svector_ostream stream(code);
  if (format == CodeFormat::LLVMIR) {
    module.print(stream, nullptr);
    return code.str().str();
  }
  legacy::PassManager passes;
  if (machine.addPassesToEmitFile(passes, stream, nullptr,
                                  format == CodeFormat::Assembly
                                      ? CodeGenFileType::AssemblyFile
                                      : CodeGenFileType::ObjectFile))
    return createStringError("LLVM cannot emit code for this target");
  passes.run(module);
  return code.str().str();
}

static StringRef findEntryName(mlir::ModuleOp lowered) {
  for (auto function : lowered.getOps<mlir::FunctionOpInterface>())
    if (!function.isExternal() && function.isPublic())
      return function.getName();
  return "";
}

/// LLVM would make a constant for each innermost row of a model's weights, and
/// then emit each number on its own, which takes seconds.
static void flattenConstants(mlir::ModuleOp lowered) {
  for (auto global : lowered.getOps<mlir::LLVM::GlobalOp>()) {
    auto values =
        dyn_cast_if_present<mlir::ElementsAttr>(global.getValueAttr());
    if (!values || !values.getElementType().isIntOrFloat())
      continue;
    ArrayRef<char> bytes;
    if (auto dense = dyn_cast<mlir::DenseIntOrFPElementsAttr>(values))
      bytes = dense.getRawData();
    else if (auto resource = dyn_cast<mlir::DenseResourceElementsAttr>(values))
      bytes = resource.getData();
    uint64_t bits = values.getElementType().getIntOrFloatBitWidth();
    if (bytes.size() <= readableConstantBytes || bits < 8 ||
        !isPowerOf2_64(bits) || bytes.size() * 8 != bits * values.size() ||
        isa<mlir::VectorType>(values.getType()))
      continue;
    mlir::Builder builder(global);
    global.setValueAttr(
        builder.getStringAttr(StringRef(bytes.data(), bytes.size())));
    global.setGlobalType(
        mlir::LLVM::LLVMArrayType::get(builder.getI8Type(), bytes.size()));
    global.setAlignment(std::max(global.getAlignment().value_or(0), bits / 8));
  }
}

static Expected<std::string> compile(mlir::ModuleOp lowered,
                                     TargetMachine &machine,
                                     const baton::Target &target,
                                     const CodeOptions &options) {
  mlir::MLIRContext &mlirContext = *lowered.getContext();
  mlir::registerBuiltinDialectTranslation(mlirContext);
  mlir::registerLLVMDialectTranslation(mlirContext);
  mlir::registerOpenMPDialectTranslation(mlirContext);
  DataLayout layout = machine.createDataLayout();
  lowered->setAttr(
      "llvm.data_layout",
      mlir::StringAttr::get(&mlirContext, layout.getStringRepresentation()));
  lowered->setAttr("llvm.target_triple",
                   mlir::StringAttr::get(&mlirContext, target.triple));

  flattenConstants(lowered);

  LLVMContext context;
  std::unique_ptr<Module> module =
      mlir::translateModuleToLLVMIR(lowered, context, "baton");
  if (!module)
    return createStringError("the lowering left ops that LLVM cannot compile");
  Function *entry = module->getFunction(findEntryName(lowered));
  if (!entry)
    return createStringError("the lowering left no public function");
  module->setPICLevel(PICLevel::BigPIC);
  internalize(*module, *entry);
  if (options.format == CodeFormat::Runnable) {
    entry->setName("baton.kernel");
    addTrampoline(*entry, options.arithmetic != Arithmetic::Fused);
  } else if (!options.symbol.empty()) {
    entry->setName(options.symbol);
    if (entry->getName() != options.symbol)
      return createStringError(
          "cannot export a function called '" + options.symbol +
          "', as the kernel calls one of that name; choose "
          "another with --name");
  }
  describeTarget(*module, target);

  if (options.arithmetic == Arithmetic::Noisy)
    baton::addRoundingNoise(*module);
  if (options.arithmetic != Arithmetic::Fused)
    baton::makeStrict(*module);
  optimize(*module, machine, pipeline);
  if (options.vectorizes)
    optimize(*module, machine, vectorizingPipeline);
  if (options.arithmetic == Arithmetic::Fused)
    allowContraction(*module);
  baton::mendLoads(*module, machine);
  baton::checkAllocations(*module);
  baton::defineSupportFunctions(*module);
  return emit(*module, machine, options.format);
}

Expected<std::string> baton::generateCode(mlir::ModuleOp lowered,
                                          const Target &target,
                                          const CodeOptions &options) {
  Expected<std::unique_ptr<TargetMachine>> machine = createMachine(target);
  if (!machine)
    return machine.takeError();
  return runIsolated("LLVM", options.timeLimit, [&] {
    return compile(lowered, **machine, target, options);
  });
}

Expected<std::string> baton::generateCaller(StringRef symbol, unsigned count,
                                            const Target &target) {
  Expected<std::unique_ptr<TargetMachine>> machine = createMachine(target);
  if (!machine)
    return machine.takeError();
  LLVMContext context;
  Module module("baton", context);
  module.setDataLayout((*machine)->createDataLayout());
  // Pointers and extents are passed alike.
  SmallVector<Type *> words(count, Type::getInt64Ty(context));
  addTrampoline(*Function::Create(
                    FunctionType::get(Type::getVoidTy(context), words, false),
                    GlobalValue::ExternalLinkage, symbol, module),
                /*poisons=*/false);
  return emit(module, **machine, CodeFormat::Runnable);
}

/// Whether the code generator may use this x86 feature for ordinary code. The
/// other features are for system code or intrinsics, and virtual machines often
/// hide them.
static bool isUsedUnasked(StringRef feature) {
  for (StringRef family :
       {"sse", "ssse", "avx", "fma", "f16c", "bmi", "lzcnt", "popcnt", "movbe",
        "gfni", "xop", "tbm", "egpr", "ndd", "push2pop2", "ppx", "ccmp"})
    if (feature.starts_with(family))
      return true;
  return false;
}

Error baton::checkHostCanRun(const Target &target) {
  auto refuse = [&](const Twine &reason) {
    return createStringError("this machine cannot run code for '" + target.cpu +
                             "': " + reason +
                             "; 'baton compile' can still build it");
  };
  Triple host(sys::getProcessTriple());
  if (host.getArch() != Triple(target.triple).getArch())
    return refuse("it is " + host.getArchName());
  Expected<std::unique_ptr<TargetMachine>> machine = createMachine(target);
  if (!machine)
    return machine.takeError();
  StringMap<bool> present = sys::getHostCPUFeatures();
  SmallVector<StringRef> missing;
  for (const SubtargetFeatureKV &feature :
       (*machine)->getMCSubtargetInfo()->getEnabledProcessorFeatures()) {
    auto known = present.find(feature.Key);
    if (known != present.end() && !known->second &&
        (!host.isX86() || isUsedUnasked(feature.Key)))
      missing.push_back(feature.Key);
  }
  if (!missing.empty())
    return refuse("it lacks " + join(missing, ", "));
  return Error::success();
}
