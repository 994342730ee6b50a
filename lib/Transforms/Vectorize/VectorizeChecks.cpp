// Says whether a structured op can be vectorized as asked.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "VectorBody.h"
#include "baton/Analysis/Structured.h"
#include "baton/Transforms/Vectorize/Vectorize.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

int64_t baton::getTripSize(const VectorizeOptions &options, unsigned loop) {
  int64_t unroll = loop < options.unroll.size() ? options.unroll[loop] : 1;
  return std::max<int64_t>(unroll, 1) *
         (options.along == loop ? options.lanes : 1);
}

/// Whether an iteration may read, as an input, what an earlier one wrote.
static bool readsOwnWrites(LinalgOp op, OpOperand &buffer) {
  return llvm::any_of(op.getDpsInputOperands(), [&](OpOperand *input) {
    return input->get() == buffer.get() &&
           !op.getMatchingBlockArgument(input).use_empty() &&
           (op.getNumReductionLoops() > 0 ||
            op.getMatchingIndexingMap(input) !=
                op.getMatchingIndexingMap(&buffer));
  });
}

llvm::Error baton::checkVectorizable(LinalgOp op, std::optional<int64_t> loop) {
  if (loop && (*loop < 0 || *loop >= op.getNumLoops()))
    return llvm::createStringError("it has no loop %ld", *loop);
  if (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics())
    return llvm::createStringError("it mixes tensors and buffers");
  if (llvm::Error error = checkBody(op))
    return error;
  for (auto [result, init] : llvm::enumerate(op.getDpsInitsMutable())) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    bool own = map.isProjectedPermutation(/*allowZeroInResults=*/true);
    for (unsigned other : llvm::seq(op.getNumLoops()))
      own &= map.isFunctionOfDim(other) != isReductionLoop(op, other);
    if (!own || (op.hasPureBufferSemantics() &&
                 llvm::count(op.getDpsInits(), init.get()) > 1))
      return llvm::createStringError(
          "result %zu does not have one element for each point of the "
          "parallel loops",
          result);
    if (op.hasPureBufferSemantics() && readsOwnWrites(op, init))
      return llvm::createStringError(
          "it reads what it has written to result %zu", result);
    if (loop && isReductionLoop(op, *loop) && !Combiner::match(op, result))
      return llvm::createStringError(
          "result %zu depends on the order of its terms, so only a parallel "
          "loop can fill the lanes",
          result);
  }
  return llvm::Error::success();
}

llvm::Error baton::checkVectorization(LinalgOp op, VectorizeOptions &options) {
  if (llvm::Error error = checkVectorizable(op, options.along))
    return error;
  if (options.lanes < 1 || options.lanes > maxLanes ||
      !llvm::isPowerOf2_64(options.lanes))
    return llvm::createStringError(
        "the lanes must be a power of 2 up to %ld, not %ld", maxLanes,
        options.lanes);
  if (options.unroll.size() > op.getNumLoops() ||
      llvm::any_of(options.unroll, [](int64_t factor) {
        return factor < 0 || factor > maxUnrolledPoints;
      }))
    return llvm::createStringError(
        "it takes up to %u unroll factors, from 0 to %ld", op.getNumLoops(),
        maxUnrolledPoints);
  for (const VectorizeOptions::Prefetch &request : options.prefetches)
    if (request.operand < 0 || request.operand >= op->getNumOperands() ||
        !isa<ShapedType>(op->getOperand(request.operand).getType()))
      return llvm::createStringError("it has no operand %ld to prefetch",
                                     request.operand);

  double unrolled = 1;
  options.sizes.clear();
  for (unsigned loop : llvm::seq(op.getNumLoops())) {
    std::optional<int64_t> size = isReductionLoop(op, loop)
                                      ? getTripSize(options, loop)
                                      : getLoopBound(op, loop);
    if (!size)
      return llvm::createStringError(
          "parallel loop %u has no bound; tile it first", loop);
    options.sizes.push_back(*size);
    unrolled *= std::max<int64_t>(
        options.along == loop ? llvm::divideCeil(*size, options.lanes) : *size,
        1);
  }
  if (unrolled > maxUnrolledPoints)
    return llvm::createStringError(
        "its body would be repeated %.0f times, and the limit is %ld; tile it "
        "smaller first",
        unrolled, maxUnrolledPoints);
  return llvm::Error::success();
}
