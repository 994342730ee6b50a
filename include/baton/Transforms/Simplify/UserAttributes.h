// Carries the attributes that users put on ops through rewrites.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_USERATTRIBUTES_H
#define BATON_TRANSFORMS_SIMPLIFY_USERATTRIBUTES_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// The discardable attributes of `op`, less those of Linalg and of Baton.
llvm::SmallVector<mlir::NamedAttribute, 0>
getUserAttributes(mlir::Operation *op);

/// Whether the ops give one name different values, so that no single op could
/// stand for both. Names with a dialect prefix are tools' notes, and may
/// differ.
bool haveConflictingTags(mlir::Operation *a, mlir::Operation *b);

/// Makes `pattern` hand the user attributes of an op that it replaces, or
/// merges into its user, to the op that does its work from then on.
void keepUserAttributes(std::unique_ptr<mlir::RewritePattern> &pattern);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_USERATTRIBUTES_H
