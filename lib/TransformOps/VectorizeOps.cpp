// Ops that turn structured ops and math functions into vector code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/VectorizeOps.h"
#include "ExpressionLists.h"
#include "Extension.h"
#include "PayloadTarget.h"
#include "StructuredTargets.h"
#include "baton/Analysis/Fusion.h"
#include "baton/Analysis/Queries.h"
#include "baton/Analysis/Structured.h"
#include "baton/Target/Target.h"
#include "baton/Transforms/Vectorize/PolynomialMath.h"
#include "baton/Transforms/Vectorize/Vectorize.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

using Clause = std::pair<StringAttr, ValueRange>;

/// The expressions of the named prefetches: operands and distances, in turn.
static SmallVector<Clause> listParts(ArrayAttr parts, ValueRange params) {
  SmallVector<Clause> clauses;
  for (Attribute part : parts ? parts.getValue() : ArrayRef<Attribute>()) {
    auto text = cast<StringAttr>(part);
    size_t count = std::min(countParams(text), params.size());
    clauses.emplace_back(text, params.take_front(count));
    params = params.drop_front(count);
  }
  return clauses;
}

static ParseResult parsePrefetches(OpAsmParser &parser, StringAttr &lists,
                                   UnresolvedOperands &listParams,
                                   SmallVectorImpl<Type> &listTypes,
                                   ArrayAttr &parts, UnresolvedOperands &params,
                                   SmallVectorImpl<Type> &types) {
  SmallVector<Attribute> texts;
  while (succeeded(parser.parseOptionalKeyword("prefetch"))) {
    if (failed(parser.parseOptionalKeyword("operand"))) {
      if (parseExpression(parser, lists, listParams, listTypes))
        return failure();
      break;
    }
    StringAttr operands, ahead;
    if (parseExpression(parser, operands, params, types) ||
        parser.parseKeyword("ahead") ||
        parseExpression(parser, ahead, params, types))
      return failure();
    texts.append({operands, ahead});
  }
  if (!texts.empty())
    parts = parser.getBuilder().getArrayAttr(texts);
  return success();
}

static void printPrefetches(OpAsmPrinter &printer, Operation *op,
                            StringAttr lists, ValueRange listParams, TypeRange,
                            ArrayAttr parts, ValueRange params, TypeRange) {
  for (auto [index, part] : llvm::enumerate(listParts(parts, params))) {
    printer << (index % 2 ? " ahead " : " prefetch operand ");
    printExpression(printer, op, part.first, part.second);
  }
  if (lists) {
    printer << " prefetch ";
    printExpression(printer, op, lists, listParams);
  }
}

#define GET_OP_CLASSES
#include "baton/TransformOps/VectorizeOps.cpp.inc"

void baton::registerVectorizeOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/VectorizeOps.cpp.inc"
      >();
}

LogicalResult VectorizeOp::verify() {
  SmallVector<Clause> parts =
      listParts(getPrefetchPartsAttr(), getPrefetchPartsParams());
  if (parts.size() % 2)
    return emitOpError("needs an operand and a distance for each prefetch");
  if (failed(verifyClauses(*this, parts)))
    return failure();
  return verifyClauses(*this, {{getAlongAttr(), getAlongParams()},
                               {getLanesAttr(), getLanesParams()},
                               {getUnrollAttr(), getUnrollParams()},
                               {getPrefetchAttr(), getPrefetchParams()}});
}

DiagnosedSilenceableFailure
VectorizeOp::apply(transform::TransformRewriter &outer,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  VectorizeOptions common;
  common.fuse = getFuse();
  SmallVector<int64_t> prefetches;
  Clauses clauses(*this, state);
  clauses.read(getAlongAttr(), getAlongParams(), common.along);
  clauses.read(getLanesAttr(), getLanesParams(), common.lanes);
  clauses.read(getUnrollAttr(), getUnrollParams(), common.unroll);
  clauses.read(getPrefetchAttr(), getPrefetchParams(), prefetches);

  SmallVector<Clause> parts =
      listParts(getPrefetchPartsAttr(), getPrefetchPartsParams());
  for (ArrayRef rest = parts; !rest.empty(); rest = rest.drop_front(2)) {
    SmallVector<int64_t> operands, ahead;
    clauses.read(rest[0].first, rest[0].second, operands);
    clauses.read(rest[1].first, rest[1].second, ahead);
    if (llvm::any_of(ahead, [](int64_t distance) { return distance != 0; }))
      for (int64_t operand : operands)
        common.prefetches.push_back({operand, ahead});
  }
  DenseMap<Operation *, VectorizeOptions> own;
  clauses.checkTargets(
      getTarget(), "vectorize", [&](LinalgOp op) -> llvm::Error {
        VectorizeOptions &options = own[op] = common;
        if (!getLanes()) {
          FailureOr<Target> target = findTarget(state, op);
          if (failed(target))
            return llvm::createStringError("its target is not known");
          int64_t bits = 8;
          for (Type type : op.getBlock()->getArgumentTypes())
            bits = std::max(bits, getElementBits(type).value_or(0));
          options.lanes = llvm::bit_floor<uint64_t>(
              std::max<int64_t>(target->vectorBits / bits, 1));
        }
        for (VectorizeOptions::Prefetch &named : options.prefetches) {
          if (named.ahead.size() > op.getNumLoops())
            return llvm::createStringError(
                "it has no loop %zu to prefetch along", named.ahead.size() - 1);
          named.ahead.resize(op.getNumLoops());
        }
        size_t length = op.getNumLoops() + 1;
        if (prefetches.size() % length != 0)
          return llvm::createStringError(
              "a prefetch is an operand's number and %u distances",
              op.getNumLoops());
        for (ArrayRef rest = prefetches; !rest.empty();
             rest = rest.drop_front(length))
          options.prefetches.push_back(
              {rest.front(), llvm::to_vector(rest.slice(1, length - 1))});
        return checkVectorization(op, options);
      });
  if (clauses.failed(results))
    return clauses.takeFailure();

  ListKeepingRewriter rewriter(outer, state, 0);
  rewriter.forEach(getTarget(), state,
                   [&](LinalgOp op) { vectorize(rewriter, op, own[op]); });
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
GetVectorLoopsOp::apply(transform::TransformRewriter &,
                        transform::TransformResults &results,
                        transform::TransformState &state) {
  SmallVector<int64_t> loops;
  for (Operation *target : state.getPayloadOps(getTarget())) {
    auto op = dyn_cast<LinalgOp>(target);
    if (!op || !llvm::all_of(llvm::seq(op.getNumLoops()), [&](unsigned loop) {
          return canSliceAlong(op, loop);
        }))
      continue;
    for (int64_t loop : llvm::seq(op.getNumLoops()))
      if (!llvm::errorToBool(checkVectorizable(op, loop)))
        loops.push_back(loop);
  }
  setIntegers(results, getLoops(), loops);
  return DiagnosedSilenceableFailure::success();
}

void PolynomialMathPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populatePolynomialMathPatterns(patterns);
}
