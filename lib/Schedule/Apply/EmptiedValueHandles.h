// Keeps a value handle usable after the last of its values is erased.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_APPLY_EMPTIEDVALUEHANDLES_H
#define BATON_LIB_SCHEDULE_APPLY_EMPTIEDVALUEHANDLES_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace baton {

/// Upstream removes such a handle from its table, and then reads out of bounds
/// when the handle is used. So each value handle gets a shadow handle, which
/// holds the same values plus a sentinel that is never erased. Once only the
/// sentinel is left, uses of the handle are redirected to an empty handle.
///
/// For the ops of a `SteppedScript`. The extra handles are arguments of the
/// block that holds its steps.
class EmptiedValueHandles {
public:
  explicit EmptiedValueHandles(mlir::transform::TransformState &state)
      : state(state) {}

  /// Call this when the `handles` of `step`'s region have been given values.
  void follow(mlir::Operation *step, mlir::ValueRange handles);

  /// Call this before `user` runs. It lasts until the next call for `user`.
  void prepareOperands(mlir::Operation *user);

private:
  struct Extras {
    mlir::BlockArgument shadow, empty;
  };

  mlir::transform::TransformState &state;
  llvm::DenseMap<mlir::Value, Extras> extras;
  /// For each empty handle, the one that it stands in for.
  llvm::DenseMap<mlir::Value, mlir::Value> originals;
};

} // namespace baton

#endif // BATON_LIB_SCHEDULE_APPLY_EMPTIEDVALUEHANDLES_H
