// What the ops that rewrite structured ops share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMOPS_STRUCTUREDTARGETS_H
#define BATON_LIB_TRANSFORMOPS_STRUCTUREDTARGETS_H

#include "baton/TransformOps/InlineExpression.h"
#include "baton/TransformOps/TrackingRewriter.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/Support/Error.h"

namespace baton {

/// Evaluates an op's expressions in turn, and keeps the first failure.
class Clauses {
public:
  Clauses(mlir::Operation *op, mlir::transform::TransformState &state)
      : op(op), state(state) {}

  /// Leaves `value` unchanged if the clause is absent.
  template <typename T>
  void read(mlir::StringAttr text, mlir::ValueRange params, T &value) {
    if (text && status.succeeded())
      status = evaluate(op, state, text, params, value);
  }

  /// For an expression that gives one integer or none.
  void read(mlir::StringAttr text, mlir::ValueRange params,
            std::optional<int64_t> &value);

  /// Refuses the first target that is not a structured op or fails `check`, as
  /// "cannot <verb> this op: <reason>".
  void
  checkTargets(mlir::Value handle, llvm::StringRef verb,
               llvm::function_ref<llvm::Error(mlir::linalg::LinalgOp)> check);

  /// Whether there was a failure. If so, empties the op's results.
  bool failed(mlir::transform::TransformResults &results);
  mlir::DiagnosedSilenceableFailure takeFailure() { return std::move(status); }

private:
  mlir::Operation *op;
  mlir::transform::TransformState &state;
  mlir::DiagnosedSilenceableFailure status =
      mlir::DiagnosedSilenceableFailure::success();
};

inline llvm::Error checkGuess(int64_t extent) {
  return extent > 0
             ? llvm::Error::success()
             : llvm::createStringError("the extent to assume must be positive");
}

/// Verifies those of `op`'s expressions that are present.
mlir::LogicalResult verifyClauses(
    mlir::Operation *op,
    llvm::ArrayRef<std::pair<mlir::StringAttr, mlir::ValueRange>> clauses);

/// A rewriter for targets that may be fused into one another. It maintains
/// lists of result ops, and removes an op from them when it is erased.
class ListKeepingRewriter : public TrackingRewriter {
public:
  ListKeepingRewriter(mlir::RewriterBase &outer,
                      mlir::transform::TransformState &state, size_t numLists);

  void add(size_t list, mlir::Operation *op);
  llvm::SmallVector<mlir::Operation *> getList(size_t list) const;

  /// Calls `rewrite` once for each op of `handle` that is still there.
  void forEach(mlir::Value handle, mlir::transform::TransformState &state,
               llvm::function_ref<void(mlir::linalg::LinalgOp)> rewrite);

  void eraseOp(mlir::Operation *op) override;

private:
  llvm::SmallVector<llvm::SmallVector<mlir::Operation *>> lists;
  llvm::DenseMap<mlir::Operation *, std::pair<size_t, size_t>> places;
  llvm::DenseSet<mlir::Operation *> pending;
};

} // namespace baton

#endif // BATON_LIB_TRANSFORMOPS_STRUCTUREDTARGETS_H
