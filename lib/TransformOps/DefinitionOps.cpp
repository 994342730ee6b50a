// Ops that name numbers, formulas and groups of values.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/DefinitionOps.h"
#include "ExpressionLists.h"
#include "Extension.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;

#define GET_OP_CLASSES
#include "baton/TransformOps/DefinitionOps.cpp.inc"

void baton::registerDefinitionOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/DefinitionOps.cpp.inc"
      >();
}

static SmallVector<StringRef> toNames(ArrayAttr names) {
  return llvm::to_vector(names.getAsValueRange<StringAttr>());
}

/// Each must be a name that an expression can use, and differ from the others.
static LogicalResult verifyNames(Operation *op, ArrayRef<StringRef> names) {
  for (StringRef name : names) {
    if (llvm::count(names, name) > 1)
      return emitError(op->getLoc()) << "'" << name << "' is named twice";
    if (!Expression::isName(name))
      return emitError(op->getLoc())
             << "'" << name << "' cannot be a name in an expression";
  }
  return success();
}

template <typename OpT>
static ParseResult parseDefinition(OpAsmParser &parser, OperationState &state) {
  auto &properties = state.getOrAddProperties<typename OpT::Properties>();
  if (succeeded(parser.parseOptionalKeyword("private")))
    properties.sym_visibility = parser.getBuilder().getStringAttr("private");
  if (parser.parseSymbolName(properties.sym_name))
    return failure();
  SmallVector<StringRef> names;
  if constexpr (std::is_same_v<OpT, FunctionOp>) {
    if (parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Paren, [&] {
          return parser.parseKeyword(&names.emplace_back());
        }))
      return failure();
    properties.parameters = parser.getBuilder().getStrArrayAttr(names);
  }
  SmallVector<OpAsmParser::UnresolvedOperand> params;
  SmallVector<Type> types;
  if (parser.parseEqual() ||
      parseExpression(parser, properties.body, params, types, names))
    return failure();
  if (!params.empty())
    return parser.emitError(params.front().location,
                            "a definition cannot use a param; a function "
                            "names its arguments without a '%'");
  return parser.parseOptionalAttrDict(state.attributes);
}

template <typename OpT>
static void printDefinition(OpAsmPrinter &printer, OpT op) {
  printer << (op.isPrivate() ? " private " : " ");
  printer.printSymbolName(op.getSymName());
  if constexpr (std::is_same_v<OpT, FunctionOp>)
    printer << "(" << llvm::join(toNames(op.getParameters()), ", ") << ")";
  printer << " = ";
  printExpression(printer, op, op.getBodyAttr(), {});
  printer.printOptionalAttrDict(op->getAttrs(), op.getAttributeNames());
}

static LogicalResult verifyDefinition(Operation *op, StringAttr body,
                                      ArrayRef<StringRef> parameters) {
  if (!isa<ModuleOp>(op->getParentOp()))
    return emitError(op->getLoc())
           << "a definition belongs beside the sequences, and not inside one";
  return success(succeeded(verifyNames(op, parameters)) &&
                 succeeded(verifyExpression(op, body, {}, parameters)));
}

ParseResult ConstantOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseDefinition<ConstantOp>(parser, state);
}

ParseResult FunctionOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseDefinition<FunctionOp>(parser, state);
}

void ConstantOp::print(OpAsmPrinter &printer) {
  printDefinition(printer, *this);
}

void FunctionOp::print(OpAsmPrinter &printer) {
  printDefinition(printer, *this);
}

LogicalResult ConstantOp::verify() {
  return verifyDefinition(*this, getBodyAttr(), {});
}

LogicalResult FunctionOp::verify() {
  return verifyDefinition(*this, getBodyAttr(), toNames(getParameters()));
}

