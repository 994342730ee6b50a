// Finds the structured ops that can be fused into one loop without computing
// anything twice.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_ANALYSIS_FUSION_H
#define BATON_ANALYSIS_FUSION_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/ADT/MapVector.h"

namespace baton {

/// Whether fusion may move `op` past other ops, because it works on tensors and
/// has no memory effects.
bool isMovable(mlir::linalg::LinalgOp op);

/// The indexing map through which `user` reads `value`. Null unless `user` is
/// the only user, and reads each element exactly once.
mlir::AffineMap getSoleAccess(mlir::Value value, mlir::linalg::LinalgOp user);

/// An elementwise op in the initializer or the epilogue of another op, the
/// anchor. Its loops correspond one to one to the anchor's parallel loops.
struct Neighbour {
  mlir::linalg::LinalgOp op;
  /// Maps the anchor's loop indices to this op's.
  mlir::AffineMap loops;
};

/// The chain of elementwise ops, each the only user of the one before, that
/// starts at `anchor`'s result.
llvm::SmallVector<Neighbour> getEpilogue(mlir::linalg::LinalgOp anchor);

/// The op that computes `init`, if it can be fused: a fill, or an elementwise
/// op that only `anchor` uses.
std::optional<Neighbour> getInitializer(mlir::linalg::LinalgOp anchor,
                                        mlir::OpOperand &init);

/// Whether each result of `maps` is linear in `loop`, with a coefficient that
/// is not negative.
bool advancesSteadily(llvm::ArrayRef<mlir::AffineMap> maps, unsigned loop);

/// Whether `loop` can be tiled: a range of its iterations accesses a slice of
/// each operand.
bool canSliceAlong(mlir::linalg::LinalgOp op, unsigned loop);

/// Whether different iterations of `loop` write different elements.
bool writesApartAlong(mlir::linalg::LinalgOp op, unsigned loop);

enum class Fusion {
  None,
  /// The anchor's initializers and epilogue.
  Neighbours,
  /// The neighbours, and every producer of which each tile needs a disjoint
  /// part.
  Producers
};

/// A group of ops to fuse, with users before producers. Each op is mapped to
/// its own number for the shared loop. Only the first has uses outside the
/// group. Fills are left out, because each user can get a copy.
using Group = llvm::MapVector<mlir::Operation *, unsigned>;

Group getGroup(mlir::linalg::LinalgOp anchor, unsigned loop, Fusion fusion);

/// The structured ops in `scope` that would not be fused into a later op, in
/// program order.
llvm::SmallVector<mlir::Operation *> getFusionRoots(mlir::Operation *scope);

/// Measures the group that tiling one loop with `Fusion::Producers` would fuse.
struct GroupMeasure {
  int64_t reductions = 0;
  /// The size of the largest operand slice that only one iteration uses.
  int64_t privateBytes = 0;
  /// The total size of the operands that every iteration uses in full.
  int64_t sharedBytes = 0;
  /// The total number of iterations of all the ops.
  int64_t work = 0;
};

/// A dynamic extent counts as `guess`.
GroupMeasure measureGroup(mlir::linalg::LinalgOp anchor, unsigned loop,
                          int64_t guess);

} // namespace baton

#endif // BATON_ANALYSIS_FUSION_H
