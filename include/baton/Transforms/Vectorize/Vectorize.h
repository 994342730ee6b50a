// Turns one structured op into code on vectors of the machine's width.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_VECTORIZE_VECTORIZE_H
#define BATON_TRANSFORMS_VECTORIZE_VECTORIZE_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/Support/Error.h"

namespace baton {

/// The most vector operations that one op's body may be unrolled into.
constexpr int64_t maxUnrolledPoints = 4096;
constexpr int64_t maxLanes = 1024;

struct VectorizeOptions {
  /// The loop whose iterations fill the lanes. Without one, the code is scalar.
  std::optional<int64_t> along;
  /// A power of two.
  int64_t lanes = 1;
  /// For each of the op's first loops, if it is a reduction: how many of its
  /// iterations, or vectors, to make in one trip. 0 counts as 1.
  llvm::SmallVector<int64_t> unroll;
  /// Also computes the op's initializers and epilogue, in registers.
  bool fuse = false;
  /// Whenever this operand is accessed, what the iteration `ahead` of the
  /// current one, a distance for each loop, will access is prefetched.
  struct Prefetch {
    int64_t operand;
    llvm::SmallVector<int64_t> ahead;
  };
  llvm::SmallVector<Prefetch> prefetches;
  /// For each loop, the most that one trip covers. The check fills this in, as
  /// rewriting one op can hide the bounds of the next.
  llvm::SmallVector<int64_t> sizes;
};

/// Says why `op` cannot be vectorized along `loop`, however it is tiled.
llvm::Error checkVectorizable(mlir::linalg::LinalgOp op,
                              std::optional<int64_t> loop);

/// Says why `vectorize` cannot be called, or else completes `options` for it.
llvm::Error checkVectorization(mlir::linalg::LinalgOp op,
                               VectorizeOptions &options);

/// Unrolls the parallel loops, which must be bounded, into 1-d vectors. The
/// reduction loops become `scf.for`s that carry the results in registers. The
/// ops vectorized are erased.
void vectorize(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op,
               const VectorizeOptions &options);

/// The iterations of a reduction loop that one trip makes.
int64_t getTripSize(const VectorizeOptions &options, unsigned loop);

} // namespace baton

#endif // BATON_TRANSFORMS_VECTORIZE_VECTORIZE_H
