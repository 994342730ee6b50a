// Ops that compute with params, and act on the results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/ParamOps.h"

#include "BoundAttributes.h"
#include "Extension.h"
#include "Regions.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace baton;

#define GET_OP_CLASSES
#include "baton/TransformOps/ParamOps.cpp.inc"

void baton::registerParamOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/ParamOps.cpp.inc"
      >();
}

/// Parses an expression, and adds its params to the operands of `state`.
static ParseResult parseAndResolve(OpAsmParser &parser, OperationState &state,
                                   StringAttr &text) {
  SmallVector<OpAsmParser::UnresolvedOperand> params;
  SmallVector<Type> types;
  return failure(parseExpression(parser, text, params, types) ||
                 parser.resolveOperands(params, types, parser.getNameLoc(),
                                        state.operands));
}

/// Parses expressions between commas, each after what `parsePrefix` takes.
template <typename OpT>
static ParseResult parseExpressions(OpAsmParser &parser, OperationState &state,
                                    function_ref<ParseResult()> parsePrefix) {
  SmallVector<Attribute> texts;
  SmallVector<int32_t> counts;
  if (parser.parseCommaSeparatedList([&]() -> ParseResult {
        StringAttr text;
        size_t before = state.operands.size();
        if (parsePrefix() || parseAndResolve(parser, state, text))
          return failure();
        texts.push_back(text);
        counts.push_back(static_cast<int32_t>(state.operands.size() - before));
        return success();
      }))
    return failure();
  auto &properties = state.getOrAddProperties<typename OpT::Properties>();
  properties.expressions = parser.getBuilder().getArrayAttr(texts);
  properties.param_counts = parser.getBuilder().getDenseI32ArrayAttr(counts);
  return success();
}

/// Each expression's text, with its params.
template <typename OpT>
static SmallVector<std::pair<StringAttr, ValueRange>> listExpressions(OpT op) {
  SmallVector<std::pair<StringAttr, ValueRange>> list;
  for (auto [text, params] : llvm::zip(op.getExpressions(), op.getParams()))
    list.emplace_back(cast<StringAttr>(text), params);
  return list;
}

template <typename OpT>
static LogicalResult verifyExpressions(OpT op, size_t wanted, StringRef what) {
  if (wanted == 0 || op.getExpressions().size() != wanted ||
      op.getParamCounts().size() != wanted)
    return op.emitOpError() << "needs one expression for each " << what;
  for (auto [text, params] : listExpressions(op))
    if (failed(verifyExpression(op, text, params)))
      return failure();
  return success();
}

static DiagnosedSilenceableFailure
applyRegion(Region &region, transform::TransformResults &results,
            transform::TransformState &state) {
  auto scope = state.make_region_scope(region);
  DiagnosedSilenceableFailure status = applyBody(region.front(), state);
  if (status.succeeded())
    transform::detail::forwardTerminatorOperands(&region.front(), state,
                                                 results);
  return status;
}

static void printBody(OpAsmPrinter &printer, Region &region) {
  printer << ' ';
  printer.printRegion(region, /*printEntryBlockArgs=*/false,
                      region.getParentOp()->getNumResults() != 0);
}

ParseResult EvalOp::parse(OpAsmParser &parser, OperationState &state) {
  auto addResult = [&] {
    state.addTypes(getIntegersType(parser.getContext()));
    return success();
  };
  return failure(parseExpressions<EvalOp>(parser, state, addResult) ||
                 parser.parseOptionalAttrDict(state.attributes));
}

void EvalOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  llvm::interleaveComma(listExpressions(*this), printer, [&](auto expression) {
    printExpression(printer, *this, expression.first, expression.second);
  });
  printer.printOptionalAttrDict((*this)->getAttrs(), getAttributeNames());
}

LogicalResult EvalOp::verify() {
  return verifyExpressions(*this, getNumResults(), "result");
}

DiagnosedSilenceableFailure EvalOp::apply(transform::TransformRewriter &,
                                          transform::TransformResults &results,
                                          transform::TransformState &state) {
  for (auto [result, expression] :
       llvm::zip(getResults(), listExpressions(*this))) {
    Integers values;
    DiagnosedSilenceableFailure status =
        evaluate(*this, state, expression.first, expression.second, values);
    if (!status.succeeded())
      return status;
    setIntegers(results, result, values);
  }
  return DiagnosedSilenceableFailure::success();
}

LogicalResult RequireOp::verify() {
  return verifyExpression(*this, getConditionAttr(), getParams());
}

void RequireOp::getEffects(Effects &effects) {
  getObservableEffects(*this, effects);
}

DiagnosedSilenceableFailure RequireOp::apply(transform::TransformRewriter &,
                                             transform::TransformResults &,
                                             transform::TransformState &state) {
  Integers values;
  DiagnosedSilenceableFailure status =
      evaluate(*this, state, getConditionAttr(), getParams(), values);
  if (!status.succeeded() || !llvm::is_contained(values, 0))
    return status;
  return emitSilenceableFailure(getLoc())
         << getMessage().value_or("a constraint does not hold") << ": "
         << describeExpression(state, getConditionAttr(), getParams());
}

