// Wraps the entry in a function with the C signature.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Buffers.h"
#include "baton/Transforms/Lowering/Export.h"
#include "baton/Transforms/Lowering/Signature.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Analysis/TargetLibraryInfo.h"

using namespace mlir;
using namespace baton;

namespace {
/// Builds the wrapper's body: reads the arguments, calls, writes the results.
class Wrapper {
public:
  /// With `outParameters`, the entry takes its results' buffers as arguments.
  Wrapper(const Signature &signature, FunctionOpInterface entry,
          bool outParameters);

  /// Null if the entry's type no longer follows from the signature.
  OwningOpRef<func::FuncOp> build(StringAttr callee);

private:
  OwningOpRef<func::FuncOp> declare();
  void viewBuffers();
  Value read(const Parameter &parameter, Type wanted);
  LogicalResult write(const Parameter &result, Value value);
  LogicalResult callFunc(StringAttr callee);
  LogicalResult callLLVM(StringAttr callee);
  void freeResult(Value descriptor, SmallVectorImpl<Value> &notOwned);

  Value &getBuffer(const Parameter &parameter) {
    return buffers[&parameter - signature.parameters.data()];
  }
  Value convert(Value value, Type type) {
    return UnrealizedConversionCastOp::create(builder, loc, type, value)
        .getResult(0);
  }

  const Signature &signature;
  FunctionOpInterface entry;
  Location loc;
  OpBuilder builder;
  Block *body = nullptr;
  /// One for each parameter. A result of dynamic shape has only its address.
  SmallVector<Value> buffers;
  /// The parameters that the entry takes, and those that it returns.
  SmallVector<const Parameter *> passed, returned;
};
} // namespace

/// A scalar or a vector, which is loaded and stored rather than viewed.
static bool isByValue(const Parameter &parameter) {
  return !isa<TensorType, MemRefType>(parameter.type);
}

Wrapper::Wrapper(const Signature &signature, FunctionOpInterface entry,
                 bool outParameters)
    : signature(signature), entry(entry), loc(entry.getLoc()),
      builder(entry.getContext()) {
  for (const Parameter &parameter : signature.parameters) {
    bool isPassed = !parameter.isResult ||
                    (outParameters && !isByValue(parameter) &&
                     ShapedType::isStaticShape(parameter.getShape()));
    (isPassed ? passed : returned).push_back(&parameter);
  }
}

/// Renames an entry that has the name of a C library function, because the
/// lowering may add calls to that function.
static std::string getLoweredName(const std::string &name) {
  llvm::LibFunc known;
  return llvm::TargetLibraryInfoImpl(llvm::Triple("x86_64-linux-gnu"))
                 .getLibFunc(name, known)
             ? name + ".entry"
             : name;
}

OwningOpRef<func::FuncOp> Wrapper::declare() {
  SmallVector<Type> types;
  for (const Parameter &parameter : signature.parameters) {
    MemRefType type = getDenseType(parameter.type);
    // Only a static memref can be passed as a bare pointer.
    bool isBare = type.hasStaticShape() && type.getNumElements() > 0;
    types.push_back(isBare ? type : getDenseType(type.getElementType()));
  }
  types.append(signature.countExtents(), builder.getIndexType());
  auto wrapper = func::FuncOp::create(loc, getLoweredName(signature.name),
                                      builder.getFunctionType(types, {}));
  UnitAttr unit = builder.getUnitAttr();
  wrapper->setAttr("llvm.bareptr", unit);

  // Memref arguments may overlap, which matters once one of them is written.
  bool hasInOut = llvm::any_of(signature.getArguments(),
                               [](const Parameter &p) { return p.isWritten; });
  for (auto [index, parameter] : llvm::enumerate(signature.parameters)) {
    if (parameter.isResult)
      wrapper.setArgAttr(index, resultMarker, unit);
    if (parameter.isResult || !hasInOut || !isa<MemRefType>(parameter.type))
      wrapper.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(), unit);
  }
  body = wrapper.addEntryBlock();
  builder.setInsertionPointToStart(body);
  return wrapper;
}

void Wrapper::viewBuffers() {
  ValueRange extents = body->getArguments().take_back(signature.countExtents());
  for (auto [parameter, pointer] :
       llvm::zip(signature.parameters, body->getArguments())) {
    MemRefType type = getDenseType(parameter.type);
    unsigned dynamic = type.getNumDynamicDims();
    if (parameter.isResult && dynamic > 0) {
      buffers.push_back(pointer);
      continue;
    }
    buffers.push_back(createDenseView(builder, loc, pointer, type,
                                      extents.take_front(dynamic)));
    extents = extents.drop_front(dynamic);
  }
}

static SmallVector<Value> getOrigin(OpBuilder &builder, Location loc,
                                    VectorType type) {
  return SmallVector<Value>(type.getRank(),
                            arith::ConstantIndexOp::create(builder, loc, 0));
}

