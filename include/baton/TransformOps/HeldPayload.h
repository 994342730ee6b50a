// Tracks payload ops and values that the script has no handle to.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_HELDPAYLOAD_H
#define BATON_TRANSFORMOPS_HELDPAYLOAD_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/OwningOpRef.h"

namespace baton {

/// Creates internal handles, which rewrites update just as they do a script's.
/// It opens a region scope in the state, so any scope that is opened later must
/// be closed before this object is destroyed.
class HeldPayload {
public:
  using Entities = llvm::SmallVector<mlir::transform::MappedValue>;

  HeldPayload(mlir::transform::TransformState &state, mlir::Location location);

  /// A new handle to `entities`, which are of the kind that `type` holds.
  mlir::Value hold(mlir::Type type,
                   llvm::ArrayRef<mlir::transform::MappedValue> entities);

  /// Appends what `handle` holds now, after any erasures and replacements.
  void append(mlir::Value handle, Entities &entities) const;

  /// Whether a handle that was made for `op` alone still holds it.
  bool holds(mlir::Value handle, mlir::Operation *op) const;

  /// Whether `handle` is an internal handle, and not one of the script's.
  static bool owns(mlir::Value handle);

  /// Empties an internal handle whose payload was erased without notifying the
  /// listener.
  static void abandon(mlir::Value handle);

private:
  mlir::transform::TransformState &state;
  /// The handles are the arguments of this op's block.
  mlir::OwningOpRef<mlir::Operation *> owner;
  mlir::transform::TransformState::RegionScope scope;
};

} // namespace baton

#endif // BATON_TRANSFORMOPS_HELDPAYLOAD_H
