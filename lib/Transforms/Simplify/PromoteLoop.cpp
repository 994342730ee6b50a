// Removes the loops, and loop dimensions, that run at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Simplify/PromoteLoop.h"
#include "baton/Transforms/PromotionInterface.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace baton;

/// Why the loop's body cannot be inlined, or "".
static StringRef findInliningObstacle(Operation *loop) {
  if (auto forall = dyn_cast<scf::ForallOp>(loop)) {
    for (Operation &op : forall.getTerminator().getYieldingOps()) {
      auto combiner = dyn_cast<PromotableCombiningOpInterface>(op);
      if (!combiner)
        return "an op in its terminator does not implement "
               "PromotableCombiningOpInterface";
      if (!combiner.canPromote())
        return "an op in its terminator has no sequential form";
    }
  }
  // Affine ops in the body accept an affine.max only if it is of symbols.
  auto affineFor = dyn_cast<affine::AffineForOp>(loop);
  if (affineFor && affineFor.getLowerBoundMap().getNumResults() > 1 &&
      !affineFor.getInductionVar().use_empty() &&
      !llvm::all_of(affineFor.getLowerBoundOperands(),
                    [](Value value) { return affine::isValidSymbol(value); }))
    return "its lower bound is a maximum, which is no affine dimension; lower "
           "it to scf.for first";
  return "";
}

PromotionPlan baton::planPromotion(Operation *loop, PromotionOptions options) {
  PromotionPlan plan;
  auto forall = dyn_cast<scf::ForallOp>(loop);
  if (forall && !options.mapped && forall.getMappingAttr() &&
      !forall.getMappingAttr().empty()) {
    plan.obstacle = "it has a mapping; 'promote_mapped' overrides that";
    return plan;
  }

  plan.trips = proveTrips(loop);
  auto has = [&](Trips trips) { return llvm::is_contained(plan.trips, trips); };
  if (has(Trips::Never)) {
    plan.action = PromotionPlan::Erase;
    return plan;
  }
  if (has(Trips::Unknown))
    plan.obstacle = "it may run more than once";
  else if (has(Trips::AtMostOnce) && !options.guard)
    plan.obstacle = "it may not run at all; 'guard' would make it an scf.if";
  else
    plan.obstacle = findInliningObstacle(loop);

  bool allOnce = !has(Trips::Unknown) && !has(Trips::AtMostOnce);
  if (plan.obstacle.empty())
    plan.action = allOnce ? PromotionPlan::Inline : PromotionPlan::Guard;
  else if (has(Trips::Once) && !allOnce)
    plan.action = PromotionPlan::DropDimensions;
  return plan;
}

enum class Bound { Lower, Upper };

static Value buildBound(OpBuilder &builder, Operation *loop, Bound bound,
                        unsigned dimension) {
  Location loc = loop->getLoc();
  bool isLower = bound == Bound::Lower;
  auto affineFor = dyn_cast<affine::AffineForOp>(loop);
  if (!affineFor) {
    auto loopLike = cast<LoopLikeOpInterface>(loop);
    SmallVector<OpFoldResult> bounds = isLower ? *loopLike.getLoopLowerBounds()
                                               : *loopLike.getLoopUpperBounds();
    return getValueOrCreateConstantIndexOp(builder, loc, bounds[dimension]);
  }
  affine::AffineBound limit =
      isLower ? affineFor.getLowerBound() : affineFor.getUpperBound();
  AffineMap map = limit.getMap();
  ValueRange operands = limit.getOperands();
  if (map.getNumResults() == 1)
    return builder.createOrFold<affine::AffineApplyOp>(loc, map, operands);
  if (isLower)
    return affine::AffineMaxOp::create(builder, loc, map, operands);
  return affine::AffineMinOp::create(builder, loc, map, operands);
}

static Block &getBody(Operation *loop) { return loop->getRegion(0).front(); }

/// Replaces an induction variable by its first value, which it returns. An
/// unused variable needs none.
static Value pinInductionVariable(RewriterBase &rewriter, Operation *loop,
                                  unsigned dimension) {
  Value variable = getBody(loop).getArgument(dimension);
  if (variable.use_empty())
    return nullptr;
  rewriter.setInsertionPoint(loop);
  Value first = buildBound(rewriter, loop, Bound::Lower, dimension);
  rewriter.replaceAllUsesWith(variable, first);
  return first;
}

