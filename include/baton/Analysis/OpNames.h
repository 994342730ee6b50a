// Short names for payload ops that survive their transformation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_OPNAMES_H
#define BATON_ANALYSIS_OPNAMES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

namespace baton {

/// Names ops by kind and position ("matmul.0", "matmul.1", "generic.0"), and by
/// their tags. A name is attached to the op's location, because tiles and other
/// rewritten forms inherit that. If ops have equal or unknown locations, each
/// is made unique by wrapping it in an `OpaqueLoc`, which prints as the
/// location that it wraps. A rewrite that splits an op into stages wraps its
/// location in a `NameLoc` for each, which gives names such as "softmax.0.sum".
class OpNames {
public:
  /// Names the ops that are in `root` now.
  explicit OpNames(mlir::Operation *root);

  /// The names of the op that `op` was derived from, or new names if there is
  /// none. The first name is unique: a tag that no other op has, or else the
  /// numbered name.
  llvm::SmallVector<std::string, 1> get(mlir::Operation *op);

private:
  using Names = llvm::SmallVector<std::string, 1>;

  const Names &add(mlir::Operation *op);
  Names find(mlir::Location location) const;

  llvm::DenseMap<mlir::Location, Names> names;
  llvm::StringMap<unsigned> counts;
};

} // namespace baton

#endif // BATON_ANALYSIS_OPNAMES_H
