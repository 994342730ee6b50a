// One call of a kernel: its extents, and what its inputs must be like.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_EXECUTION_WORKLOAD_H
#define BATON_EXECUTION_WORKLOAD_H

#include "baton/Execution/Array.h"
#include "baton/Transforms/Lowering/Signature.h"

namespace baton {

struct Workload {
  Signature signature;
  /// One for each parameter, all static.
  llvm::SmallVector<Shape> shapes;
  /// The number of arithmetic operations in the payload's structured ops, as
  /// far as it is known.
  double operations = 0;
  /// Whether integer inputs may be used as indices.
  bool indexesByData = false;
  /// Whether a call may leave an argument with values that do not suit the next
  /// call, such as a position that is out of bounds.
  bool spoilsArguments = false;

  /// Infers the results' shapes from the arguments' shapes, in an unscheduled
  /// payload. Reports an error if they are inconsistent, or exceed the size
  /// limit.
  static mlir::FailureOr<Workload> of(mlir::FunctionOpInterface entry,
                                      const Signature &signature,
                                      llvm::ArrayRef<Shape> argumentShapes);

  /// The values of the arguments' dynamic extents, in order.
  llvm::SmallVector<int64_t> getExtents() const;
};

} // namespace baton

#endif // BATON_EXECUTION_WORKLOAD_H
