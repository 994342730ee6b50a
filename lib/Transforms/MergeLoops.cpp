// Merges the loops of a structured op that walk memory as one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/MergeLoops.h"
#include "baton/Transforms/Structured.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using linalg::LinalgOp;

/// Reshaping part of a tensor, or a strided buffer, could take a copy.
static bool isDense(Value operand) {
  if (auto buffer = dyn_cast<MemRefType>(operand.getType()))
    return buffer.getLayout().isIdentity();
  while (auto op = operand.getDefiningOp<DestinationStyleOpInterface>())
    operand = op.getTiedOpOperand(cast<OpResult>(operand))->get();
  return !operand.getDefiningOp<tensor::ExtractSliceOp>();
}

LinalgOp baton::mergeLoops(RewriterBase &rewriter, LinalgOp op) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  if (!isa<linalg::GenericOp>(op) ||
      !llvm::all_of(op->getOperands(), isDense) ||
      !llvm::all_of(maps,
                    [](AffineMap map) { return map.isProjectedPermutation(); }))
    return op;

  SmallVector<ReassociationIndices> runs;
  for (int64_t loop : llvm::seq<int64_t>(op.getNumLoops())) {
    ReassociationIndices pair{loop - 1, loop};
    if (loop > 0 && !isReductionLoop(op, loop - 1) &&
        !isReductionLoop(op, loop) &&
        linalg::areDimSequencesPreserved(maps, pair))
      runs.back().push_back(loop);
    else
      runs.push_back({loop});
  }
  if (runs.size() == op.getNumLoops())
    return op;

  rewriter.setInsertionPoint(op);
  FailureOr<linalg::CollapseResult> merged =
      linalg::collapseOpIterationDims(op, runs, rewriter);
  if (failed(merged))
    return op;
  rewriter.replaceAllUsesWith(op->getResults(), merged->results);
  rewriter.eraseOp(op);
  return merged->collapsedOp;
}
