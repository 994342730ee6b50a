// Follows values through the control flow that forwards them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_VALUEFLOW_H
#define BATON_ANALYSIS_VALUEFLOW_H

#include "mlir/IR/Operation.h"

namespace baton {

/// Control flow passes the value of `operand` on as `input`, which is a block
/// argument or a result.
struct FlowEdge {
  mlir::OpOperand *operand;
  mlir::Value input;
};

/// The edges of a region-branch op, or from an `scf.forall`'s inits to its
/// shared_outs and results. Those from the op's own operands come first, then
/// those of each terminator. Other ops have none.
llvm::SmallVector<FlowEdge> getFlowEdges(mlir::Operation *op);

/// Traces `values` back through control flow, depth first, and returns the
/// distinct values at which that ends. A value that is not forwarded from
/// anywhere is its own source. With `oneStep`, goes back only one edge.
llvm::SmallVector<mlir::Value> findSources(mlir::ValueRange values,
                                           bool oneStep);

/// The distinct ops that do more with `values` than forward them, in program
/// order for each value. With `oneStep`, a value is forwarded only once, and
/// any use after that counts.
llvm::SmallVector<mlir::Operation *> findSinks(mlir::ValueRange values,
                                               bool oneStep);

} // namespace baton

#endif // BATON_ANALYSIS_VALUEFLOW_H
