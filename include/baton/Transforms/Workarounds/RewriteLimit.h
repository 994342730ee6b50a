// Stops greedy rewrites that would never converge.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_REWRITELIMIT_H
#define BATON_TRANSFORMS_WORKAROUNDS_REWRITELIMIT_H

#include "mlir/IR/Operation.h"
#include <mutex>

namespace baton {

/// For this object's lifetime, limits the pattern applications on `scopes`, and
/// those in each pass that runs, in proportion to the size of the code. Past
/// the limit no pattern applies, so the driver stops and leaves valid IR.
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
  /// Null unless this object installed the context's action handler.
  mlir::MLIRContext *context = nullptr;
  std::once_flag passed;
  mlir::LocationAttr lastRewritten;
};

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_REWRITELIMIT_H
