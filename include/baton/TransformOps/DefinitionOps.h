// Ops that name numbers, formulas and groups of values, and that call
// sequences.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_DEFINITIONOPS_H
#define BATON_TRANSFORMOPS_DEFINITIONOPS_H

#include "baton/TransformOps/Inspection.h"
#include "mlir/IR/SymbolTable.h"

#define GET_OP_CLASSES
#include "baton/TransformOps/DefinitionOps.h.inc"

namespace baton {

/// The op called `name` in the nearest module around `user` that has one.
mlir::Operation *findDefinitionOp(mlir::Operation *user, llvm::StringRef name,
                                  mlir::SymbolTableCollection &symbols);

/// The constants and functions that the expressions of `op` use. `op` must have
/// been verified.
std::vector<Expression::Use> getDefinitionUses(mlir::Operation *op);

/// Returns `std::nullopt` unless `op` is a well-formed constant or function.
/// `op` may be null.
std::optional<Definition> getDefinition(mlir::Operation *op);

} // namespace baton

#endif // BATON_TRANSFORMOPS_DEFINITIONOPS_H