DiagnosedSilenceableFailure ConstantOp::apply(transform::TransformRewriter &,
                                              transform::TransformResults &,
                                              transform::TransformState &) {
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure FunctionOp::apply(transform::TransformRewriter &,
                                              transform::TransformResults &,
                                              transform::TransformState &) {
  return DiagnosedSilenceableFailure::success();
}

Operation *baton::findDefinitionOp(Operation *user, StringRef name,
                                   SymbolTableCollection &symbols) {
  while ((user = user->getParentOfType<ModuleOp>()))
    if (Operation *found = symbols.getSymbolTable(user).lookup(name))
      return found;
  return nullptr;
}

std::optional<Definition> baton::getDefinition(Operation *op) {
  if (!isa_and_present<ConstantOp, FunctionOp>(op))
    return std::nullopt;
  auto function = dyn_cast<FunctionOp>(op);
  SmallVector<StringRef> names;
  if (function)
    names = toNames(function.getParameters());
  std::optional<Expression> body = Expression::parse(
      function ? function.getBody() : cast<ConstantOp>(op).getBody(),
      [](size_t, const Twine &) {}, names);
  if (!body)
    return std::nullopt;
  Definition definition{std::move(*body)};
  if (function)
    definition.parameters.emplace(names.begin(), names.end());
  return definition;
}

std::vector<Expression::Use> baton::getDefinitionUses(Operation *op) {
  SmallVector<StringRef> given;
  if (auto function = dyn_cast<FunctionOp>(op))
    given = toNames(function.getParameters());
  else if (auto record = dyn_cast<RecordOp>(op))
    given = toNames(record.getNames());
  std::vector<Expression::Use> uses;
  mapInherentAttributes(op, [&](Attribute attribute) {
    auto text = dyn_cast<StringAttr>(attribute);
    if (text && text.getType() == getIntegersType(op->getContext()))
      if (auto parsed =
              Expression::parse(text, [](size_t, const Twine &) {}, given))
        llvm::append_range(uses, parsed->getUses());
    return attribute;
  });
  return uses;
}

ParseResult RecordOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<StringRef> names;
  SmallVector<Attribute> texts;
  SmallVector<int32_t> counts;
  auto parseValue = [&]() -> ParseResult {
    StringAttr text;
    size_t before = state.operands.size();
    if (parseAndResolve(parser, state, text, names))
      return failure();
    texts.push_back(text);
    counts.push_back(static_cast<int32_t>(state.operands.size() - before));
    return success();
  };
  if (*parser.getCurrentLocation().getPointer() == '%' &&
      (parseValue() || parser.parseKeyword("with")))
    return failure();
  if (parser.parseCommaSeparatedList([&]() -> ParseResult {
        StringRef name;
        if (parser.parseKeyword(&name) || parser.parseEqual() || parseValue())
          return failure();
        names.push_back(name);
        return success();
      }))
    return failure();
  Builder &builder = parser.getBuilder();
  auto &properties = state.getOrAddProperties<Properties>();
  properties.names = builder.getStrArrayAttr(names);
  properties.expressions = builder.getArrayAttr(texts);
  properties.param_counts = builder.getDenseI32ArrayAttr(counts);
  state.addTypes(builder.getType<transform::AnyParamType>());
  return parser.parseOptionalAttrDict(state.attributes);
}

static auto listFields(RecordOp op) {
  auto values = listExpressions(op);
  values.erase(values.begin(), values.begin() + op.hasBase());
  return values;
}

void RecordOp::print(OpAsmPrinter &printer) {
  if (hasBase())
    printer << ' ' << getOperand(0) << " with";
  llvm::ListSeparator comma(",");
  for (auto [name, value] : llvm::zip(toNames(getNames()), listFields(*this))) {
    printer << StringRef(comma);
    printer.printNewline();
    printer << "    " << name << " = ";
    printExpression(printer, *this, value.first, value.second);
  }
  printer.printOptionalAttrDict((*this)->getAttrs(), getAttributeNames());
}

LogicalResult RecordOp::verify() {
  SmallVector<StringRef> names = toNames(getNames());
  if (names.empty() || getExpressions().size() != names.size() + hasBase() ||
      getParamCounts().size() != getExpressions().size())
    return emitOpError("needs one expression for each name");
  if (hasBase() && (getParamCounts().front() != 1 ||
                    !isBareParam(listExpressions(*this).front().first)))
    return emitOpError("needs one param to copy");
  for (auto [index, value] : llvm::enumerate(listFields(*this)))
    if (failed(verifyExpression(*this, value.first, value.second,
                                ArrayRef(names).take_front(index))))
      return failure();
  return verifyNames(*this, names);
}

DiagnosedSilenceableFailure
RecordOp::apply(transform::TransformRewriter &,
                transform::TransformResults &results,
                transform::TransformState &state) {
  auto fields = std::make_shared<ExpressionValue::Record>();
  SmallVector<StringRef> names = toNames(getNames());
  if (hasBase())
    names.insert(names.begin(), "");
  for (auto [name, expression] : llvm::zip(names, listExpressions(*this))) {
    ExpressionValue value;
    DiagnosedSilenceableFailure status = evaluate(
        *this, state, expression.first, expression.second, value, fields.get());
    if (!status.succeeded())
      return status;
    if (!name.empty())
      fields->insert_or_assign(name.str(), std::move(value));
    else if (value.record)
      *fields = *value.record;
    else
      return emitSilenceableError()
             << "expected a record to copy, but got " << value.format();
  }
  results.setParams(cast<OpResult>(getResult()),
                    toParams(getContext(), {.record = fields}));
  return DiagnosedSilenceableFailure::success();
}
