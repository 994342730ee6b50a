// Proves that a loop runs never, once, or at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_TRIPCOUNT_H
#define BATON_ANALYSIS_TRIPCOUNT_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace baton {

/// What is proven about the trip count of one loop dimension.
enum class Trips { Never, Once, AtMostOnce, Unknown };

/// Classifies each dimension of an `scf.forall`, `scf.for` or `affine.for`. The
/// effort is bounded, however large the surrounding code is.
llvm::SmallVector<Trips> proveTrips(mlir::Operation *loop);

/// The trip count of a loop, if its bounds and its positive step are constants.
std::optional<llvm::APInt> countConstantTrips(mlir::scf::ForOp loop);

} // namespace baton

#endif // BATON_ANALYSIS_TRIPCOUNT_H
