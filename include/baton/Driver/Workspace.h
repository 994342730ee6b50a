// A context with every dialect, and the script library.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_DRIVER_WORKSPACE_H
#define BATON_DRIVER_WORKSPACE_H

#include "baton/Schedule/Inputs.h"
#include "baton/Schedule/Script.h"
#include "baton/Support/Errors.h"

namespace baton {

struct LibraryOptions {
  /// Files or folders of the user's own sequences.
  std::vector<std::string> includes;
  std::vector<std::string> dialectPlugins, passPlugins;
};

/// The context has one thread, and prints its diagnostics on standard error.
struct Workspace {
  Workspace();
  llvm::Error load(const LibraryOptions &options);

  /// The script in the file `path`; for "", `embedded` or else the default.
  mlir::FailureOr<Script>
  linkScript(llvm::StringRef path,
             mlir::OwningOpRef<mlir::ModuleOp> embedded = nullptr);

  mlir::MLIRContext context;
  Sources sources;
  Library library;
};

} // namespace baton

#endif // BATON_DRIVER_WORKSPACE_H
