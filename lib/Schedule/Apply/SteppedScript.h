// A copy of a script in which each op is run through a callback.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_APPLY_STEPPEDSCRIPT_H
#define BATON_LIB_SCHEDULE_APPLY_STEPPEDSCRIPT_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace baton {

/// Upstream's interpreter has no hook between steps. So in this copy, each
/// transform op is replaced by a stand-in that calls a `StepRunner`, which
/// applies the op with the public `TransformState::applyTransform`.
///
/// The original ops move to a second block of their region, which upstream
/// never runs. Handles are scoped by region, so they keep working.
class SteppedScript {
public:
  explicit SteppedScript(mlir::ModuleOp script);

  /// Upstream verifies that the entry point has one block, so this waits until
  /// its interpreter has started.
  void insertStandIns();

  mlir::ModuleOp getModule() const { return *copy; }
  /// The op of the script that `op` is a copy of.
  mlir::Operation *getOriginal(mlir::Operation *op) const {
    return originals.lookup(op);
  }

private:
  mlir::OwningOpRef<mlir::ModuleOp> copy;
  llvm::DenseMap<mlir::Operation *, mlir::Operation *> originals;
};

/// What the stand-ins call, once it is added to the state.
struct StepRunner : mlir::transform::TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StepRunner)

  using Callback = std::function<mlir::DiagnosedSilenceableFailure(
      mlir::transform::TransformOpInterface)>;

  StepRunner(mlir::transform::TransformState &state, Callback run)
      : Extension(state), run(std::move(run)) {}

  Callback run;
};

/// The block of stand-ins that upstream runs instead of the block of `op`,
/// which is a step. It has the region's arguments and terminator.
inline mlir::Block &getEntryBlock(mlir::Operation *op) {
  return op->getParentRegion()->front();
}

} // namespace baton

#endif // BATON_LIB_SCHEDULE_APPLY_STEPPEDSCRIPT_H
