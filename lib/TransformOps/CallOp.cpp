// The op that calls a sequence without a type signature.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "ExpressionLists.h"
#include "Regions.h"
#include "baton/TransformOps/DefinitionOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;
using namespace mlir::transform;
using namespace baton;

ParseResult CallOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  auto &properties = state.getOrAddProperties<Properties>();
  properties.expressions = builder.getArrayAttr({});
  properties.param_counts = builder.getDenseI32ArrayAttr({});
  StringAttr callee;
  if (parser.parseSymbolName(callee) || parser.parseLParen())
    return failure();
  properties.callee = FlatSymbolRefAttr::get(callee);
  if (failed(parser.parseOptionalRParen()) &&
      (parseExpressions<CallOp>(parser, state, [] { return success(); }) ||
       parser.parseRParen()))
    return failure();
  if (parser.parseOptionalArrowTypeList(state.types))
    return failure();
  if (state.types.empty())
    state.types.assign(parser.getNumResults(), builder.getType<AnyParamType>());
  return parser.parseOptionalAttrDict(state.attributes);
}

void CallOp::print(OpAsmPrinter &printer) {
  printer << ' ' << getCalleeAttr() << '(';
  llvm::interleaveComma(listExpressions(*this), printer, [&](auto expression) {
    printExpression(printer, *this, expression.first, expression.second);
  });
  printer << ')';
  if (!llvm::all_of(getResultTypes(), llvm::IsaPred<AnyParamType>))
    printer.printArrowTypeList(getResultTypes());
  printer.printOptionalAttrDict((*this)->getAttrs(), getAttributeNames());
}

LogicalResult CallOp::verify() {
  if (getExpressions().size() != getParamCounts().size())
    return emitOpError("needs one count of params for each argument");
  for (auto [text, operands] : listExpressions(*this)) {
    if (failed(verifyExpression(*this, text, operands)))
      return failure();
    if (!isBareParam(text) &&
        !llvm::all_of(operands.getTypes(),
                      llvm::IsaPred<TransformParamTypeInterface>))
      return mlir::emitError(getLoc()) << "an expression can use params, but "
                                       << text << " uses a handle";
  }
  return success();
}

unsigned CallOp::getArgumentNumber(unsigned operand) {
  unsigned argument = 0;
  for (int64_t end = getParamCounts().front(); end <= operand;)
    end += getParamCounts()[++argument];
  return argument;
}

static StringRef describeKind(Type type) {
  if (isa<TransformHandleTypeInterface>(type))
    return "a handle to ops";
  return isa<TransformParamTypeInterface>(type) ? "a param"
                                                : "a handle to values";
}

/// An argument need not be marked, so this looks at its uses too.
static bool consumes(NamedSequenceOp sequence, unsigned number) {
  if (sequence.getArgAttr(number, TransformDialect::kArgConsumedAttrName))
    return true;
  return !sequence.isExternal() &&
         llvm::any_of(
             sequence.getArgument(number).getUses(), [](OpOperand &use) {
               auto user = dyn_cast<TransformOpInterface>(use.getOwner());
               return user && isHandleConsumed(use.get(), user);
             });
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbols) {
  auto callee =
      symbols.lookupNearestSymbolFrom<NamedSequenceOp>(*this, getCalleeAttr());
  auto error = [&] {
    return mlir::emitError(getLoc()) << "'" << getCalleeAttr() << "' ";
  };
  if (!callee)
    return error() << "is not a sequence";
  if (callee.getNumArguments() != getExpressions().size())
    return error() << "takes " << callee.getNumArguments()
                   << " arguments, but is given " << getExpressions().size();
  if (callee.getNumResults() != getNumResults())
    return error() << "has " << callee.getNumResults()
                   << " results, but the call names " << getNumResults();
  for (const auto &[number, wanted, argument] :
       llvm::enumerate(callee.getArgumentTypes(), listExpressions(*this))) {
    Type given = isBareParam(argument.first) ? argument.second.front().getType()
                                             : getIntegersType(getContext());
    if (describeKind(given) != describeKind(wanted))
      return error() << "takes " << describeKind(wanted) << " as argument "
                     << number << ", but is given " << describeKind(given);
    if (consumes(callee, number))
      return error() << "consumes argument " << number
                     << "; call it with 'transform.include'";
  }
  for (auto [own, yielded] :
       llvm::zip(getResultTypes(), callee.getResultTypes()))
    if (describeKind(own) != describeKind(yielded))
      return error() << "gives " << describeKind(yielded)
                     << "; write the result types after the call, as in -> ("
                     << callee.getResultTypes() << ")";
  return success();
}

namespace {
struct Calls : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Calls)
  explicit Calls(TransformState &state) : Extension(state) {}

  SymbolTableCollection symbols;
  /// A region has only one set of handles, so a sequence cannot be reentered.
  DenseSet<Operation *> running;
};
} // namespace

DiagnosedSilenceableFailure CallOp::apply(TransformRewriter &,
                                          TransformResults &results,
                                          TransformState &state) {
  auto *calls = state.getExtension<Calls>();
  if (!calls)
    calls = &state.addExtension<Calls>();
  auto callee = calls->symbols.lookupNearestSymbolFrom<NamedSequenceOp>(
      *this, getCalleeAttr());
  if (callee.isExternal())
    return emitDefiniteFailure() << "'" << getCalleeAttr() << "' has no body";
  if (!calls->running.insert(callee).second)
    return emitDefiniteFailure()
           << "recursion: '" << getCalleeAttr() << "' is already running";
  llvm::scope_exit leave([&] { calls->running.erase(callee); });

  SmallVector<SmallVector<MappedValue>> arguments;
  for (auto [text, operands] : listExpressions(*this)) {
    if (isBareParam(text)) {
      transform::detail::prepareValueMappings(arguments, operands, state);
      continue;
    }
    ExpressionValue value;
    DiagnosedSilenceableFailure status =
        evaluate(*this, state, text, operands, value);
    if (!status.succeeded())
      return status;
    llvm::append_range(arguments.emplace_back(), toParams(getContext(), value));
  }

  auto scope = state.make_region_scope(callee.getBody());
  if (failed(state.mapBlockArguments(callee.getArguments(), arguments)))
    return DiagnosedSilenceableFailure::definiteFailure();
  DiagnosedSilenceableFailure status = applyBody(callee.front(), state);
  if (!status.succeeded())
    return status;
  SmallVector<SmallVector<MappedValue>> yielded;
  transform::detail::prepareValueMappings(
      yielded, callee.front().getTerminator()->getOperands(), state);
  for (auto [result, values] : llvm::zip((*this)->getResults(), yielded))
    results.setMappedValues(result, values);
  return status;
}
