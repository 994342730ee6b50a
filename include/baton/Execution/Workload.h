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
  /// The arithmetic in the payload's structured ops, where that is known.
  double operations = 0;
  /// Whether integer data may become an index, or the size of a shift.
  bool indexesByData = false, shiftsByData = false;

  /// Works out the results' shapes from the arguments' in an unscheduled
  /// payload. Reports shapes that do not fit it, or that pass the size limit.
  static mlir::FailureOr<Workload> of(mlir::FunctionOpInterface entry,
                                      const Signature &signature,
                                      llvm::ArrayRef<Shape> argumentShapes);

  /// The values of the arguments' dynamic extents, in order.
  llvm::SmallVector<int64_t> getExtents() const;
};

} // namespace baton

#endif // BATON_EXECUTION_WORKLOAD_H
