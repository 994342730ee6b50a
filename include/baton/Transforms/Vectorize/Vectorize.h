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
  /// An unroll factor for each loop, from loop 0 on. It applies to reduction
  /// loops only, and counts vectors for the lane loop. 0 means 1.
  llvm::SmallVector<int64_t> unroll;
  /// Also computes the op's initializers and epilogue, in registers.
  bool fuse = false;
  /// Each access to `operand` also prefetches the data of a later iteration.
  /// `ahead` says how many iterations later, for each loop.
  struct Prefetch {
    int64_t operand;
    llvm::SmallVector<int64_t> ahead;
  };
  llvm::SmallVector<Prefetch> prefetches;
  /// For each loop, the most iterations that the unrolled body covers.
  /// `checkVectorization` fills this in beforehand, because rewriting one op
  /// can make the bounds of the next unprovable.
  llvm::SmallVector<int64_t> sizes;
};

/// Returns an error if no tiling of `op` could be vectorized along `loop`.
llvm::Error checkVectorizable(mlir::linalg::LinalgOp op,
                              std::optional<int64_t> loop);

/// Returns an error if `vectorize` cannot be applied. Otherwise fills in
/// `options.sizes`.
llvm::Error checkVectorization(mlir::linalg::LinalgOp op,
                               VectorizeOptions &options);

/// Unrolls the parallel loops, which must be bounded, into 1-d vectors. The
/// reduction loops become `scf.for`s that carry the results in registers. The
/// ops vectorized are erased.
void vectorize(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op,
               const VectorizeOptions &options);

/// How many iterations of a reduction loop one trip of the generated loop
/// covers.
int64_t getTripSize(const VectorizeOptions &options, unsigned loop);

} // namespace baton

#endif // BATON_TRANSFORMS_VECTORIZE_VECTORIZE_H
