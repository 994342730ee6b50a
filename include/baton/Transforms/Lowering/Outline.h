// Outlines the kernels of a long function into functions of their own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_LOWERING_OUTLINE_H
#define BATON_TRANSFORMS_LOWERING_OUTLINE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"

namespace baton {

/// In each block of `module`'s functions that has more than `limit` kernels,
/// replaces them by calls. A kernel is a loop nest on buffers with the code
/// that leads up to it. Equal kernels share a function.
void outlineKernels(mlir::RewriterBase &rewriter, mlir::ModuleOp module,
                    size_t limit);

} // namespace baton

#endif // BATON_TRANSFORMS_LOWERING_OUTLINE_H
