// Unrolls loops fully.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SCHEDULING_UNROLL_H
#define BATON_TRANSFORMS_SCHEDULING_UNROLL_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

constexpr int64_t maxUnrolledOps = 100'000;

/// Fully unrolls `loops`, which may be repeated or nested. If one of them
/// cannot be unrolled, changes nothing, and returns that op and the reason.
std::optional<std::pair<mlir::Operation *, std::string>>
unrollFully(mlir::RewriterBase &rewriter,
            llvm::ArrayRef<mlir::Operation *> loops);

} // namespace baton

#endif // BATON_TRANSFORMS_SCHEDULING_UNROLL_H
