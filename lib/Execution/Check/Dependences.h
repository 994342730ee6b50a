// Which of the entry's arguments each value of a payload is computed from.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_DEPENDENCES_H
#define BATON_LIB_EXECUTION_CHECK_DEPENDENCES_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SmallBitVector.h"

namespace baton {

/// Follows data through structured ops, control flow, calls and memory. It
/// ignores the order of stores, and that extents can depend on data.
class Dependences {
public:
  explicit Dependences(mlir::FunctionOpInterface entry);

  /// Has a bit for each argument.
  llvm::SmallBitVector get(mlir::ValueRange values) const;

private:
  void connect(mlir::ValueRange from, mlir::ValueRange to);
  void connectEach(mlir::ValueRange from, mlir::ValueRange to);
  void connectMemory(mlir::Operation *op);
  void connectValues(mlir::Operation *op);

  unsigned argumentCount;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<mlir::Value>> users;
  llvm::DenseMap<mlir::Value, llvm::SmallBitVector> sources;
};

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_DEPENDENCES_H
