// Loads input files, and separates payloads from scripts.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_INPUTS_H
#define BATON_SCHEDULE_INPUTS_H

#include "baton/Schedule/Sources.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace baton {

struct PayloadFile {
  /// Verified, and free of transform ops.
  mlir::OwningOpRef<mlir::ModuleOp> payload;
  /// The unlinked script that the file also held, if any.
  mlir::OwningOpRef<mlir::ModuleOp> script;
};

mlir::FailureOr<PayloadFile> loadPayload(Sources &sources,
                                         llvm::StringRef path);

/// Loads the sequences of a file, without linking them, and ignores any payload
/// in it. With `needsMain`, one must be `@__transform_main`. On failure, emits
/// a diagnostic and returns null.
mlir::OwningOpRef<mlir::ModuleOp>
loadScript(Sources &sources, llvm::StringRef path, bool needsMain = true);

/// Moves the sequences of `file` to a module of their own. Null if it has none.
mlir::OwningOpRef<mlir::ModuleOp> extractScript(mlir::ModuleOp file);

/// A module that may hold sequences.
mlir::OwningOpRef<mlir::ModuleOp> createScriptModule(mlir::Location location);

/// The function called `name`, or for "" the only public one.
mlir::FailureOr<mlir::func::FuncOp> findEntry(mlir::ModuleOp payload,
                                              llvm::StringRef name);

} // namespace baton

#endif // BATON_SCHEDULE_INPUTS_H
