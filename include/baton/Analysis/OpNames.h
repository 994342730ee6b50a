// Short names for payload ops that survive their transformation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_OPNAMES_H
#define BATON_ANALYSIS_OPNAMES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

namespace baton {

/// Names ops by kind and order: "matmul.0", "matmul.1", "generic.0", and by
/// their tags. A name belongs to a location, since that is what tiles and other
/// rewritten forms inherit from their op. Ops whose locations are equal or
/// unknown are told apart by wrapping these in an `OpaqueLoc`, which prints as
/// what it wraps.
class OpNames {
public:
  /// Names the ops that are in `root` now.
  explicit OpNames(mlir::Operation *root);

  /// The names of the op that `op` came from, or else new ones. The first is
  /// that op's alone: a tag if it has such a one, or else its number.
  llvm::SmallVector<std::string, 1> get(mlir::Operation *op);

private:
  using Names = llvm::SmallVector<std::string, 1>;

  const Names &add(mlir::Operation *op);
  const Names *find(mlir::Location location) const;

  llvm::DenseMap<mlir::Location, Names> names;
  llvm::StringMap<unsigned> counts;
};

} // namespace baton

#endif // BATON_ANALYSIS_OPNAMES_H
