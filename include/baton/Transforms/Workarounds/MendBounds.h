// Fixes crashes in upstream's value bounds analysis of tensors and buffers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_MENDBOUNDS_H
#define BATON_TRANSFORMS_WORKAROUNDS_MENDBOUNDS_H

#include "mlir/IR/MLIRContext.h"

namespace baton {

/// Replaces the interface models in `context` that crash.
void mendBoundsAnalysis(mlir::MLIRContext *context);

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_MENDBOUNDS_H
