// Unrolls loops fully.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Upstream's unroller erases ops without notifying the rewriter, which would
// leave handles dangling. It also has no limit on the size of the result.

#include "baton/Transforms/Scheduling/Unroll.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace baton;

/// The values of the induction variable. Stops once there are more than the
/// limit.
static std::optional<SmallVector<APInt>> getIterations(scf::ForOp loop) {
  APInt value, end, step;
  if (!matchPattern(loop.getLowerBound(), m_ConstantInt(&value)) ||
      !matchPattern(loop.getUpperBound(), m_ConstantInt(&end)) ||
      !matchPattern(loop.getStep(), m_ConstantInt(&step)))
    return std::nullopt;
  bool isUnsigned = loop.getUnsignedCmp(), wrapped = false;
  SmallVector<APInt> values;
  while (!wrapped && (isUnsigned ? value.ult(end) : value.slt(end)) &&
         std::ssize(values) <= maxUnrolledOps) {
    values.push_back(value);
    value = isUnsigned ? value.uadd_ov(step, wrapped)
                       : value.sadd_ov(step, wrapped);
  }
  return values;
}

static void unroll(RewriterBase &rewriter, scf::ForOp loop,
                   ArrayRef<APInt> iterations) {
  rewriter.setInsertionPoint(loop);
  SmallVector<Value> carried(loop.getInitArgs());
  for (const APInt &iteration : iterations) {
    IRMapping copies;
    Value index = arith::ConstantOp::create(
        rewriter, loop.getLoc(),
        rewriter.getIntegerAttr(loop.getStep().getType(), iteration));
    copies.map(loop.getInductionVar(), index);
    copies.map(loop.getRegionIterArgs(), carried);
    for (Operation &op : loop.getBody()->without_terminator())
      rewriter.clone(op, copies);
    for (auto [value, yielded] : llvm::zip(carried, loop.getYieldedValues()))
      value = copies.lookupOrDefault(yielded);
  }
  rewriter.replaceAllUsesWith(loop.getResults(), carried);
  rewriter.eraseOp(loop);
}

std::optional<std::pair<Operation *, std::string>>
baton::unrollFully(RewriterBase &rewriter, ArrayRef<Operation *> loops) {
  DenseMap<Operation *, SmallVector<APInt>> iterations;
  for (Operation *op : loops) {
    auto loop = dyn_cast<scf::ForOp>(op);
    if (!loop)
      return {{op, "it is not an scf.for"}};
    std::optional<SmallVector<APInt>> values = getIterations(loop);
    if (!values)
      return {{op, "its trip count is not a constant"}};
    iterations[op] = std::move(*values);
  }

  // Inner loops go first, so that none is copied before its turn.
  SetVector<Operation *> order;
  DenseMap<Operation *, double> inside;
  for (Operation *loop : loops) {
    if (order.contains(loop))
      continue;
    double largest = 0;
    loop->walk([&](Operation *op) {
      double size = 1 + std::exchange(inside[op], 0);
      if (auto found = iterations.find(op); found != iterations.end()) {
        size *= found->second.size();
        largest = std::max(largest, size);
        order.insert(op);
      }
      if (op != loop)
        inside[op->getParentOp()] += size;
    });
    if (largest > maxUnrolledOps)
      return {{loop, "it would become more than " +
                         std::to_string(maxUnrolledOps) + " ops"}};
  }
  for (Operation *loop : order)
    unroll(rewriter, cast<scf::ForOp>(loop), iterations[loop]);
  return std::nullopt;
}
