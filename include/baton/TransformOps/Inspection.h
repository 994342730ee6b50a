// What the ops that only look at the payload share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_INSPECTION_H
#define BATON_TRANSFORMOPS_INSPECTION_H

#include "baton/TransformOps/InlineExpression.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"

namespace baton {

/// An op whose point is its failure or its message claims to write the payload,
/// or else cleaning up a script would remove it as dead.
inline void getObservableEffects(mlir::Operation *op, Effects &effects) {
  mlir::transform::onlyReadsHandle(op->getOpOperands(), effects);
  mlir::transform::modifiesPayload(effects);
}

/// `custom<Handle>` for an optional operand, inside an optional group.
inline mlir::ParseResult
parseHandle(mlir::OpAsmParser &parser,
            std::optional<mlir::OpAsmParser::UnresolvedOperand> &handle,
            mlir::Type &type) {
  return parseHandle(parser, handle.emplace(), type);
}

} // namespace baton

#endif // BATON_TRANSFORMOPS_INSPECTION_H
