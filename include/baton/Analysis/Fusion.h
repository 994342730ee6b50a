// Which structured ops can share a loop without computing anything twice.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_FUSION_H
#define BATON_ANALYSIS_FUSION_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/ADT/MapVector.h"

namespace baton {

/// Whether `op` can be moved past others, as fusion does: it touches no memory.
bool isMovable(mlir::linalg::LinalgOp op);

/// The map through which `user` reads `value`, if it is the only user, and
/// reads each element once.
mlir::AffineMap getSoleAccess(mlir::Value value, mlir::linalg::LinalgOp user);

/// An elementwise op next to another op, the anchor, that visits the same
/// points as the anchor's parallel loops.
struct Neighbour {
  mlir::linalg::LinalgOp op;
  /// From the anchor's loops to this op's.
  mlir::AffineMap loops;
};

/// The chain of elementwise ops, each the only user of the one before, that
/// starts at `anchor`'s result.
llvm::SmallVector<Neighbour> getEpilogue(mlir::linalg::LinalgOp anchor);

/// The elementwise op that computes `init` for `anchor` alone, or a fill.
std::optional<Neighbour> getInitializer(mlir::linalg::LinalgOp anchor,
                                        mlir::OpOperand &init);

/// Whether each step of `loop` moves each result of `maps` by a fixed distance,
/// and none backwards.
bool advancesSteadily(llvm::ArrayRef<mlir::AffineMap> maps, unsigned loop);

/// Whether every operand can be cut to the part that some iterations of `loop`
/// touch.
bool canSliceAlong(mlir::linalg::LinalgOp op, unsigned loop);

/// Whether different iterations of `loop` write different elements.
bool writesApartAlong(mlir::linalg::LinalgOp op, unsigned loop);

enum class Fusion {
  None,
  /// The anchor's initializers and epilogue.
  Neighbours,
  /// Those, and every producer that the loop cuts into disjoint pieces.
  Producers
};

/// Ops, users before producers, each with its loop that stands for the shared
/// one. Only the first has uses outside the group. Fills are left out, as each
/// user can have its own.
using Group = llvm::MapVector<mlir::Operation *, unsigned>;

Group getGroup(mlir::linalg::LinalgOp anchor, unsigned loop, Fusion fusion);

/// The structured ops in `scope` that are in no later op's group, in order.
llvm::SmallVector<mlir::Operation *> getFusionRoots(mlir::Operation *scope);

/// What tiling one loop with `Fusion::Producers` would gather.
struct GroupMeasure {
  int64_t reductions = 0;
  /// The largest part of an operand that belongs to one iteration.
  int64_t privateBytes = 0;
  /// The operands that every iteration uses whole.
  int64_t sharedBytes = 0;
  /// The points of all the ops' iteration spaces.
  int64_t work = 0;
};

/// A dynamic extent counts as `guess`.
GroupMeasure measureGroup(mlir::linalg::LinalgOp anchor, unsigned loop,
                          int64_t guess);

} // namespace baton

#endif // BATON_ANALYSIS_FUSION_H
