// Ops that compute with params, and act on the results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/ParamOps.h"
#include "ExpressionLists.h"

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

/// Parses the regions of an `if`. An `else if` becomes a nested `if`, whose
/// results the `else` region yields.
static ParseResult parseBranches(OpAsmParser &parser, OperationState &state,
                                 unsigned depth = 0) {
  constexpr unsigned mostBranches = 100;
  Region &thenRegion = *state.addRegion(), &elseRegion = *state.addRegion();
  auto parseBody = [&](Region &region) {
    if (parser.parseRegion(region))
      return failure();
    IfOp::ensureTerminator(region, parser.getBuilder(), state.location);
    return success();
  };
  if (failed(parseBody(thenRegion)))
    return failure();
  if (failed(parser.parseOptionalKeyword("else")))
    return success();
  SMLoc location = parser.getCurrentLocation();
  if (failed(parser.parseOptionalKeyword("if")))
    return parseBody(elseRegion);
  if (depth == mostBranches)
    return parser.emitError(location, "there are too many branches");

  OperationState next(parser.getEncodedSourceLoc(location), state.name);
  next.addTypes(state.types);
  if (parseAndResolve(parser, next,
                      next.getOrAddProperties<IfOp::Properties>().condition) ||
      parseBranches(parser, next, depth + 1))
    return failure();
  OpBuilder builder(parser.getContext());
  builder.createBlock(&elseRegion);
  transform::YieldOp::create(builder, next.location,
                             builder.create(next)->getResults());
  return success();
}

ParseResult IfOp::parse(OpAsmParser &parser, OperationState &state) {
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
                 parseBranches(parser, state));
}

/// The `if` whose results `block` yields, if it holds nothing else.
static IfOp getElseIf(Block &block) {
  auto next = dyn_cast<IfOp>(block.front());
  return next && llvm::hasNItems(block, 2) &&
                 next->getDiscardableAttrs().empty() &&
                 llvm::equal(next.getResults(), block.back().getOperands())
             ? next
             : nullptr;
}

void IfOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printExpression(printer, *this, getConditionAttr(), getParams());
  printer.printOptionalArrowTypeList(getResultTypes());
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(),
                                           getAttributeNames());
  for (IfOp branch = *this; branch;) {
    printBody(printer, branch.getThenRegion());
    Region &rest = branch.getElseRegion();
    if (rest.empty())
      return;
    printer << " else";
    branch = getElseIf(rest.front());
    if (!branch)
      return printBody(printer, rest);
    printer << " if ";
    printExpression(printer, branch, branch.getConditionAttr(),
                    branch.getParams());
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
  // Under `SteppedScript`, the op is in the region's second block.
  BoundAttributes bound(&getRegion().back().front());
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
