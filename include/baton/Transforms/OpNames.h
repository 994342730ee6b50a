// Short names for payload ops that survive their transformation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_OPNAMES_H
#define BATON_TRANSFORMS_OPNAMES_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"

namespace baton {

/// Names ops by kind and order: "matmul.0", "matmul.1", "generic.0". A name
/// belongs to a location, since that is what tiles and other rewritten forms
/// inherit from their op. Ops whose locations are equal or unknown are told
/// apart by wrapping these in an `OpaqueLoc`, which prints as what it wraps.
class OpNames {
public:
  /// Names the ops that are in `root` now.
  explicit OpNames(mlir::Operation *root);

  /// The name of the op that `op` came from, or else a new one.
  std::string get(mlir::Operation *op);

private:
  std::string add(mlir::Operation *op);

  llvm::DenseMap<mlir::Location, std::string> names;
  llvm::StringMap<unsigned> counts;
};

} // namespace baton

#endif // BATON_TRANSFORMS_OPNAMES_H
