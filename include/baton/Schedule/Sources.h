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

/// Refuses text whose brackets nest deeper than that.
mlir::LogicalResult checkNesting(llvm::MemoryBufferRef text,
                                 mlir::MLIRContext *context);

class Sources {
public:
  explicit Sources(mlir::MLIRContext &context);

  /// Sends the context's diagnostics to standard error for this object's
  /// lifetime.
  void printDiagnostics() { handler.emplace(texts, &context); }

  mlir::MLIRContext *getContext() const { return &context; }

  /// Reads a file, or standard input for "-". The bytes live as long as this.
  mlir::FailureOr<llvm::MemoryBufferRef> read(llvm::StringRef path);

  /// Parses text or bytecode, without verifying it: a script verifies only once
  /// it is linked. Returns null after a diagnostic.
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::MemoryBufferRef file);
  mlir::OwningOpRef<mlir::ModuleOp> parse(llvm::StringRef path);

  /// The text of a file that was read, or "".
  llvm::StringRef getText(llvm::StringRef name) const;
  /// The text of `location`'s file, split at that position. Both parts are
  /// empty if the location is not in a file that was read.
  std::pair<llvm::StringRef, llvm::StringRef>
  splitAt(mlir::Location location) const;

  /// Where to report on a file as a whole.
  mlir::Location getStart(llvm::StringRef path) const;

private:
  /// The file's buffer ID in `texts`, or 0.
  unsigned findText(llvm::StringRef name) const;

  mlir::MLIRContext &context;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> files;
  /// Mutable, because it builds its line index lazily.
  mutable llvm::SourceMgr texts;
  std::optional<mlir::SourceMgrDiagnosticHandler> handler;
};

} // namespace baton

#endif // BATON_SCHEDULE_SOURCES_H
