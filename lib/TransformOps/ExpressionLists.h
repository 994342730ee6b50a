// What the ops that hold several expressions share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMOPS_EXPRESSIONLISTS_H
#define BATON_LIB_TRANSFORMOPS_EXPRESSIONLISTS_H

#include "baton/TransformOps/InlineExpression.h"

namespace baton {

/// How many different params `text` names.
size_t countParams(mlir::StringAttr text);

/// Whether `text` is one `%param` and no more.
bool isBareParam(llvm::StringRef text);

// These ops store their `expressions` in an array, and all their `params` in
// one operand list, which `param_counts` divides among the expressions.

/// Parses an expression, and adds its params to the operands of `state`.
inline mlir::ParseResult
parseAndResolve(mlir::OpAsmParser &parser, mlir::OperationState &state,
                mlir::StringAttr &text,
                llvm::ArrayRef<llvm::StringRef> given = {}) {
  llvm::SmallVector<mlir::OpAsmParser::UnresolvedOperand> params;
  llvm::SmallVector<mlir::Type> types;
  return mlir::failure(parseExpression(parser, text, params, types, given) ||
                       parser.resolveOperands(
                           params, types, parser.getNameLoc(), state.operands));
}

/// Parses expressions between commas, each after what `parsePrefix` takes.
template <typename OpT>
inline mlir::ParseResult
parseExpressions(mlir::OpAsmParser &parser, mlir::OperationState &state,
                 llvm::function_ref<mlir::ParseResult()> parsePrefix) {
  llvm::SmallVector<mlir::Attribute> texts;
  llvm::SmallVector<int32_t> counts;
  if (parser.parseCommaSeparatedList([&]() -> mlir::ParseResult {
        mlir::StringAttr text;
        size_t before = state.operands.size();
        if (parsePrefix() || parseAndResolve(parser, state, text))
          return mlir::failure();
        texts.push_back(text);
        counts.push_back(static_cast<int32_t>(state.operands.size() - before));
        return mlir::success();
      }))
    return mlir::failure();
  auto &properties = state.getOrAddProperties<typename OpT::Properties>();
  properties.expressions = parser.getBuilder().getArrayAttr(texts);
  properties.param_counts = parser.getBuilder().getDenseI32ArrayAttr(counts);
  return mlir::success();
}

/// Each expression's text, with its params.
template <typename OpT>
inline llvm::SmallVector<std::pair<mlir::StringAttr, mlir::ValueRange>>
listExpressions(OpT op) {
  llvm::SmallVector<std::pair<mlir::StringAttr, mlir::ValueRange>> list;
  for (auto [text, params] : llvm::zip(op.getExpressions(), op.getParams()))
    list.emplace_back(llvm::cast<mlir::StringAttr>(text), params);
  return list;
}

template <typename OpT>
inline mlir::LogicalResult verifyExpressions(OpT op, size_t wanted,
                                             llvm::StringRef what) {
  if (wanted == 0 || op.getExpressions().size() != wanted ||
      op.getParamCounts().size() != wanted)
    return op.emitOpError() << "needs one expression for each " << what;
  for (auto [text, params] : listExpressions(op))
    if (failed(verifyExpression(op, text, params)))
      return mlir::failure();
  return mlir::success();
}

} // namespace baton

#endif // BATON_LIB_TRANSFORMOPS_EXPRESSIONLISTS_H
