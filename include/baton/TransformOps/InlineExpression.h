// Expressions written inside a script op: their syntax and evaluation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_INLINEEXPRESSION_H
#define BATON_TRANSFORMOPS_INLINEEXPRESSION_H

#include "baton/Expression/Expression.h"
#include "baton/TransformOps/Base.h"

// An op holds an expression as its text, and an operand for each param that the
// text names, in the order of their first mention:
//
//   let arguments = (ins StrAttr:$sizes,
//                        Variadic<TransformParamTypeInterface>:$sizes_params);
//   let assemblyFormat =
//       "custom<Expression>($sizes, $sizes_params, type($sizes_params))";
//
// An op with two expressions needs AttrSizedOperandSegments. The text keeps the
// author's names for use in messages, while printing uses the operands' current
// names. If the text mentions a `@definition`, its StringAttr has a type, which
// is how the linker recognizes it.

namespace baton {

using UnresolvedOperands =
    llvm::SmallVectorImpl<mlir::OpAsmParser::UnresolvedOperand>;

/// Parses a `%param`, an integer, or adjacent string literals. Appends to
/// `params` and `types`. `given` lists the predefined names.
mlir::ParseResult parseExpression(mlir::OpAsmParser &parser,
                                  mlir::StringAttr &text,
                                  UnresolvedOperands &params,
                                  llvm::SmallVectorImpl<mlir::Type> &types,
                                  llvm::ArrayRef<llvm::StringRef> given = {});
void printExpression(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                     mlir::StringAttr text, mlir::ValueRange params,
                     mlir::TypeRange types = {});

/// For verifiers, since the generic form bypasses `parseExpression`.
mlir::LogicalResult
verifyExpression(mlir::Operation *op, mlir::StringAttr text,
                 mlir::ValueRange params,
                 llvm::ArrayRef<llvm::StringRef> given = {});

/// Evaluates one of `op`'s expressions, which is parsed once in each run.
/// Overflow, a bad index and the like are silenceable failures.
mlir::DiagnosedSilenceableFailure
evaluate(mlir::Operation *op, mlir::transform::TransformState &state,
         mlir::StringAttr text, mlir::ValueRange params,
         llvm::SmallVectorImpl<int64_t> &values);

/// Evaluates an expression that must give exactly one integer.
mlir::DiagnosedSilenceableFailure
evaluate(mlir::Operation *op, mlir::transform::TransformState &state,
         mlir::StringAttr text, mlir::ValueRange params, int64_t &value);

/// Evaluates an expression that may give a record or a table. `given` has the
/// values of any predefined names.
mlir::DiagnosedSilenceableFailure
evaluate(mlir::Operation *op, mlir::transform::TransformState &state,
         mlir::StringAttr text, mlir::ValueRange params, ExpressionValue &value,
         const ExpressionValue::Record *given = nullptr);

/// For messages: `"%a < %b" with %a = 4, %b = [1, 2]`.
std::string describeExpression(mlir::transform::TransformState &state,
                               mlir::StringAttr text, mlir::ValueRange params);

/// Gives a `!transform.param<i64>` result its values.
void setIntegers(mlir::transform::TransformResults &results, mlir::Value result,
                 llvm::ArrayRef<int64_t> values);

/// The attributes that represent `value` in a param. A record becomes one
/// `DictionaryAttr`.
llvm::SmallVector<mlir::Attribute> toParams(mlir::MLIRContext *context,
                                            const ExpressionValue &value);

/// Replaces the name of each definition that `op`'s expressions use.
void mapDefinitionUses(
    mlir::Operation *op,
    llvm::function_ref<mlir::StringAttr(mlir::StringAttr)> map);

} // namespace baton

#endif // BATON_TRANSFORMOPS_INLINEEXPRESSION_H
