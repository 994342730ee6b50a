// Refuses the inputs on which upstream's ops are known to misbehave.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_CHECK_KNOWNFAULTS_H
#define BATON_LIB_SCHEDULE_CHECK_KNOWNFAULTS_H

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace baton {

// A crash is reported at its script op anyway. These checks also give the
// reason, and do not depend on undefined behavior leading to a crash.

/// Checks the attributes of a verified op.
mlir::LogicalResult checkForKnownFaults(mlir::Operation *op);

/// Checks the params that `op` is about to get.
mlir::LogicalResult
checkForKnownFaults(mlir::Operation *op,
                    const mlir::transform::TransformState &state);

/// Whether upstream's `op` applies patterns to its first operand for as long as
/// any matches.
bool rewritesToFixedPoint(mlir::Operation *op);

} // namespace baton

#endif // BATON_LIB_SCHEDULE_CHECK_KNOWNFAULTS_H
