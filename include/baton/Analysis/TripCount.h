// Proves that a loop runs never, once, or at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_TRIPCOUNT_H
#define BATON_ANALYSIS_TRIPCOUNT_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace baton {

/// What is proven about the trips of one loop dimension.
enum class Trips { Never, Once, AtMostOnce, Unknown };

/// The trips of each dimension of an `scf.forall`, `scf.for` or `affine.for`.
/// The effort is bounded, whatever the size of the code around the loop.
llvm::SmallVector<Trips> proveTrips(mlir::Operation *loop);

/// The trips of a loop whose bounds and positive step are constants.
std::optional<llvm::APInt> countConstantTrips(mlir::scf::ForOp loop);

} // namespace baton

#endif // BATON_ANALYSIS_TRIPCOUNT_H
