// Changes the types of values in place, with casts around them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_RETYPE_H
#define BATON_TRANSFORMS_RETYPE_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// Converts a value to a type, and is called for both directions. It chooses
/// the insertion point: its result must dominate every use of the value.
using CastBuilder = llvm::function_ref<mlir::Value(mlir::Value, mlir::Type)>;

/// Makes an operand a cast of its present value.
void retypeOperand(mlir::RewriterBase &rewriter, mlir::OpOperand &operand,
                   mlir::Type type, CastBuilder cast);

/// Gives a result or a block argument another type. Its users get a cast back.
void retypeValue(mlir::RewriterBase &rewriter, mlir::Value value,
                 mlir::Type type, CastBuilder cast);

/// Retypes the values that the control flow of `op` forwards. `chooseType`
/// gives the new type of a result or block argument, or null to keep it. All
/// the values that control flow connects to it get the same type, and the first
/// choice among them wins. Connected values whose types already differ are left
/// alone.
///
/// The op is updated in place, once for all its values, so it keeps its
/// identity, attributes and regions. Returns whether anything changed.
bool retypeForwardedValues(
    mlir::RewriterBase &rewriter, mlir::Operation *op,
    llvm::function_ref<mlir::Type(mlir::Value)> chooseType, CastBuilder cast);

} // namespace baton

#endif // BATON_TRANSFORMS_RETYPE_H
