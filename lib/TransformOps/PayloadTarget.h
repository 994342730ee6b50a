// Finds the machine that a payload op is scheduled for.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMOPS_PAYLOADTARGET_H
#define BATON_LIB_TRANSFORMOPS_PAYLOADTARGET_H

#include "baton/Target/Target.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace baton {

/// Like `Target::of`, but also works inside `transform.alternatives`, where the
/// op is in a detached copy with no enclosing module.
mlir::FailureOr<Target> findTarget(const mlir::transform::TransformState &state,
                                   mlir::Operation *op);

} // namespace baton

#endif // BATON_LIB_TRANSFORMOPS_PAYLOADTARGET_H