static SmallVector<Value> getDynamicSizes(OpBuilder &builder, Location loc,
                                          Value buffer, MemRefType type) {
  SmallVector<Value> sizes;
  for (auto [dim, extent] : llvm::enumerate(type.getShape()))
    if (ShapedType::isDynamic(extent))
      sizes.push_back(memref::DimOp::create(builder, loc, buffer, dim));
  return sizes;
}

Value Wrapper::read(const Parameter &parameter, Type wanted) {
  Value buffer = getBuffer(parameter);
  if (auto memref = dyn_cast<MemRefType>(wanted)) {
    if (!memref::CastOp::areCastCompatible(buffer.getType(), memref))
      return nullptr;
    return builder.createOrFold<memref::CastOp>(loc, memref, buffer);
  }
  if (wanted != parameter.type)
    return nullptr;
  if (isa<TensorType>(wanted))
    return bufferization::ToTensorOp::create(builder, loc, wanted, buffer,
                                             /*restrict=*/true,
                                             /*writable=*/false);
  if (auto vector = dyn_cast<VectorType>(wanted))
    return vector::TransferReadOp::create(builder, loc, vector, buffer,
                                          getOrigin(builder, loc, vector),
                                          /*padding=*/std::nullopt);
  return memref::LoadOp::create(builder, loc, buffer, ValueRange());
}

static MemRefType getStridedType(Type type) {
  MemRefType dense = getDenseType(type);
  SmallVector<int64_t> strides(dense.getRank(), ShapedType::kDynamic);
  return MemRefType::Builder(dense).setLayout(
      StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic, strides));
}

LogicalResult Wrapper::write(const Parameter &result, Value value) {
  Value buffer = getBuffer(result);
  if (isByValue(result)) {
    if (value.getType() != result.type)
      return failure();
    if (auto vector = dyn_cast<VectorType>(result.type))
      vector::TransferWriteOp::create(builder, loc, value, buffer,
                                      getOrigin(builder, loc, vector));
    else
      memref::StoreOp::create(builder, loc, value, buffer, ValueRange());
    return success();
  }
  MemRefType type = getDenseType(result.type);
  if (!isa<RankedTensorType, MemRefType>(value.getType()) ||
      !memref::CastOp::areCastCompatible(getDenseType(value.getType()), type))
    return failure();
  // Any layout will do, so that bufferization never copies to get one.
  if (isa<TensorType>(value.getType()))
    value = bufferization::ToBufferOp::create(
        builder, loc, getStridedType(value.getType()), value,
        /*read_only=*/true);
  buffer = createDenseView(builder, loc, buffer, type,
                           getDynamicSizes(builder, loc, value, type));
  memref::CopyOp::create(builder, loc, value, buffer);
  return success();
}

LogicalResult Wrapper::callFunc(StringAttr callee) {
  if (entry.getNumArguments() != passed.size() ||
      entry.getNumResults() != returned.size())
    return failure();
  SmallVector<Value> operands;
  for (auto [parameter, argument] :
       llvm::zip(llvm::make_pointee_range(passed), entry.getArguments())) {
    if (!parameter.isWritten && isa<MemRefType>(argument.getType()) &&
        mayBeWritten(argument))
      getBuffer(parameter) = createCopy(builder, loc, getBuffer(parameter));
    operands.push_back(read(parameter, argument.getType()));
    if (!operands.back())
      return failure();
  }
  auto call = func::CallOp::create(builder, loc, callee, entry.getResultTypes(),
                                   operands);
  for (auto [result, value] : llvm::zip(returned, call.getResults()))
    if (failed(write(*result, value)))
      return failure();
  return success();
}

/// Frees a returned buffer, unless it is an argument, a global or an earlier
/// result.
void Wrapper::freeResult(Value descriptor, SmallVectorImpl<Value> &notOwned) {
  Value pointer = MemRefDescriptor(descriptor).allocatedPtr(builder, loc);
  Value null = LLVM::ZeroOp::create(builder, loc, pointer.getType());
  Value owned = pointer;
  for (Value other : notOwned)
    owned = LLVM::SelectOp::create(builder, loc,
                                   LLVM::ICmpOp::create(builder, loc,
                                                        LLVM::ICmpPredicate::eq,
                                                        pointer, other),
                                   null, owned);
  notOwned.push_back(pointer);
  LLVMTypeConverter converter(builder.getContext());
  MemRefType type = getDenseType(builder.getI8Type());
  Value toFree =
      MemRefDescriptor::fromStaticShape(builder, loc, converter, type, owned);
  memref::DeallocOp::create(builder, loc, convert(toFree, type));
}

