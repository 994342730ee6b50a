// Merges a function's temporaries into one allocation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_LOWERING_WORKSPACE_H
#define BATON_TRANSFORMS_LOWERING_WORKSPACE_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// In each function in `scope`, replaces the static heap buffers that only
/// calls use by views of one allocation of at most `limit` bytes. Buffers that
/// are never live together share memory.
void mergeBuffers(mlir::RewriterBase &rewriter, mlir::Operation *scope,
                  int64_t limit);

} // namespace baton

#endif // BATON_TRANSFORMS_LOWERING_WORKSPACE_H
