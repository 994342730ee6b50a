// Builds a standalone reproducer for one step of a script.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Reproducer.h"
#include "baton/Schedule/Inputs.h"
#include "baton/Schedule/Script.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace baton;
using namespace mlir::transform;

namespace {

/// Builds handles in a new script, by marking ops of the copied payload.
class HandleBuilder {
public:
  HandleBuilder(ImplicitLocOpBuilder &builder, Value root,
                const IRMapping &copies)
      : builder(builder), root(root), copies(copies),
        anyOp(builder.getType<AnyOpType>()) {}

  /// Null if it cannot be done.
  Value build(Type type, ArrayRef<MappedValue> entities);

private:
  Value matchMark(Type type, int64_t mark);
  Value buildOp(Type type, Operation *op);
  Value buildValue(Type type, Value value);
  Value buildEmpty(Type type);

  static constexpr StringLiteral markName = "baton.target_of_step";

  ImplicitLocOpBuilder &builder;
  Value root;
  const IRMapping &copies;
  Type anyOp;
  DenseMap<Operation *, int64_t> marks;
};

} // namespace

Value HandleBuilder::matchMark(Type type, int64_t mark) {
  OperationState match(builder.getLoc(), "transform.structured.match", root,
                       type);
  match.addAttribute("op_attrs",
                     builder.getDictionaryAttr(NamedAttribute(
                         markName, builder.getI64IntegerAttr(mark))));
  return builder.create(match)->getResult(0);
}

Value HandleBuilder::buildOp(Type type, Operation *op) {
  Operation *copy = copies.lookupOrNull(op);
  if (!copy)
    return nullptr;
  int64_t mark = marks.try_emplace(op, marks.size()).first->second;
  copy->setAttr(markName, builder.getI64IntegerAttr(mark));
  return matchMark(type, mark);
}

Value HandleBuilder::buildValue(Type type, Value value) {
  // A block argument can be reached only through a use.
  auto result = dyn_cast<OpResult>(value);
  if (!result && value.use_empty())
    return nullptr;
  Value owner =
      buildOp(anyOp, result ? result.getOwner() : *value.user_begin());
  if (!owner)
    return nullptr;
  if (result)
    return GetResultOp::create(builder, type, owner,
                               ArrayRef<int64_t>(result.getResultNumber()));
  return GetOperandOp::create(
      builder, type, owner,
      ArrayRef<int64_t>(value.use_begin()->getOperandNumber()));
}

Value HandleBuilder::buildEmpty(Type type) {
  if (isa<TransformHandleTypeInterface>(type))
    return matchMark(type, -1);
  Value none = matchMark(anyOp, -1);
  if (isa<TransformValueHandleTypeInterface>(type))
    return GetResultOp::create(builder, type, none, ArrayRef<int64_t>(0L));
  // Get an empty handle of the right type from a loop with no iterations.
  auto loop = ForeachOp::create(builder, TypeRange(type), ValueRange(none),
                                /*with_zip_shortest=*/false);
  OpBuilder::InsertionGuard guard(builder);
  builder.createBlock(&loop.getBody(), {}, anyOp, builder.getLoc());
  Value unused =
      ParamConstantOp::create(builder, type, builder.getI64IntegerAttr(0));
  YieldOp::create(builder, unused);
  return loop.getResult(0);
}

Value HandleBuilder::build(Type type, ArrayRef<MappedValue> entities) {
  if (entities.empty())
    return buildEmpty(type);
  auto pieces = llvm::map_to_vector(entities, [&](MappedValue entity) -> Value {
    if (auto *op = dyn_cast<Operation *>(entity))
      return buildOp(type, op);
    if (auto value = dyn_cast<Value>(entity))
      return buildValue(type, value);
    return ParamConstantOp::create(builder, type, cast<Attribute>(entity));
  });
  if (llvm::is_contained(pieces, Value()))
    return nullptr;
  return pieces.size() == 1 ? pieces.front()
                            : MergeHandlesOp::create(builder, type, pieces);
}

static NamedSequenceOp createMain(ImplicitLocOpBuilder &builder) {
  NamedAttribute readonly(TransformDialect::kArgReadOnlyAttrName,
                          builder.getUnitAttr());
  auto main = NamedSequenceOp::create(
      builder, mainSequence, builder.getType<AnyOpType>(), TypeRange(),
      [](OpBuilder &body, Location location, BlockArgument) {
        YieldOp::create(body, location);
      });
  main.setArgAttrs(0, readonly);
  return main;
}

OwningOpRef<ModuleOp> baton::createReproducer(const Step &step) {
  IRMapping copies;
  OwningOpRef<ModuleOp> file =
      cast<ModuleOp>(step.state.getTopLevel()->clone(copies));
  ModuleOp script = createScriptModule(step.op->getLoc()).release();
  file->push_back(script);
  auto builder =
      ImplicitLocOpBuilder::atBlockEnd(step.op->getLoc(), script.getBody());
  if (step.isCompound())
    for (Operation &callee :
         step.original->getParentOfType<ModuleOp>().getOps())
      if (SymbolTable::getSymbolName(&callee) != mainSequence)
        builder.clone(callee);
  NamedSequenceOp main = createMain(builder);
  builder.setInsertionPointToStart(&main.front());

  SetVector<Value> operands(llvm::from_range, step.original->getOperands());
  getUsedValuesDefinedAbove(step.original->getRegions(), operands);
  HandleBuilder handles(builder, main.getArgument(0), copies);
  IRMapping rebuilt;
  for (Value operand : operands) {
    Value handle = handles.build(
        operand.getType(), step.getContents(step.getRunningHandle(operand)));
    if (!handle)
      return nullptr;
    rebuilt.map(operand, handle);
  }
  builder.clone(*step.original, rebuilt);
  return file;
}
