// Evaluates a structured op's scalar body on vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMS_VECTORIZE_VECTORBODY_H
#define BATON_LIB_TRANSFORMS_VECTORIZE_VECTORBODY_H

#include "VectorBlock.h"
#include "baton/Analysis/Fusion.h"
#include "llvm/Support/Error.h"

namespace baton {

/// Says which part of `op`'s body or operands has no vector form, if any.
llvm::Error checkBody(mlir::linalg::LinalgOp op);

/// The values that `op`'s body yields at `point`. `getArgument` is asked only
/// for the operands that it reads. What is the same in all lanes stays scalar.
llvm::SmallVector<mlir::Value>
evaluateBody(mlir::ImplicitLocOpBuilder &builder, VectorBlock &block,
             Neighbour op, const Point &point,
             llvm::function_ref<mlir::Value(mlir::OpOperand &)> getArgument);

/// The op that accumulates each term into a result, for a reduction whose terms
/// may be reordered.
class Combiner {
public:
  static std::optional<Combiner> match(mlir::linalg::LinalgOp op,
                                       unsigned result);

  mlir::Operation *getOp() const { return op; }

  /// Whether accumulating a term twice changes nothing, as with min and max.
  bool isIdempotent() const;

  /// The identity element, such as 0 for a sum.
  mlir::TypedAttr getNeutral() const;

  /// On scalars or on vectors.
  mlir::Value combine(mlir::ImplicitLocOpBuilder &builder, mlir::Value total,
                      mlir::Value term) const;

private:
  mlir::Operation *op = nullptr;
  bool startsAtNumber = false;
};

/// Whether some result of `op` has no `Combiner`, as in an argmax.
bool dependsOnOrder(mlir::linalg::LinalgOp op);

/// Turns each `affine.apply` in `op`'s body into arithmetic.
void expandIndexMaps(mlir::RewriterBase &rewriter, mlir::linalg::LinalgOp op);

} // namespace baton

#endif // BATON_LIB_TRANSFORMS_VECTORIZE_VECTORBODY_H
