// Wraps an existing rewrite pattern in extra code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_WORKAROUNDS_WRAPPATTERN_H
#define BATON_TRANSFORMS_WORKAROUNDS_WRAPPATTERN_H

#include "mlir/IR/PatternMatch.h"

#include <functional>

namespace baton {

using PatternWrapper = std::function<mlir::LogicalResult(
    const mlir::RewritePattern &, mlir::Operation *, mlir::PatternRewriter &)>;

/// Replaces `pattern` by one that calls `wrapper` on it.
void wrapPattern(std::unique_ptr<mlir::RewritePattern> &pattern,
                 PatternWrapper wrapper);

/// Replaces `pattern` by one that applies only to the roots that are `safe`.
void guardPattern(std::unique_ptr<mlir::RewritePattern> &pattern,
                  bool (*safe)(mlir::Operation *));

} // namespace baton

#endif // BATON_TRANSFORMS_WORKAROUNDS_WRAPPATTERN_H
