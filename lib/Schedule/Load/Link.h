// Copies into a script the library sequences that it reaches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_LOAD_LINK_H
#define BATON_LIB_SCHEDULE_LOAD_LINK_H

#include "baton/Schedule/Library.h"

namespace baton {

/// Makes `script` self-contained. Definitions from the library become private,
/// and are renamed if their names are taken.
mlir::LogicalResult linkLibrary(mlir::ModuleOp script, Library &library);

/// Replaces each reference that `op` itself makes to a sequence.
void mapSequenceReferences(
    mlir::Operation *op,
    llvm::function_ref<mlir::SymbolRefAttr(mlir::SymbolRefAttr)> map);

/// A sequence, a constant or a function: what a library can offer.
bool isLinkable(mlir::Operation *op);

/// A sequence with no body.
bool isDeclaration(mlir::Operation *op);

} // namespace baton

#endif // BATON_LIB_SCHEDULE_LOAD_LINK_H
