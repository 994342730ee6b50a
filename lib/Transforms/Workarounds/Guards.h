// The conditions under which upstream's patterns and folds are right.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMS_WORKAROUNDS_GUARDS_H
#define BATON_LIB_TRANSFORMS_WORKAROUNDS_GUARDS_H

#include "mlir/IR/Operation.h"

namespace baton {

struct Guard {
  /// Part of the pattern's class name. The classes are private to MLIR, so
  /// their names are all there is. "" is for an op's own `canonicalize` method.
  llvm::StringLiteral pattern;
  /// The op that the pattern is for, or "" for any.
  llvm::StringLiteral root;
  bool (*isSafe)(mlir::Operation *root);
};

inline bool never(mlir::Operation *) { return false; }

/// `Test` on an op that is known to be an `OpT`.
template <typename OpT, bool (*Test)(OpT)>
bool on(mlir::Operation *op) {
  return Test(llvm::cast<OpT>(op));
}

llvm::ArrayRef<Guard> getScalarPatternGuards();
llvm::ArrayRef<Guard> getTensorPatternGuards();
llvm::ArrayRef<Guard> getVectorPatternGuards();

bool isScalarFoldSafe(mlir::Operation *op);
bool isTensorFoldSafe(mlir::Operation *op);
bool isVectorFoldSafe(mlir::Operation *op);

} // namespace baton

#endif // BATON_LIB_TRANSFORMS_WORKAROUNDS_GUARDS_H