LogicalResult Wrapper::callLLVM(StringAttr callee) {
  LLVMTypeConverter converter(builder.getContext());
  auto type = cast<LLVM::LLVMFunctionType>(entry.getFunctionType());
  bool usesBarePointers = type.getNumParams() == passed.size();

  // The conversion to LLVM gives globals this address in place of an
  // allocation's.
  Value global = LLVM::ConstantOp::create(builder, loc, builder.getI64Type(),
                                          int64_t(0xdeadbeef));
  SmallVector<Value> notOwned = {LLVM::IntToPtrOp::create(
      builder, loc, LLVM::LLVMPointerType::get(builder.getContext()), global)};
  SmallVector<Value> operands;
  for (const Parameter &parameter : llvm::make_pointee_range(passed)) {
    Value buffer = getBuffer(parameter);
    if (isByValue(parameter)) {
      operands.push_back(convert(read(parameter, parameter.type),
                                 converter.convertType(parameter.type)));
      continue;
    }
    auto memref = cast<MemRefType>(buffer.getType());
    // A descriptor starts with the allocated pointer, and the data pointer is
    // second.
    size_t address = operands.size() + !usesBarePointers;
    if (!parameter.isWritten && address < entry.getNumArguments() &&
        mayBeWritten(entry.getArgument(address)))
      buffer = createCopy(builder, loc, buffer);
    Value descriptor = convert(buffer, converter.convertType(memref));
    notOwned.push_back(MemRefDescriptor(descriptor).alignedPtr(builder, loc));
    if (usesBarePointers)
      operands.push_back(notOwned.back());
    else
      MemRefDescriptor::unpack(builder, loc, descriptor, memref, operands);
  }
  if (!llvm::equal(TypeRange(operands), type.getParams()))
    return failure();
  auto call = LLVM::CallOp::create(builder, loc, type, callee, operands);
  if (returned.empty())
    return success(call.getNumResults() == 0);

  SmallVector<Type> types;
  for (const Parameter *result : returned)
    types.push_back(isByValue(*result) ? result->type
                                       : getStridedType(result->type));
  if (converter.packFunctionResults(types) != type.getReturnType())
    return failure();
  SmallVector<Value> descriptors;
  for (auto [position, result] :
       llvm::enumerate(llvm::make_pointee_range(returned))) {
    Value value = call.getResult();
    if (types.size() > 1)
      value =
          LLVM::ExtractValueOp::create(builder, loc, value, int64_t(position));
    if (!isByValue(result))
      descriptors.push_back(value);
    if (failed(write(result, convert(value, types[position]))))
      return failure();
  }
  for (Value descriptor : descriptors)
    freeResult(descriptor, notOwned);
  return success();
}

OwningOpRef<func::FuncOp> Wrapper::build(StringAttr callee) {
  OwningOpRef<func::FuncOp> wrapper = declare();
  viewBuffers();
  if (isa<LLVM::LLVMFuncOp>(entry) ? failed(callLLVM(callee))
                                   : failed(callFunc(callee)))
    return nullptr;
  func::ReturnOp::create(builder, loc);
  return wrapper;
}

LogicalResult baton::exportC(RewriterBase &rewriter, ModuleOp module) {
  if (module->hasAttr(exportedMarker))
    return success();
  FailureOr<Signature> signature = Signature::recordedOn(module);
  if (failed(signature))
    return failure();
  SymbolTable symbols(module);
  auto entry = symbols.lookup<FunctionOpInterface>(signature->name);
  if (!entry || entry.isExternal())
    return emitError(module.getLoc())
           << "the entry '" << signature->name
           << "' is gone; a script must neither remove nor rename it";

  std::string name = signature->name + ".body";
  while (symbols.lookup(name))
    name += '_';
  StringAttr callee = rewriter.getStringAttr(name);
  OwningOpRef<func::FuncOp> wrapper;
  for (bool outParameters : {false, true})
    if (!wrapper)
      wrapper = Wrapper(*signature, entry, outParameters).build(callee);
  if (!wrapper)
    return emitError(entry.getLoc())
           << "the entry's type is now " << entry.getFunctionType()
           << ", which does not follow from its first one; a script may "
              "bufferize the arguments and results, but must keep them all";
  if (failed(symbols.rename(entry, callee)))
    return emitError(entry.getLoc(), "cannot find all uses of the entry");

  protectTensors(rewriter, module);
  for (auto function : module.getOps<FunctionOpInterface>()) {
    // A script that shares the module is no part of the kernel.
    if (!isa<func::FuncOp, LLVM::LLVMFuncOp>(*function))
      continue;
    function.setVisibility(SymbolTable::Visibility::Private);
    if (!function.isExternal())
      function->removeAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName());
  }
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPointAfter(entry);
  rewriter.insert(wrapper.release());
  module->setAttr(exportedMarker, rewriter.getUnitAttr());
  return success();
}
