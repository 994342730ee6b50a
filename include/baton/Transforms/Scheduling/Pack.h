// Copies an operand of a structured op into a buffer that suits its loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_SCHEDULING_PACK_H
#define BATON_TRANSFORMS_SCHEDULING_PACK_H

#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "llvm/Support/Error.h"

namespace baton {

struct PackOptions {
  /// Which input to copy.
  int64_t operand = 0;
  /// The loop along which the copy is to be contiguous. Without one, the
  /// dimensions keep their order.
  std::optional<int64_t> along;
  /// The copy's rows start at multiples of this many elements.
  int64_t align = 1;
  /// A loop around the op, to copy once in each of its iterations. Without one,
  /// the copy is made just before the op.
  mlir::Operation *at = nullptr;
};

struct Packing {
  /// The op itself, or the generic that replaced it where its operand was
  /// transposed.
  mlir::linalg::LinalgOp op;
  mlir::linalg::LinalgOp copy;
};

/// Returns an error if `pack` cannot be applied with these options.
llvm::Error checkPacking(mlir::linalg::LinalgOp op, const PackOptions &options);

Packing pack(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op,
             const PackOptions &options);

} // namespace baton

#endif // BATON_TRANSFORMS_SCHEDULING_PACK_H