/// Builds the sequential form of each combining op, on the shared_out that it
/// names, and returns the last value of each shared_out.
static SmallVector<Value> promoteCombiners(RewriterBase &rewriter,
                                           scf::ForallOp loop) {
  SmallVector<Value> current(loop.getRegionOutArgs());
  rewriter.setInsertionPoint(loop.getTerminator());
  for (Operation &op : loop.getTerminator().getYieldingOps()) {
    SmallVector<unsigned> positions;
    SmallVector<Value> destinations;
    for (OpOperand &destination :
         cast<ParallelCombiningOpInterface>(op).getUpdatedDestinations()) {
      positions.push_back(
          cast<BlockArgument>(destination.get()).getArgNumber() -
          loop.getRank());
      destinations.push_back(current[positions.back()]);
    }
    SmallVector<Value> updated =
        cast<PromotableCombiningOpInterface>(op).promote(rewriter,
                                                         destinations);
    for (auto [position, value] : llvm::zip_equal(positions, updated))
      current[position] = value;
  }
  return current;
}

static SmallVector<Value> getInits(Operation *loop) {
  return cast<LoopLikeOpInterface>(loop).getInits();
}

/// Moves the first trip's ops to `position` in `block`, and returns its
/// results.
static SmallVector<Value> moveFirstTrip(RewriterBase &rewriter, Operation *loop,
                                        Block *block,
                                        Block::iterator position) {
  Block &body = getBody(loop);
  auto forall = dyn_cast<scf::ForallOp>(loop);
  SmallVector<Value> results =
      forall ? promoteCombiners(rewriter, forall)
             : SmallVector<Value>(body.getTerminator()->getOperands());

  unsigned rank = body.getNumArguments() - loop->getNumResults();
  SmallVector<Value> first(rank);
  for (unsigned dimension = 0; dimension < rank; ++dimension)
    first[dimension] = pinInductionVariable(rewriter, loop, dimension);
  SmallVector<Value> inits = getInits(loop);
  rewriter.replaceAllUsesWith(body.getArguments().drop_front(rank), inits);
  llvm::append_range(first, inits);
  for (Value &result : results)
    if (auto argument = dyn_cast<BlockArgument>(result))
      if (argument.getOwner() == &body)
        result = first[argument.getArgNumber()];

  while (&body.front() != &body.back())
    rewriter.moveOpBefore(&body.front(), block, position);
  return results;
}

static void guardFirstTrip(RewriterBase &rewriter, Operation *loop,
                           ArrayRef<Trips> trips) {
  Location loc = loop->getLoc();
  auto scfFor = dyn_cast<scf::ForOp>(loop);
  auto less = scfFor && scfFor.getUnsignedCmp() ? arith::CmpIPredicate::ult
                                                : arith::CmpIPredicate::slt;
  rewriter.setInsertionPoint(loop);
  Value runs;
  for (auto [dimension, count] : llvm::enumerate(trips)) {
    if (count == Trips::Once)
      continue;
    Value lower = buildBound(rewriter, loop, Bound::Lower, dimension);
    Value upper = buildBound(rewriter, loop, Bound::Upper, dimension);
    Value enters = arith::CmpIOp::create(rewriter, loc, less, lower, upper);
    runs = runs ? arith::AndIOp::create(rewriter, loc, runs, enters) : enters;
  }

  // The induction variables' first values must be computed before the `scf.if`,
  // so it is created after the loop.
  rewriter.setInsertionPointAfter(loop);
  bool hasResults = loop->getNumResults() != 0;
  auto guard = scf::IfOp::create(rewriter, loc, loop->getResultTypes(), runs,
                                 /*addThenBlock=*/true,
                                 /*addElseBlock=*/hasResults);
  guard->setDiscardableAttrs(loop->getDiscardableAttrDictionary());
  Block *then = guard.thenBlock();
  SmallVector<Value> results = moveFirstTrip(rewriter, loop, then, then->end());
  rewriter.setInsertionPointToEnd(then);
  scf::YieldOp::create(rewriter, loc, results);
  if (hasResults) {
    rewriter.setInsertionPointToEnd(guard.elseBlock());
    scf::YieldOp::create(rewriter, loc, getInits(loop));
  }
  rewriter.replaceOp(loop, guard);
}

