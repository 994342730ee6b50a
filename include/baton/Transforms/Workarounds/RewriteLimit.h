// Ends the fixed-point rewrites that would never end by themselves.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_REWRITELIMIT_H
#define BATON_TRANSFORMS_WORKAROUNDS_REWRITELIMIT_H

#include "mlir/IR/Operation.h"
#include <mutex>

namespace baton {

/// While this lives, the patterns that rewrite `scopes`, and those of each pass
/// that runs, are tried only as often as the size of the code accounts for.
/// After that none applies, so their driver stops, with valid IR.
///
/// It works through the context's action handler, and so does nothing where a
/// program has installed its own, such as MLIR's debugger.
class RewriteLimit {
public:
  explicit RewriteLimit(llvm::ArrayRef<mlir::Operation *> scopes);
  ~RewriteLimit();
  RewriteLimit(const RewriteLimit &) = delete;
  RewriteLimit &operator=(const RewriteLimit &) = delete;

  /// Reports an error at `location` if the limit was passed.
  mlir::LogicalResult check(mlir::Location location) const;

private:
  struct Allowance;
  void handle(llvm::function_ref<void()> perform,
              const mlir::tracing::Action &action);

  /// Passes may run on several threads, each with an allowance of its own.
  static thread_local Allowance *current;
  std::unique_ptr<Allowance> outermost;
  /// Null unless the handler is this one's.
  mlir::MLIRContext *context = nullptr;
  std::once_flag passed;
  mlir::LocationAttr lastRewritten;
};

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_REWRITELIMIT_H
