// What the ops that only look at the payload share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_INSPECTION_H
#define BATON_TRANSFORMOPS_INSPECTION_H

#include "baton/TransformOps/InlineExpression.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"

namespace baton {

/// The effects of an op that exists only to fail or to print. It claims to
/// write the payload, so that canonicalizing the script does not remove it as
/// dead.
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
