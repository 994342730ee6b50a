// Keeps affine maps from the simplifier where it would change their values.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "AffineFaults.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

static bool contains(AffineExpr expr,
                     std::initializer_list<AffineExprKind> kinds) {
  return expr
      .walk([&](AffineExpr part) {
        return llvm::is_contained(kinds, part.getKind())
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// The simplifier mishandles a divisor or factor that is not a constant, and
/// mistakes `x floordiv q * q - 1` for part of a remainder.
static bool misleadsSimplifier(AffineExpr expr) {
  using enum AffineExprKind;
  auto sum = dyn_cast<AffineBinaryOpExpr>(expr);
  auto product = sum && sum.getKind() == Add && sum.getRHS() == -1
                     ? dyn_cast<AffineBinaryOpExpr>(sum.getLHS())
                     : nullptr;
  return (product && product.getLHS().getKind() == FloorDiv) ||
         (!expr.isPureAffine() && contains(expr, {FloorDiv, CeilDiv, Mod}));
}

static bool hasMisleadingMap(Operation *op) {
  if (!isa_and_present<affine::AffineDialect>(op->getDialect()))
    return false;
  // Upstream computes too high a lower bound for a remainder of a loop
  // variable.
  bool boundsRemainder = op->getParentOfType<affine::AffineForOp>();
  return llvm::any_of(op->getAttrs(), [&](NamedAttribute attribute) {
    auto map = dyn_cast<AffineMapAttr>(attribute.getValue());
    return map &&
           llvm::any_of(map.getValue().getResults(), [&](AffineExpr expr) {
             return misleadsSimplifier(expr) ||
                    (boundsRemainder && contains(expr, {AffineExprKind::Mod}));
           });
  });
}

bool baton::hasPlainAffineMaps(Operation *op) {
  SetVector<Operation *> composed;
  composed.insert(op);
  for (size_t next = 0; next < composed.size(); ++next)
    for (Value operand : composed[next]->getOperands())
      if (auto producer = operand.getDefiningOp<affine::AffineApplyOp>())
        composed.insert(producer);
  return llvm::none_of(composed, hasMisleadingMap);
}

/// Affine loops and accesses take only affine indices, so they are lowered
/// along with the op that gives them one.
static bool needsExpansion(Operation *op) {
  if (isa<affine::AffineYieldOp>(op))
    return op->getParentOp()->getDialect() != op->getDialect();
  if (hasMisleadingMap(op))
    return true;
  SmallVector<Value> indices;
  if (auto loop = dyn_cast<affine::AffineForOp>(op))
    llvm::append_range(indices, loop.getControlOperands());
  else if (auto read = dyn_cast<affine::AffineReadOpInterface>(op))
    llvm::append_range(indices, read.getMapOperands());
  else if (auto write = dyn_cast<affine::AffineWriteOpInterface>(op))
    llvm::append_range(indices, write.getMapOperands());
  else if (isa<affine::AffineIfOp, affine::AffineParallelOp>(op))
    llvm::append_range(indices, op->getOperands());
  return !llvm::all_of(indices,
                       [](Value index) { return affine::isValidDim(index); });
}

void baton::populateExpandAffinePatterns(RewritePatternSet &patterns) {
  RewritePatternSet own(patterns.getContext());
  populateAffineToStdConversionPatterns(own);
  populateAffineToVectorConversionPatterns(own);
  for (std::unique_ptr<RewritePattern> &pattern : own.getNativePatterns()) {
    guardPattern(pattern, needsExpansion);
    patterns.add(std::move(pattern));
  }
}
