// Carries the attributes that users put on ops through rewrites.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SIMPLIFY_USERATTRIBUTES_H
#define BATON_TRANSFORMS_SIMPLIFY_USERATTRIBUTES_H

#include "mlir/IR/PatternMatch.h"

namespace baton {

/// The discardable attributes of `op`, except those of Linalg and of Baton.
llvm::SmallVector<mlir::NamedAttribute, 0>
getUserAttributes(mlir::Operation *op);

/// Whether the two ops have different values for one attribute, so that they
/// cannot be merged. Attributes with a dialect prefix are tools' annotations,
/// and may differ.
bool haveConflictingTags(mlir::Operation *a, mlir::Operation *b);

/// Wraps `pattern` so that when it replaces an op, or merges it into its user,
/// the new op inherits the old one's user attributes.
void keepUserAttributes(std::unique_ptr<mlir::RewritePattern> &pattern);

} // namespace baton

#endif // BATON_TRANSFORMS_SIMPLIFY_USERATTRIBUTES_H
