// The kinds of error that callers treat differently.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SUPPORT_ERRORS_H
#define BATON_SUPPORT_ERRORS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/LogicalResult.h"

namespace baton {

/// An error whose kind is its type, `Kind`.
template <typename Kind>
struct ErrorOfKind : llvm::ErrorInfo<Kind, llvm::StringError> {
  explicit ErrorOfKind(const llvm::Twine &message = "")
      : llvm::ErrorInfo<Kind, llvm::StringError>(
            message, llvm::inconvertibleErrorCode()) {}
  static inline char ID; // NOLINT(readability-identifier-naming): LLVM's name.
};

/// The options are at fault, and not the files that they name.
struct UsageError : ErrorOfKind<UsageError> {
  using ErrorOfKind::ErrorOfKind;
};

/// The machine has run out of a resource, such as processes or memory.
struct MachineError : ErrorOfKind<MachineError> {
  using ErrorOfKind::ErrorOfKind;
};

/// An error that has already been reported through MLIR's diagnostics.
struct Diagnosed : ErrorOfKind<Diagnosed> {};

inline llvm::Error usageError(const llvm::Twine &message) {
  return llvm::make_error<UsageError>(message);
}

inline llvm::Error diagnosed() { return llvm::make_error<Diagnosed>(); }

inline llvm::Error toError(llvm::LogicalResult result) {
  return succeeded(result) ? llvm::Error::success() : diagnosed();
}

} // namespace baton

#endif // BATON_SUPPORT_ERRORS_H
