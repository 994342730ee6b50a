// Tiles a structured op, together with the ops that can share its loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SCHEDULING_TILE_H
#define BATON_TRANSFORMS_SCHEDULING_TILE_H

#include "baton/Analysis/Fusion.h"
#include "llvm/Support/Error.h"

namespace baton {

/// What becomes of the iterations that do not fill a tile.
enum class Ragged {
  /// They get code of their own, so that full tiles have static shapes.
  Peel,
  /// One loop covers all; its tile has a dynamic size with a known bound.
  Mask
};

struct TileOptions {
  /// For each of the op's first loops; 0 leaves a loop whole.
  llvm::SmallVector<int64_t> sizes;
  /// The loops to make first, outermost first. The others follow in order.
  llvm::SmallVector<int64_t> order;
  Ragged ragged = Ragged::Peel;
  Fusion fusion = Fusion::None;
  /// Makes `scf.forall` rather than `scf.for`.
  bool parallel = false;
  /// `sizes` count the tiles rather than their iterations.
  bool counts = false;
};

struct Tiling {
  /// Each copy of the op, full tiles before remainders.
  llvm::SmallVector<mlir::linalg::LinalgOp> tiles;
  /// The loops made for each of the op's own.
  llvm::SmallVector<llvm::SmallVector<mlir::Operation *>> loops;
};

/// Says why `tile` cannot be called, if so.
llvm::Error checkTiling(mlir::linalg::LinalgOp op, const TileOptions &options);

/// Makes no loop that is sure to run once. The ops tiled are erased.
Tiling tile(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op,
            const TileOptions &options);

/// Branches at run time on whether `loop`, which `canSliceAlong`, has at most
/// `limit` iterations. Returns the op for each case, null for one that cannot
/// arise; the first is bounded. Both keep their neighbours.
std::pair<mlir::linalg::LinalgOp, mlir::linalg::LinalgOp>
specialize(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op,
           unsigned loop, int64_t limit);

} // namespace baton

#endif // BATON_TRANSFORMS_SCHEDULING_TILE_H
