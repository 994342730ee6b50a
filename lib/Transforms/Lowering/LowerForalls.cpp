// Turns bufferized foralls into sequential or OpenMP loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Export.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Transforms.h"

using namespace mlir;

/// Unsigned, since a range may be wider than the largest index.
static Value countTrips(OpBuilder &builder, Location loc, Value lower,
                        Value upper, Value step) {
  Value end = builder.createOrFold<arith::MaxSIOp>(loc, lower, upper);
  Value range = builder.createOrFold<arith::SubIOp>(loc, end, lower);
  return builder.createOrFold<arith::CeilDivUIOp>(loc, range, step);
}

/// Divides the forall's iterations among the threads, in equal contiguous
/// chunks.
static void lowerToOpenMP(RewriterBase &rewriter, scf::ForallOp forall,
                          int64_t threads) {
  Location loc = forall.getLoc();
  SmallVector<Value> lowers = forall.getLowerBound(rewriter);
  SmallVector<Value> steps = forall.getStep(rewriter);
  Value zero = arith::ConstantIndexOp::create(rewriter, loc, 0);
  Value one = arith::ConstantIndexOp::create(rewriter, loc, 1);
  SmallVector<Value> trips;
  Value points = one;
  for (auto [lower, upper, step] :
       llvm::zip(lowers, forall.getUpperBound(rewriter), steps)) {
    trips.push_back(countTrips(rewriter, loc, lower, upper, step));
    points = rewriter.createOrFold<arith::MulIOp>(loc, points, trips.back());
  }

  omp::ParallelOperands team;
  team.numThreads = arith::ConstantIntOp::create(rewriter, loc, threads, 32);
  auto parallel = omp::ParallelOp::create(rewriter, loc, team);
  rewriter.createBlock(&parallel.getRegion());
  auto sharing = omp::WsloopOp::create(rewriter, loc);
  // The end of the parallel region is a barrier already.
  sharing.setNowait(true);
  omp::TerminatorOp::create(rewriter, loc);
  rewriter.createBlock(&sharing.getRegion());
  omp::LoopNestOperands range;
  range.loopLowerBounds = {zero};
  range.loopUpperBounds = {points};
  range.loopSteps = {one};
  auto nest = omp::LoopNestOp::create(rewriter, loc, range);
  Block *body = rewriter.createBlock(&nest.getRegion(), {}, one.getType(), loc);

  Value rest = body->getArgument(0);
  SmallVector<Value> indices(trips.size());
  for (int64_t dim = int64_t(trips.size()) - 1; dim >= 0; --dim) {
    Value trip = rest;
    if (dim > 0) {
      trip = rewriter.createOrFold<arith::RemUIOp>(loc, rest, trips[dim]);
      rest = rewriter.createOrFold<arith::DivUIOp>(loc, rest, trips[dim]);
    }
    indices[dim] = rewriter.createOrFold<arith::AddIOp>(
        loc, rewriter.createOrFold<arith::MulIOp>(loc, trip, steps[dim]),
        lowers[dim]);
  }
  auto yield = omp::YieldOp::create(rewriter, loc, ValueRange());
  rewriter.eraseOp(forall.getTerminator());
  rewriter.inlineBlockBefore(forall.getBody(), yield, indices);
  rewriter.eraseOp(forall);
}

void baton::lowerForalls(RewriterBase &rewriter, Operation *scope,
                         int64_t threads) {
  OpBuilder::InsertionGuard guard(rewriter);
  scope->walk([&](scf::ForallOp forall) {
    if (!forall.getOutputs().empty())
      return;
    rewriter.setInsertionPoint(forall);
    bool isNested = forall->getParentOfType<scf::ForallOp>() ||
                    forall->getParentOfType<omp::ParallelOp>();
    if (forall.getRank() == 0)
      scf::promote(rewriter, forall);
    else if (threads > 1 && !isNested)
      lowerToOpenMP(rewriter, forall, threads);
    else
      (void)scf::forallToForLoop(rewriter, forall);
  });
}
