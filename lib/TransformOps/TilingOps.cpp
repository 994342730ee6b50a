// Ops that tile, specialize and pack structured ops, and unroll loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/TilingOps.h"
#include "Extension.h"
#include "StructuredTargets.h"
#include "baton/TransformOps/TrackingRewriter.h"
#include "baton/Transforms/Scheduling/MergeLoops.h"
#include "baton/Transforms/Scheduling/Pack.h"
#include "baton/Transforms/Scheduling/Tile.h"
#include "baton/Transforms/Scheduling/Unroll.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

/// There are as many loop handles as the script names.
static ParseResult parseLoops(OpAsmParser &parser,
                              SmallVectorImpl<Type> &types) {
  types.assign(std::max<size_t>(parser.getNumResults(), 1) - 1,
               transform::AnyOpType::get(parser.getContext()));
  return success();
}

static void printLoops(OpAsmPrinter &, Operation *, TypeRange) {}

#define GET_OP_CLASSES
#include "baton/TransformOps/TilingOps.cpp.inc"

void baton::registerTilingOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/TilingOps.cpp.inc"
      >();
}

LogicalResult TileOp::verify() {
  return verifyClauses(*this, {{getSizesAttr(), getSizesParams()},
                               {getOrderAttr(), getOrderParams()}});
}

DiagnosedSilenceableFailure TileOp::apply(transform::TransformRewriter &outer,
                                          transform::TransformResults &results,
                                          transform::TransformState &state) {
  TileOptions options;
  options.ragged = getMasked() ? Ragged::Mask : Ragged::Peel;
  if (getProducers() || getFuse())
    options.fusion = getProducers() ? Fusion::Producers : Fusion::Neighbours;
  options.parallel = getParallel();
  options.counts = getCounts();
  Clauses clauses(*this, state);
  clauses.read(getSizesAttr(), getSizesParams(), options.sizes);
  clauses.read(getOrderAttr(), getOrderParams(), options.order);
  clauses.checkTargets(getTarget(), "tile",
                       [&](LinalgOp op) { return checkTiling(op, options); });
  if (clauses.failed(results))
    return clauses.takeFailure();

  ListKeepingRewriter rewriter(outer, state, getNumResults());
  rewriter.forEach(getTarget(), state, [&](LinalgOp op) {
    Tiling tiling = tile(rewriter, op, options);
    for (LinalgOp made : tiling.tiles)
      rewriter.add(0, made);
    for (auto [result, loops] : llvm::zip(getLoops(), tiling.loops))
      for (Operation *loop : loops)
        rewriter.add(cast<OpResult>(result).getResultNumber(), loop);
  });
  for (OpResult result : getOperation()->getResults())
    results.set(result, rewriter.getList(result.getResultNumber()));
  return DiagnosedSilenceableFailure::success();
}

LogicalResult SpecializeOp::verify() {
  return verifyClauses(*this, {{getLoopAttr(), getLoopParams()},
                               {getLimitAttr(), getLimitParams()}});
}

DiagnosedSilenceableFailure
SpecializeOp::apply(transform::TransformRewriter &outer,
                    transform::TransformResults &results,
                    transform::TransformState &state) {
  int64_t loop = 0, limit = 0;
  Clauses clauses(*this, state);
  clauses.read(getLoopAttr(), getLoopParams(), loop);
  clauses.read(getLimitAttr(), getLimitParams(), limit);
  clauses.checkTargets(
      getTarget(), "specialize", [&](LinalgOp op) -> llvm::Error {
        if (loop < 0 || loop >= op.getNumLoops())
          return llvm::createStringError("it has no loop %ld", loop);
        if (limit < 1)
          return llvm::createStringError("the limit must be positive");
        TileOptions options;
        options.sizes.resize(loop + 1);
        options.sizes[loop] = limit;
        return checkTiling(op, options);
      });
  if (clauses.failed(results))
    return clauses.takeFailure();

  ListKeepingRewriter rewriter(outer, state, 2);
  rewriter.forEach(getTarget(), state, [&](LinalgOp op) {
    auto [within, beyond] = specialize(rewriter, op, loop, limit);
    if (within)
      rewriter.add(0, within);
    if (beyond)
      rewriter.add(1, beyond);
  });
  results.set(cast<OpResult>(getWithin()), rewriter.getList(0));
  results.set(cast<OpResult>(getBeyond()), rewriter.getList(1));
  return DiagnosedSilenceableFailure::success();
}

LogicalResult PackOp::verify() {
  return verifyClauses(*this, {{getInputAttr(), getInputParams()},
                               {getAlongAttr(), getAlongParams()},
                               {getAlignAttr(), getAlignParams()}});
}

DiagnosedSilenceableFailure PackOp::apply(transform::TransformRewriter &outer,
                                          transform::TransformResults &results,
                                          transform::TransformState &state) {
  PackOptions options;
  Clauses clauses(*this, state);
  clauses.read(getInputAttr(), getInputParams(), options.operand);
  clauses.read(getAlongAttr(), getAlongParams(), options.along);
  clauses.read(getAlignAttr(), getAlignParams(), options.align);
  DenseSet<Operation *> loops;
  if (getAt())
    loops.insert_range(state.getPayloadOps(getAt()));
  auto getOptions = [&](Operation *op) {
    options.at = op->getParentOp();
    while (options.at && !loops.contains(options.at))
      options.at = options.at->getParentOp();
    return options;
  };
  clauses.checkTargets(getTarget(), "pack", [&](LinalgOp op) {
    return checkPacking(op, getOptions(op));
  });
  if (clauses.failed(results))
    return clauses.takeFailure();

  ListKeepingRewriter rewriter(outer, state, 2);
  rewriter.forEach(getTarget(), state, [&](LinalgOp op) {
    Packing packing = pack(rewriter, op, getOptions(op));
    rewriter.add(0, packing.op);
    rewriter.add(1, packing.copy);
  });
  results.set(cast<OpResult>(getPacked()), rewriter.getList(0));
  results.set(cast<OpResult>(getCopies()), rewriter.getList(1));
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
MergeLoopsOp::apply(transform::TransformRewriter &outer,
                    transform::TransformResults &results,
                    transform::TransformState &state) {
  Clauses clauses(*this, state);
  clauses.checkTargets(
      getTarget(), "merge the loops of",
      [](LinalgOp) -> llvm::Error { return llvm::Error::success(); });
  if (clauses.failed(results))
    return clauses.takeFailure();
  ListKeepingRewriter rewriter(outer, state, 1);
  rewriter.forEach(getTarget(), state, [&](LinalgOp op) {
    rewriter.add(0, mergeLoops(rewriter, op));
  });
  results.set(cast<OpResult>(getMerged()), rewriter.getList(0));
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure UnrollOp::apply(transform::TransformRewriter &outer,
                                            transform::TransformResults &,
                                            transform::TransformState &state) {
  TrackingRewriter rewriter(outer, state);
  if (auto refusal = unrollFully(
          rewriter, llvm::to_vector(state.getPayloadOps(getTarget()))))
    return refuse(*this, refusal->first,
                  "cannot unroll this op: " + refusal->second);
  return DiagnosedSilenceableFailure::success();
}
