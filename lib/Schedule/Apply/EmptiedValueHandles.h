// Keeps a value handle usable after the last of its values is erased.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_APPLY_EMPTIEDVALUEHANDLES_H
#define BATON_LIB_SCHEDULE_APPLY_EMPTIEDVALUEHANDLES_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace baton {

/// Upstream forgets such a handle, and then reads past the end of its table. So
/// each value handle gets a shadow, which holds the same values and one more
/// that is never erased. When only that one is left, uses of the handle are
/// given an empty handle in its place.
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
