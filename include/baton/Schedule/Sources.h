// Reads IR files, and keeps their text for diagnostics.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_SOURCES_H
#define BATON_SCHEDULE_SOURCES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Diagnostics.h"
#include "llvm/Support/SourceMgr.h"

namespace baton {

/// How deeply brackets or regions may nest in a file.
constexpr unsigned maxNesting = 256;

/// While this lives, the context's diagnostics go to standard error.
class Sources {
public:
  explicit Sources(mlir::MLIRContext &context);

  mlir::MLIRContext *getContext() const { return &context; }

  /// Reads a file, or standard input for "-". The bytes live as long as this.
  mlir::FailureOr<llvm::MemoryBufferRef> read(llvm::StringRef path);

  /// Parses text or bytecode, without verifying it: a script verifies only once
  /// it is linked. Returns null after a diagnostic.
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::MemoryBufferRef file);
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef path);

  /// The text of a file that was read, or "".
  llvm::StringRef getText(llvm::StringRef name) const;

  /// Where to report on a file as a whole.
  mlir::Location getStart(llvm::StringRef path) const;

private:
  mlir::MLIRContext &context;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  llvm::SourceMgr texts;
  mlir::SourceMgrDiagnosticHandler handler;
};

} // namespace baton

#endif // BATON_SCHEDULE_SOURCES_H
