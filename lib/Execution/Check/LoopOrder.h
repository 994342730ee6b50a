// Orders the reference's loops so that LLVM can vectorize them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_LOOPORDER_H
#define BATON_LIB_EXECUTION_CHECK_LOOPORDER_H

#include "mlir/IR/BuiltinOps.h"

namespace baton {

/// Turns each named structured op into a `linalg.generic`, whose body and loops
/// can be changed.
void generalizeAll(mlir::ModuleOp module);

/// Makes a parallel loop the innermost one of each large reduction, with
/// transposed copies of the operands that it would stride through. Each element
/// keeps the order of its terms, and so its value. It shares no code with
/// Baton's schedules.
void sinkParallelLoops(mlir::ModuleOp module);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_LOOPORDER_H
