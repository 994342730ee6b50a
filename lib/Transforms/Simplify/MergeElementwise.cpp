// Merges elementwise ops into the bodies of their users.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Upstream's fusion keeps the producer's result as an extra result of the
// merged op, if others use it or if it defines a loop's extent. Such an op
// writes some elements many times, and cannot be vectorized. Here the merged op
// has only the user's results, and the producer is kept as long as it has other
// uses.

#include "baton/Transforms/Simplify/MergeElementwise.h"
#include "Vectorize/VectorBody.h"
#include "baton/Analysis/Fusion.h"
#include "baton/Analysis/Structured.h"
#include "baton/Transforms/Simplify/UserAttributes.h"
#include "baton/Transforms/Vectorize/Vectorize.h"
#include "baton/Transforms/Workarounds/KeptElements.h"
#include "baton/Transforms/Workarounds/UpstreamGuards.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace baton;
using linalg::GenericOp;

namespace {

/// The operands of the op that computes `producer` in the body of `user`.
struct Merger {
  Merger(GenericOp producer, OpOperand &use);

  bool disguisesWindow();
  bool givesEachLoopAnExtent();
  bool hasSteadyMaps();
  void apply(PatternRewriter &rewriter);

  GenericOp producer, user;
  unsigned position;
  /// From the user's loops to the producer's.
  AffineMap loops;
  SmallVector<Value> inputs;
  SmallVector<AffineMap> maps;
};

} // namespace

Merger::Merger(GenericOp producer, OpOperand &use)
    : producer(producer), user(cast<GenericOp>(use.getOwner())),
      position(use.getOperandNumber()),
      loops(user.getMatchingIndexingMap(&use)), inputs(user.getInputs()),
      maps(user.getIndexingMapsArray()) {
  SmallVector<AffineMap> own = producer.getIndexingMapsArray();
  if (AffineMap written = own.pop_back_val(); !written.isEmpty())
    loops = inversePermutation(written).compose(loops);
  for (AffineMap &map : own)
    map = map.compose(loops);
  inputs.insert(inputs.erase(inputs.begin() + position),
                producer.getInputs().begin(), producer.getInputs().end());
  maps.insert(maps.erase(maps.begin() + position), own.begin(), own.end());
}

/// Whether merging would turn a windowed index such as `i + k` into a plain
/// loop index. That input's size would then wrongly define the loop's extent.
bool Merger::disguisesWindow() {
  for (AffineMap map : producer.getIndexingMapsArray())
    for (auto [before, after] :
         llvm::zip(map.getResults(), map.compose(loops).getResults()))
      if (isa<AffineDimExpr>(after) && !isa<AffineDimExpr>(before))
        return true;
  return false;
}

bool Merger::givesEachLoopAnExtent() {
  return llvm::all_of(llvm::seq(user.getNumLoops()), [&](unsigned loop) {
    return llvm::any_of(maps, [&](AffineMap map) {
      return llvm::is_contained(map.getResults(),
                                getAffineDimExpr(loop, map.getContext()));
    });
  });
}

bool Merger::hasSteadyMaps() {
  return llvm::all_of(llvm::seq(user.getNumLoops()), [&](unsigned loop) {
    return advancesSteadily(maps, loop);
  });
}

void Merger::apply(PatternRewriter &rewriter) {
  Location loc = user.getLoc();
  auto buildBody = [&](OpBuilder &builder, Location, ValueRange arguments) {
    size_t count = producer.getInputs().size();
    IRMapping values;
    values.map(producer.getRegionInputArgs(), arguments.slice(position, count));
    for (Operation &op : producer.getBody()->without_terminator()) {
      auto index = dyn_cast<linalg::IndexOp>(op);
      if (!index) {
        builder.clone(op, values);
        continue;
      }
      SmallVector<OpFoldResult> outer;
      for (unsigned loop : llvm::seq(user.getNumLoops()))
        outer.push_back(
            linalg::IndexOp::create(builder, loc, loop).getResult());
      AffineMap own = loops.getSubMap(index.getDim());
      values.map(index.getResult(),
                 affine::makeComposedAffineApply(builder, loc, own, outer)
                     .getResult());
    }

    SmallVector<Value> elements(arguments.take_front(position));
    elements.push_back(producer.getBody()->getTerminator()->getOperand(0));
    elements.back() = values.lookupOrDefault(elements.back());
    llvm::append_range(elements, arguments.drop_front(position + count));
    values.map(user.getBody()->getArguments(), elements);
    for (Operation &op : *user.getBody())
      builder.clone(op, values);
  };
  rewriter.replaceOp(
      user, GenericOp::create(rewriter, loc, user.getResultTypes(), inputs,
                              user.getOutputs(), maps,
                              user.getIteratorTypesArray(), buildBody));
}

/// Whether the default schedule could vectorize `op` along some loop.
static bool isVectorizable(GenericOp op) {
  return !llvm::errorToBool(checkVectorizable(op, std::nullopt)) &&
         llvm::all_of(llvm::seq(op.getNumLoops()),
                      [&](unsigned loop) { return canSliceAlong(op, loop); });
}

static bool shouldMerge(Merger &merger) {
  GenericOp producer = merger.producer, user = merger.user;
  bool movesData = llvm::hasSingleElement(*producer.getBody());
  if (!movesData && (producer->getBlock() != user->getBlock() ||
                     !getSoleAccess(producer.getResult(0), user)))
    return false;
  // A `linalg.index` in a nested region would still refer to the producer's
  // loops.
  if (llvm::any_of(*producer.getBody(),
                   [](Operation &op) { return op.getNumRegions() > 0; }))
    return false;
  if (merger.disguisesWindow() || !merger.givesEachLoopAnExtent() ||
      haveConflictingTags(producer, user))
    return false;
  if (isVectorizable(user))
    return !llvm::errorToBool(checkBody(producer)) && merger.hasSteadyMaps();
  return movesData || !isVectorizable(producer);
}

static LogicalResult mergeProducer(GenericOp user, PatternRewriter &rewriter) {
  if (!isMovable(user))
    return failure();
  for (OpOperand *use : user.getDpsInputOperands()) {
    auto producer = use->get().getDefiningOp<GenericOp>();
    if (!producer || !isMovable(producer) || producer->getNumResults() != 1 ||
        !overwrites(producer, *producer.getDpsInitOperand(0)))
      continue;
    if (Merger merger(producer, *use); shouldMerge(merger)) {
      merger.apply(rewriter);
      return success();
    }
  }
  return failure();
}

void baton::populateElementwiseFusionPatterns(RewritePatternSet &patterns) {
  patterns.add(mergeProducer);
  // Add upstream's set with its fusion turned off, for the other patterns in
  // it: they fold in fills and splats, and drop unused operands.
  linalg::populateElementwiseOpsFusionPatterns(
      patterns, [](OpOperand *) { return false; });
  spareKeptElements(patterns);
  makePatternsSound(patterns);
}
