// Stops a script from using a handle whose payload may be gone.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_APPLY_DEADHANDLES_H
#define BATON_LIB_SCHEDULE_APPLY_DEADHANDLES_H

#include "baton/Schedule/Step.h"

namespace baton {

/// For each dead handle, how to report a use of it.
using DeadHandles =
    llvm::DenseMap<mlir::Value, std::function<void(mlir::Location)>>;

/// Reports a dead handle among `op`'s operands.
mlir::LogicalResult checkOperandsAreAlive(mlir::Operation *op,
                                          const DeadHandles &dead);

/// What one script op does to the handles into the payload that it consumes.
///
/// These are the rules of upstream's expensive checks. Those compare every
/// handle with every consumed op; this walks the consumed ops and looks up the
/// handles to each. It also sees the handles of calling sequences, which
/// upstream leaves dangling when a pass erases their ops.
class Consumption {
public:
  Consumption(const Step &step, DeadHandles &dead)
      : step(step), op(step.op), dead(dead) {}

  /// Invalidates the current sequence's handles to the consumed payload. The
  /// op's operands must be valid.
  mlir::LogicalResult begin();

  /// Invalidates the callers' handles to payload that the op erased without
  /// notifying the listener.
  void end();

private:
  /// Enough to recognize a payload op or value that may have been freed.
  struct Identity {
    const void *kind;
    mlir::Location location;
  };
  /// A home: the isolated-from-above op around something consumed, with the
  /// block that contains that op.
  using Home = std::pair<mlir::Operation *, mlir::Block *>;

  static Identity identify(mlir::transform::MappedValue entity);
  mlir::LogicalResult consume(mlir::OpOperand &operand);
  void consumeTree(mlir::OpOperand &operand, mlir::Operation *root);
  void consumeOne(mlir::OpOperand &operand,
                  mlir::transform::MappedValue entity);
  llvm::SmallVector<mlir::Value> getHandles(mlir::transform::MappedValue entity,
                                            bool withCallers) const;
  void kill(mlir::Value handle, mlir::OpOperand &operand,
            std::optional<mlir::Location> payload);
  void clearSurvivors(mlir::Operation *root);

  const Step &step;
  mlir::transform::TransformOpInterface op;
  DeadHandles &dead;
  /// The consumed ops and values that calling sequences still have handles to.
  llvm::DenseMap<mlir::transform::MappedValue,
                 std::pair<Identity, mlir::OpOperand *>>
      atRisk;
  llvm::DenseSet<Home> homes;
};

} // namespace baton

#endif // BATON_LIB_SCHEDULE_APPLY_DEADHANDLES_H