static void dropDimensions(RewriterBase &rewriter, scf::ForallOp loop,
                           ArrayRef<Trips> trips) {
  SmallVector<OpFoldResult> lowers = loop.getMixedLowerBound();
  SmallVector<OpFoldResult> uppers = loop.getMixedUpperBound();
  SmallVector<OpFoldResult> steps = loop.getMixedStep();
  auto isDropped = [&](size_t dimension) {
    return dimension < trips.size() && trips[dimension] == Trips::Once;
  };
  auto keep = [&](ArrayRef<OpFoldResult> all) {
    SmallVector<OpFoldResult> kept;
    for (auto [dimension, bound] : llvm::enumerate(all))
      if (!isDropped(dimension))
        kept.push_back(bound);
    return kept;
  };

  std::optional<ArrayAttr> mapping = loop.getMapping();
  if (mapping) {
    // A mapping may also hold a mask, which stands for no dimension.
    SmallVector<Attribute> kept;
    unsigned dimension = 0;
    for (Attribute entry : *mapping)
      if (!isa<DeviceMappingAttrInterface>(entry) || !isDropped(dimension++))
        kept.push_back(entry);
    mapping = rewriter.getArrayAttr(kept);
  }

  for (unsigned dimension = 0; dimension < trips.size(); ++dimension)
    if (isDropped(dimension))
      pinInductionVariable(rewriter, loop, dimension);
  rewriter.setInsertionPoint(loop);
  auto smaller = scf::ForallOp::create(
      rewriter, loop.getLoc(), keep(lowers), keep(uppers), keep(steps),
      loop.getOutputs(), mapping, [](OpBuilder &, Location, ValueRange) {});
  smaller->setDiscardableAttrs(loop->getDiscardableAttrDictionary());

  Block *body = smaller.getBody();
  unsigned next = 0;
  for (BlockArgument argument : loop.getBody()->getArguments()) {
    if (isDropped(argument.getArgNumber()))
      continue;
    body->getArgument(next).setLoc(argument.getLoc());
    rewriter.replaceAllUsesWith(argument, body->getArgument(next++));
  }
  while (!loop.getBody()->empty())
    rewriter.moveOpBefore(&loop.getBody()->front(), body, body->end());
  rewriter.replaceOp(loop, smaller);
}

void baton::promoteLoop(RewriterBase &rewriter, Operation *loop,
                        const PromotionPlan &plan) {
  switch (plan.action) {
  case PromotionPlan::Keep:
    return;
  case PromotionPlan::DropDimensions:
    return dropDimensions(rewriter, cast<scf::ForallOp>(loop), plan.trips);
  case PromotionPlan::Inline:
    return rewriter.replaceOp(
        loop,
        moveFirstTrip(rewriter, loop, loop->getBlock(), loop->getIterator()));
  case PromotionPlan::Guard:
    return guardFirstTrip(rewriter, loop, plan.trips);
  case PromotionPlan::Erase:
    return rewriter.replaceOp(loop, getInits(loop));
  }
}

namespace {

struct PromoteLoop : RewritePattern {
  /// Outranks upstream's loop folders, which move handles to inner loops.
  static constexpr unsigned benefit = 2;

  PromoteLoop(StringRef name, MLIRContext *context, PromotionOptions options)
      : RewritePattern(name, benefit, context), options(options) {}

  LogicalResult matchAndRewrite(Operation *loop,
                                PatternRewriter &rewriter) const override {
    PromotionPlan plan = planPromotion(loop, options);
    promoteLoop(rewriter, loop, plan);
    return success(plan.action != PromotionPlan::Keep);
  }

  PromotionOptions options;
};

} // namespace

void baton::populatePromoteForallPatterns(RewritePatternSet &patterns,
                                          PromotionOptions options) {
  patterns.add<PromoteLoop>(scf::ForallOp::getOperationName(),
                            patterns.getContext(), options);
}

void baton::populatePromoteForPatterns(RewritePatternSet &patterns,
                                       PromotionOptions options) {
  for (StringRef name : {scf::ForOp::getOperationName(),
                         affine::AffineForOp::getOperationName()})
    patterns.add<PromoteLoop>(name, patterns.getContext(), options);
}
