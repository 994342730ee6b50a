// Keeps shared products from being contracted into FMAs.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Vectorize/RoundedProducts.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using linalg::LinalgOp;

static constexpr StringLiteral mark = "baton.shared";

bool baton::isSharedProduct(Operation *op) {
  return static_cast<bool>(op->getDiscardableAttr(mark));
}

/// For each value in `op`'s body, the loops that it varies with.
static DenseMap<Value, llvm::SmallBitVector> findVariation(LinalgOp op) {
  DenseMap<Value, llvm::SmallBitVector> variation;
  for (auto [element, map] :
       llvm::zip(op.getBlock()->getArguments(), op.getIndexingMapsArray()))
    variation[element] = getUnusedDimsBitVector(map).flip();
  for (Operation &inner : *op.getBlock()) {
    llvm::SmallBitVector loops(op.getNumLoops());
    if (auto index = dyn_cast<linalg::IndexOp>(inner))
      loops.set(index.getDim());
    for (Value operand : inner.getOperands())
      loops |= variation.lookup(operand);
    for (Value result : inner.getResults())
      variation[result] = loops;
  }
  return variation;
}

static SmallVector<Operation *> findSharedProducts(LinalgOp op) {
  SmallVector<Operation *> shared;
  if (op.getBlock()->getOps<arith::MulFOp>().empty())
    return shared;
  DenseMap<Value, llvm::SmallBitVector> variation = findVariation(op);
  for (auto product : op.getBlock()->getOps<arith::MulFOp>()) {
    auto shares = [&](Operation *user) {
      while (isa<arith::NegFOp>(user) && user->hasOneUse())
        user = *user->user_begin();
      return isa<linalg::YieldOp>(user) ||
             (isa<arith::AddFOp, arith::SubFOp>(user) &&
              !variation.lookup(product).all());
    };
    if (!baton::isSharedProduct(product) &&
        llvm::any_of(product->getUsers(), shares))
      shared.push_back(product);
  }
  return shared;
}

static void setMarks(RewriterBase &rewriter, ArrayRef<Operation *> products) {
  for (Operation *product : products)
    rewriter.modifyOpInPlace(product, [&] {
      product->setDiscardableAttr(mark, rewriter.getUnitAttr());
    });
}

void baton::markSharedProducts(RewriterBase &rewriter, LinalgOp op) {
  setMarks(rewriter, findSharedProducts(op));
}

namespace {
/// For the ops that were left scalar.
struct MarkSharedProducts : OpInterfaceRewritePattern<LinalgOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;
  LogicalResult matchAndRewrite(LinalgOp op,
                                PatternRewriter &rewriter) const override {
    SmallVector<Operation *> products = findSharedProducts(op);
    setMarks(rewriter, products);
    return success(!products.empty());
  }
};
} // namespace

static LogicalResult addFence(arith::MulFOp product,
                              PatternRewriter &rewriter) {
  Type type = product.getType();
  if (!baton::isSharedProduct(product) || !LLVM::isCompatibleType(type) ||
      !isa<Float16Type, Float32Type, Float64Type>(getElementTypeOrSelf(type)))
    return failure();
  rewriter.modifyOpInPlace(product,
                           [&] { product->removeDiscardableAttr(mark); });
  rewriter.setInsertionPointAfter(product);
  auto fence = LLVM::CallIntrinsicOp::create(
      rewriter, product.getLoc(), type,
      rewriter.getStringAttr("llvm.arithmetic.fence"), product.getResult());
  rewriter.replaceAllUsesExcept(product, fence.getResult(0), fence);
  return success();
}

void baton::populateRoundSharedProductsPatterns(RewritePatternSet &patterns) {
  patterns.add<MarkSharedProducts>(patterns.getContext());
  patterns.add(addFence);
}
