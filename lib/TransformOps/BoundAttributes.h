// Temporarily overrides the attributes of a script op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMOPS_BOUNDATTRIBUTES_H
#define BATON_LIB_TRANSFORMOPS_BOUNDATTRIBUTES_H

#include "mlir/IR/Operation.h"
#include "llvm/Support/Error.h"

namespace baton {

/// Reports, at `location`, a name that is repeated or is no attribute of `op`.
mlir::LogicalResult verifyBindable(mlir::Location location, mlir::Operation *op,
                                   llvm::ArrayRef<llvm::StringRef> names);

/// Sets attributes of an op from integers, and restores them when destroyed.
class BoundAttributes {
public:
  explicit BoundAttributes(mlir::Operation *op) : op(op) {}
  BoundAttributes(const BoundAttributes &) = delete;
  ~BoundAttributes();

  /// Sets the attribute, converting `values` to whichever type the op accepts.
  llvm::Error set(llvm::StringRef name, llvm::ArrayRef<int64_t> values);
  /// Verifies the op as it now is.
  llvm::Error verify();

private:
  mlir::Operation *op;
  llvm::SmallVector<std::pair<mlir::StringAttr, mlir::Attribute>> originals;
  /// "a = 1, b = [2, 3]", for messages.
  std::string description;
};

} // namespace baton

#endif // BATON_LIB_TRANSFORMOPS_BOUNDATTRIBUTES_H
