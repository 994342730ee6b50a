// Keeps track of payload that no handle of the script holds.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_HELDPAYLOAD_H
#define BATON_TRANSFORMOPS_HELDPAYLOAD_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/OwningOpRef.h"

namespace baton {

/// Handles of its own, which rewrites keep current as they do a script's. It
/// opens a scope in the state, so later scopes must close before it does.
class HeldPayload {
public:
  using Entities = llvm::SmallVector<mlir::transform::MappedValue>;

  HeldPayload(mlir::transform::TransformState &state, mlir::Location location);

  /// A new handle to `entities`, which are of the kind that `type` holds.
  mlir::Value hold(mlir::Type type,
                   llvm::ArrayRef<mlir::transform::MappedValue> entities);

  /// Appends what is left of them, or what has replaced them.
  void append(mlir::Value handle, Entities &entities) const;

  /// Whether a handle that was made for `op` alone still holds it.
  bool holds(mlir::Value handle, mlir::Operation *op) const;

  /// Whether `handle` is one of these, rather than a script's.
  static bool owns(mlir::Value handle);

  /// Empties such a handle, whose payload was erased without notice.
  static void abandon(mlir::Value handle);

private:
  mlir::transform::TransformState &state;
  /// The handles are the arguments of this op's block.
  mlir::OwningOpRef<mlir::Operation *> owner;
  mlir::transform::TransformState::RegionScope scope;
};

} // namespace baton

#endif // BATON_TRANSFORMOPS_HELDPAYLOAD_H
