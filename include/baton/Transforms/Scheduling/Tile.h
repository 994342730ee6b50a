// Tiles a structured op, together with the ops that can share its loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SCHEDULING_TILE_H
#define BATON_TRANSFORMS_SCHEDULING_TILE_H

#include "baton/Analysis/Fusion.h"
#include "llvm/Support/Error.h"

namespace baton {

/// How to handle the remainder of a loop that the tile size does not divide.
enum class Ragged {
  /// They get code of their own, so that full tiles have static shapes.
  Peel,
  /// One loop covers all; its tile has a dynamic size with a known bound.
  Mask
};

struct TileOptions {
  /// A tile size for each loop, from loop 0 on. A loop with a size of 0, or
  /// with none, is not tiled.
  llvm::SmallVector<int64_t> sizes;
  /// The loops to make first, outermost first. The others follow in order.
  llvm::SmallVector<int64_t> order;
  Ragged ragged = Ragged::Peel;
  Fusion fusion = Fusion::None;
  /// Makes `scf.forall` rather than `scf.for`.
  bool parallel = false;
  /// Whether `sizes` gives the number of tiles instead of their size.
  bool counts = false;
};

struct Tiling {
  /// Each copy of the op, full tiles before remainders.
  llvm::SmallVector<mlir::linalg::LinalgOp> tiles;
  /// For each of the op's loops, the loop ops that were generated for it.
  llvm::SmallVector<llvm::SmallVector<mlir::Operation *>> loops;
};

/// Returns an error if `tile` cannot be applied with these options.
llvm::Error checkTiling(mlir::linalg::LinalgOp op, const TileOptions &options);

/// Tiles `op`, and erases the original ops. Generates no loop that would
/// provably run once.
Tiling tile(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op,
            const TileOptions &options);

/// Branches at run time on whether `loop` has at most `limit` iterations.
/// `loop` must satisfy `canSliceAlong`. Returns the op for each branch, or null
/// for a case that cannot occur. In the first, `limit` bounds the extent. Each
/// branch gets a copy of the initializer and the epilogue.
std::pair<mlir::linalg::LinalgOp, mlir::linalg::LinalgOp>
specialize(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op,
           unsigned loop, int64_t limit);

} // namespace baton

#endif // BATON_TRANSFORMS_SCHEDULING_TILE_H
