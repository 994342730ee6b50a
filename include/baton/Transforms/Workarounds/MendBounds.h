// Mends upstream's analysis of the extents of tensors and buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_MENDBOUNDS_H
#define BATON_TRANSFORMS_WORKAROUNDS_MENDBOUNDS_H

#include "mlir/IR/MLIRContext.h"

namespace baton {

/// Gives `context` working rules in place of the ones that crash.
void mendBoundsAnalysis(mlir::MLIRContext *context);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_MENDBOUNDS_H