ParseResult IfOp::parse(OpAsmParser &parser, OperationState &state) {
  Region &thenRegion = *state.addRegion(), &elseRegion = *state.addRegion();
  auto parseBody = [&](Region &region) {
    if (parser.parseRegion(region))
      return failure();
    ensureTerminator(region, parser.getBuilder(), state.location);
    return success();
  };
  if (parseAndResolve(parser, state,
                      state.getOrAddProperties<Properties>().condition))
    return failure();
  // Several result types may be written with or without parentheses.
  if (succeeded(parser.parseOptionalArrow())) {
    bool parenthesized = succeeded(parser.parseOptionalLParen());
    if (parser.parseTypeList(state.types) ||
        (parenthesized && parser.parseRParen()))
      return failure();
  }
  return failure(parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
                 failed(parseBody(thenRegion)) ||
                 (succeeded(parser.parseOptionalKeyword("else")) &&
                  failed(parseBody(elseRegion))));
}

void IfOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printExpression(printer, *this, getConditionAttr(), getParams());
  printer.printOptionalArrowTypeList(getResultTypes());
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(),
                                           getAttributeNames());
  printBody(printer, getThenRegion());
  if (!getElseRegion().empty()) {
    printer << " else";
    printBody(printer, getElseRegion());
  }
}

LogicalResult IfOp::verify() {
  for (Region *region : getRegions())
    if (!region->empty() &&
        failed(verifyBody(region->front(), getResultTypes())))
      return failure();
  return verifyExpression(*this, getConditionAttr(), getParams());
}

void IfOp::getEffects(Effects &effects) { getRegionEffects(*this, effects); }

DiagnosedSilenceableFailure IfOp::apply(transform::TransformRewriter &,
                                        transform::TransformResults &results,
                                        transform::TransformState &state) {
  int64_t condition = 0;
  DiagnosedSilenceableFailure status =
      evaluate(*this, state, getConditionAttr(), getParams(), condition);
  if (!status.succeeded())
    return status;
  Region &region = condition ? getThenRegion() : getElseRegion();
  if (!region.empty())
    return applyRegion(region, results, state);
  results.setRemainingToEmpty(*this);
  return status;
}

ParseResult BindOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<StringRef> names;
  auto parseName = [&] {
    return failure(parser.parseKeyword(&names.emplace_back()) ||
                   parser.parseEqual());
  };
  Region &region = *state.addRegion();
  if (parseExpressions<BindOp>(parser, state, parseName) ||
      parser.parseOptionalAttrDictWithKeyword(state.attributes) ||
      parser.parseRegion(region))
    return failure();
  if (region.empty() || region.front().empty())
    return parser.emitError(parser.getNameLoc(), "expected an op to bind");
  state.getOrAddProperties<Properties>().names =
      parser.getBuilder().getStrArrayAttr(names);

  Block &body = region.front();
  if (!isa<transform::YieldOp>(body.back())) {
    OpBuilder builder(parser.getContext());
    builder.setInsertionPointToEnd(&body);
    transform::YieldOp::create(builder, state.location,
                               body.back().getResults());
  }
  state.addTypes(body.back().getOperandTypes());
  return success();
}

void BindOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  llvm::ListSeparator comma;
  for (auto [name, expression] : llvm::zip(
           getNames().getAsValueRange<StringAttr>(), listExpressions(*this))) {
    printer << StringRef(comma) << name << " = ";
    printExpression(printer, *this, expression.first, expression.second);
  }
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(),
                                           getAttributeNames());
  printer << ' ';
  printer.printRegion(getRegion(), /*printEntryBlockArgs=*/false,
                      getBody()->front().getNumResults() || getNumResults());
}

LogicalResult BindOp::verify() {
  if (!llvm::hasNItems(*getBody(), 2))
    return emitOpError("must hold exactly one op to bind");
  if (failed(verifyBody(*getBody(), getResultTypes())) ||
      failed(verifyExpressions(*this, getNames().size(), "name")))
    return failure();
  return verifyBindable(
      getLoc(), &getBody()->front(),
      llvm::to_vector(getNames().getAsValueRange<StringAttr>()));
}

void BindOp::getEffects(Effects &effects) { getRegionEffects(*this, effects); }

DiagnosedSilenceableFailure BindOp::apply(transform::TransformRewriter &,
                                          transform::TransformResults &results,
                                          transform::TransformState &state) {
  BoundAttributes bound(&getBody()->front());
  for (auto [name, expression] : llvm::zip(
           getNames().getAsValueRange<StringAttr>(), listExpressions(*this))) {
    Integers values;
    DiagnosedSilenceableFailure status =
        evaluate(*this, state, expression.first, expression.second, values);
    if (!status.succeeded())
      return status;
    if (llvm::Error error = bound.set(name, values))
      return emitSilenceableFailure(getLoc(), toString(std::move(error)));
  }
  if (llvm::Error error = bound.verify())
    return emitSilenceableFailure(getLoc(), toString(std::move(error)));
  return applyRegion(getRegion(), results, state);
}

void RemarkOp::getEffects(Effects &effects) {
  getObservableEffects(*this, effects);
}

DiagnosedSilenceableFailure RemarkOp::apply(transform::TransformRewriter &,
                                            transform::TransformResults &,
                                            transform::TransformState &state) {
  for (Operation *op : state.getPayloadOps(getTarget()))
    mlir::emitRemark(op->getLoc(), getMessage());
  return DiagnosedSilenceableFailure::success();
}
