// A kernel's arguments and results, as its C caller sees them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Signature.h"
#include "baton/Transforms/Lowering/Buffers.h"
#include "baton/Transforms/Lowering/Export.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace baton;

static constexpr StringLiteral recordName = "baton.entry";

Type Parameter::getElementType() const { return getElementTypeOrSelf(type); }

ArrayRef<int64_t> Parameter::getShape() const {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.getShape() : ArrayRef<int64_t>();
}

std::string Parameter::getName() const {
  return (isResult ? "result " : "argument ") + std::to_string(position);
}

/// Why C cannot pass `type`, or "".
static StringRef findObstacle(Type type) {
  Type element = getElementTypeOrSelf(type);
  bool isInteger = element.isInteger() &&
                   llvm::is_contained({1U, 8U, 16U, 32U, 64U},
                                      element.getIntOrFloatBitWidth());
  if (!isInteger &&
      !isa<IndexType, Float16Type, BFloat16Type, Float32Type, Float64Type>(
          element))
    return "elements must be f16, bf16, f32, f64, i1, i8, i16, i32, i64 or "
           "index";
  if (isa<UnrankedTensorType, UnrankedMemRefType>(type))
    return "it needs a rank";
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.getEncoding())
    return "data is dense, without an encoding";
  if (auto vector = dyn_cast<VectorType>(type);
      vector && (vector.isScalable() || element.isInteger(1)))
    return "a vector must have a fixed size, and whole bytes as elements";
  if (auto memref = dyn_cast<MemRefType>(type); memref && !canBeDense(memref))
    return "data is dense and row-major, in the default memory space";
  return "";
}

static FailureOr<Signature> describe(StringRef name, FunctionType type,
                                     Location loc) {
  Signature signature{name.str()};
  for (bool isResult : {false, true}) {
    for (auto [position, each] :
         llvm::enumerate(isResult ? type.getResults() : type.getInputs())) {
      Parameter parameter{each, unsigned(position), isResult, isResult};
      if (StringRef obstacle = findObstacle(each); !obstacle.empty())
        return emitError(loc) << "cannot pass " << parameter.getName()
                              << " of type " << each << " from C: " << obstacle;
      signature.parameters.push_back(parameter);
    }
  }
  return signature;
}

FailureOr<Signature> Signature::of(FunctionOpInterface entry) {
  auto type = dyn_cast<FunctionType>(entry.getFunctionType());
  if (!type || entry.isExternal())
    return emitError(entry.getLoc(),
                     "the entry must be a func.func with a body");
  if (entry->getParentOp()->hasAttr(exportedMarker))
    return emitError(entry.getLoc(),
                     "this function has its C interface already; "
                     "start from the payload before lowering");
  FailureOr<Signature> signature =
      describe(entry.getName(), type, entry.getLoc());
  if (failed(signature))
    return failure();
  for (auto [argument, parameter] :
       llvm::zip(entry.getArguments(), signature->parameters))
    parameter.isWritten =
        isa<MemRefType>(parameter.type) && mayBeWritten(argument);
  return signature;
}

static FailureOr<Signature> ofOnlyPublicFunction(ModuleOp module) {
  auto entries = llvm::filter_to_vector(
      module.getOps<func::FuncOp>(), [](func::FuncOp function) {
        return !function.isExternal() && function.isPublic();
      });
  if (entries.size() != 1)
    return emitError(module.getLoc())
           << "expected one public function to export, found " << entries.size()
           << "; make the others private";
  return Signature::of(entries.front());
}

FailureOr<Signature> Signature::recordedOn(ModuleOp module) {
  if (!module->hasAttr(recordName))
    return ofOnlyPublicFunction(module);
  auto malformed = [&] {
    return emitError(module.getLoc())
           << "'" << recordName
           << "' must hold a 'name', a function 'type', and 'written' with a "
              "boolean for each argument";
  };
  auto record = module->getAttrOfType<DictionaryAttr>(recordName);
  if (!record)
    return malformed();
  auto name = record.getAs<StringAttr>("name");
  auto typeAttr = record.getAs<TypeAttr>("type");
  auto written = record.getAs<DenseBoolArrayAttr>("written");
  auto type = typeAttr ? dyn_cast<FunctionType>(typeAttr.getValue()) : nullptr;
  if (!name || !type || !written || written.size() != type.getNumInputs())
    return malformed();
  FailureOr<Signature> signature = describe(name, type, module.getLoc());
  if (succeeded(signature))
    for (auto [flag, parameter] :
         llvm::zip(written.asArrayRef(), signature->parameters))
      parameter.isWritten = flag;
  return signature;
}

void Signature::attachTo(ModuleOp module) const {
  Builder builder(module);
  auto entry = module.lookupSymbol<FunctionOpInterface>(name);
  SmallVector<Type> inputs, results;
  SmallVector<bool> written;
  for (const Parameter &argument : getArguments()) {
    inputs.push_back(argument.type);
    written.push_back(argument.isWritten);
    if (entry && isa<TensorType>(argument.type))
      entry.setArgAttr(argument.position, "bufferization.writable",
                       builder.getBoolAttr(false));
  }
  for (const Parameter &result : getResults())
    results.push_back(result.type);
  module->setAttr(
      recordName,
      builder.getDictionaryAttr(
          {{"name", builder.getStringAttr(name)},
           {"type", TypeAttr::get(builder.getFunctionType(inputs, results))},
           {"written", builder.getDenseBoolArrayAttr(written)}}));
}

ArrayRef<Parameter> Signature::getArguments() const {
  return ArrayRef(parameters).take_until([](const Parameter &parameter) {
    return parameter.isResult;
  });
}

ArrayRef<Parameter> Signature::getResults() const {
  return ArrayRef(parameters).drop_front(getArguments().size());
}

unsigned Signature::countExtents() const {
  unsigned count = 0;
  for (const Parameter &argument : getArguments())
    count += llvm::count_if(argument.getShape(), ShapedType::isDynamic);
  return count;
}
