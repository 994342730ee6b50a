// Tiles a structured op, together with the ops that can share its loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Upstream's driver gives the tiles of a ragged loop a dynamic shape, and
// relies on peeling and canonicalization to recover the static one. Here a loop
// is first split into runs of equal tiles, so the types are static from the
// start. Loops are generated one at a time, and each decides separately what to
// fuse.

#include "baton/Transforms/Scheduling/Tile.h"
#include "Vectorize/VectorBody.h"
#include "baton/Analysis/Structured.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

namespace {

/// The iterations from `begin` to `end`, in tiles of `step`.
struct Run {
  OpFoldResult begin, end, step;
  /// Whether every tile is full.
  bool exact;
  /// Whether there is provably just one tile.
  bool once = false;
};

struct Slice {
  SmallVector<OpFoldResult> offsets, sizes, strides;
};

/// Replaces a group by tiles along its shared loop.
class LoopTiler {
public:
  LoopTiler(RewriterBase &rewriter, LinalgOp anchor, unsigned loop,
            const TileOptions &options)
      : rewriter(rewriter), loc(anchor.getLoc()), anchor(anchor), loop(loop),
        options(options), group(getGroup(anchor, loop, options.fusion)),
        root(cast<LinalgOp>(group.front().first)),
        remakesFills(options.fusion != Fusion::None &&
                     !isReductionLoop(anchor, loop)) {}

  void run(Tiling &tiling);
  void branch(int64_t limit, Tiling &tiling);

private:
  OpFoldResult apply(AffineExpr expr, ArrayRef<OpFoldResult> operands) {
    return affine::makeComposedFoldedAffineApply(rewriter, loc, expr, operands);
  }
  AffineExpr symbol(unsigned position) {
    return rewriter.getAffineSymbolExpr(position);
  }

  void replaceGroup(function_ref<SmallVector<Value>(SmallVector<Value>)> build);
  SmallVector<Run> getRuns();
  Value findDestination(unsigned result);
  SmallVector<Value> buildRun(const Run &run, ValueRange destinations,
                              Tiling &tiling);
  SmallVector<Value> buildTile(ValueRange destinations, Tiling &tiling);
  Value buildOperand(LinalgOp op, OpOperand &operand, ValueRange destinations);
  Slice getSlice(LinalgOp op, OpOperand &operand);
  void shiftIndices(LinalgOp tile, unsigned own);

  RewriterBase &rewriter;
  Location loc;
  LinalgOp anchor;
  unsigned loop;
  const TileOptions &options;
  Group group;
  LinalgOp root;
  bool remakesFills;

  OpFoldResult extent;
  /// For each result of the root, the init that is updated in place in the
  /// loop's result, or null.
  SmallVector<OpOperand *> inPlace;
  /// The tile that is being built.
  OpFoldResult offset, size;
  DenseMap<Value, Value> tiled;
};

} // namespace

SmallVector<Run> LoopTiler::getRuns() {
  OpFoldResult zero = rewriter.getIndexAttr(0);
  int64_t step = options.sizes[loop];
  std::optional<int64_t> known = getConstantIntValue(extent);
  if (options.counts && !known) {
    AffineMap map = AffineMap::get(
        0, 1, {symbol(0).ceilDiv(step), rewriter.getAffineConstantExpr(1)},
        rewriter.getContext());
    return {{zero, extent,
             affine::makeComposedFoldedAffineMax(rewriter, loc, map, {extent}),
             false}};
  }
  if (options.counts)
    step = std::max<int64_t>(*known / step, 1);

  OpFoldResult full = rewriter.getIndexAttr(step);
  if (step == 1 || (known && *known % step == 0))
    return {{zero, extent, full, true}};
  if (options.ragged == Ragged::Mask)
    return {{zero, extent, full, false}};
  OpFoldResult split = apply(symbol(0).floorDiv(step) * step, {extent});
  OpFoldResult rest = known ? rewriter.getIndexAttr(*known % step) : full;
  return {{zero, split, full, true}, {split, extent, rest, known.has_value()}};
}

/// The tensor that the loop updates for a result. If the root's init comes from
/// other ops of the group, they all work in place in that tensor.
Value LoopTiler::findDestination(unsigned result) {
  OpOperand *init = root.getDpsInitOperand(result);
  while (group.contains(init->get().getDefiningOp())) {
    auto producer = init->get().getDefiningOp<LinalgOp>();
    init = producer.getTiedOpOperand(cast<OpResult>(init->get()));
  }
  Value destination = init->get();
  if (llvm::is_contained(inPlace, init)) {
    inPlace.push_back(nullptr);
    return tensor::EmptyOp::create(rewriter, loc,
                                   getDimSizes(rewriter, loc, destination),
                                   getElementTypeOrSelf(destination));
  }
  inPlace.push_back(init);
  // A fill can move into the loop only if the tiles cover it, each part once.
  auto owner = cast<LinalgOp>(init->getOwner());
  LinalgOp fill = getDefiningFill(destination);
  if (remakesFills && fill && getInitializer(owner, *init))
    return fill.getDpsInits()[0];
  return destination;
}

Slice LoopTiler::getSlice(LinalgOp op, OpOperand &operand) {
  Slice slice;
  unsigned own = group.lookup(op);
  for (auto [dim, expr] :
       llvm::enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
    int64_t factor = *getCoefficient(expr, own);
    slice.offsets.push_back(apply(symbol(0) * factor, {offset}));
    slice.strides.push_back(rewriter.getIndexAttr(1));
    if (expr == rewriter.getAffineDimExpr(own)) {
      slice.sizes.push_back(size);
      continue;
    }
    // For a window such as `i + k`, shrink the dimension by the iterations that
    // are outside the tile.
    OpFoldResult whole = getDimSize(rewriter, loc, operand.get(), dim);
    slice.sizes.push_back(
        factor == 0 ? whole
                    : apply(symbol(0) - (symbol(1) - symbol(2)) * factor,
                            {whole, extent, size}));
  }
  slice.offsets = getValidOffsets(rewriter, operand.get(), slice.offsets);
  return slice;
}

Value LoopTiler::buildOperand(LinalgOp op, OpOperand &operand,
                              ValueRange destinations) {
  Value source = operand.get();
  if (Value tile = tiled.lookup(source))
    return tile;
  auto *result = llvm::find(inPlace, &operand);
  bool isInPlace = result != inPlace.end();
  if (!isInPlace &&
      !op.getMatchingIndexingMap(&operand).isFunctionOfDim(group.lookup(op)))
    return source;

  Slice slice = getSlice(op, operand);
  if (isa<MemRefType>(source.getType()))
    return memref::SubViewOp::create(rewriter, loc, source, slice.offsets,
                                     slice.sizes, slice.strides);

  bool isInit = op.isDpsInit(&operand);
  LinalgOp fill = remakesFills && (!isInit || getInitializer(op, operand))
                      ? getDefiningFill(source)
                      : nullptr;
  Value tile;
  if (!isInPlace && (fill || (isInit && overwrites(op, operand)) ||
                     source.getDefiningOp<tensor::EmptyOp>()))
    tile = tensor::EmptyOp::create(rewriter, loc, slice.sizes,
                                   getElementTypeOrSelf(source));
  else
    tile = tensor::ExtractSliceOp::create(
        rewriter, loc,
        isInPlace ? destinations[result - inPlace.begin()] : source,
        slice.offsets, slice.sizes, slice.strides);
  if (!fill)
    return tile;
  SmallVector<Value> operands(fill->getOperands());
  operands.back() = tile;
  return cloneWithOperands(rewriter, fill, operands)->getResult(0);
}

/// Upstream's `offsetIndices` adds with `affine.apply`, which has no vector
/// form.
void LoopTiler::shiftIndices(LinalgOp tile, unsigned own) {
  OpBuilder::InsertionGuard guard(rewriter);
  tile->walk([&](linalg::IndexOp index) {
    if (index.getDim() != own || index->getParentOfType<LinalgOp>() != tile)
      return;
    rewriter.setInsertionPointAfter(index);
    auto sum = arith::AddIOp::create(
        rewriter, loc, index,
        getValueOrCreateConstantIndexOp(rewriter, loc, offset));
    rewriter.replaceAllUsesExcept(index, sum, sum);
  });
}

SmallVector<Value> LoopTiler::buildTile(ValueRange destinations,
                                        Tiling &tiling) {
  tiled.clear();
  LinalgOp tile;
  for (auto [member, own] : llvm::reverse(group)) {
    auto op = cast<LinalgOp>(member);
    SmallVector<Value> operands;
    for (OpOperand &operand : op->getOpOperands())
      operands.push_back(buildOperand(op, operand, destinations));
    tile = cloneWithOperands(rewriter, op, operands);
    shiftIndices(tile, own);
    for (auto [whole, part] : llvm::zip(op->getResults(), tile->getResults()))
      tiled[whole] = part;
    if (op == anchor)
      tiling.tiles.push_back(tile);
  }
  return tile->getResults();
}

SmallVector<Value> LoopTiler::buildRun(const Run &run, ValueRange destinations,
                                       Tiling &tiling) {
  OpBuilder::InsertionGuard guard(rewriter);
  auto materialize = [&](OpFoldResult value) {
    return getValueOrCreateConstantIndexOp(rewriter, loc, value);
  };
  std::optional<int64_t> end = getConstantIntValue(run.end);
  bool once = run.once || (end && *end - *getConstantIntValue(run.begin) ==
                                      *getConstantIntValue(run.step));
  LoopLikeOpInterface made;
  offset = run.begin;
  if (!once) {
    if (options.parallel)
      made = scf::ForallOp::create(rewriter, loc, ArrayRef{run.begin},
                                   ArrayRef{run.end}, ArrayRef{run.step},
                                   destinations, /*mapping=*/std::nullopt);
    else
      made = scf::ForOp::create(rewriter, loc, materialize(run.begin),
                                materialize(run.end), materialize(run.step),
                                destinations);
    tiling.loops[loop].push_back(made);
    offset = *made.getSingleInductionVar();
    Block &body = made->getRegion(0).front();
    destinations = body.getArguments().drop_front();
    rewriter.setInsertionPointToStart(&body);
  }
  size = run.step;
  if (!run.exact)
    size = affine::makeComposedFoldedAffineMin(
        rewriter, loc,
        AffineMap::get(0, 3, {symbol(0), symbol(1) - symbol(2)},
                       rewriter.getContext()),
        {run.step, run.end, offset});

  auto forall = dyn_cast_or_null<scf::ForallOp>(made.getOperation());
  SmallVector<Value> results = buildTile(destinations, tiling);
  for (auto [index, result] : llvm::enumerate(results)) {
    Slice slice = getSlice(root, *root.getDpsInitOperand(index));
    // The sizes are equal, but may be static in only one of the two types.
    auto type = cast<RankedTensorType>(result.getType())
                    .clone(decomposeMixedValues(slice.sizes).first);
    result = rewriter.createOrFold<tensor::CastOp>(loc, type, result);
    if (!forall) {
      result = tensor::InsertSliceOp::create(rewriter, loc, result,
                                             destinations[index], slice.offsets,
                                             slice.sizes, slice.strides);
      continue;
    }
    OpBuilder::InsertionGuard inBody(rewriter);
    rewriter.setInsertionPointToEnd(forall.getTerminator().getBody());
    tensor::ParallelInsertSliceOp::create(rewriter, loc, result,
                                          destinations[index], slice.offsets,
                                          slice.sizes, slice.strides);
  }
  if (!made)
    return results;
  if (!forall && !results.empty())
    scf::YieldOp::create(rewriter, loc, results);
  return made->getResults();
}

void LoopTiler::replaceGroup(
    function_ref<SmallVector<Value>(SmallVector<Value>)> build) {
  rewriter.setInsertionPoint(root);
  extent = getLoopExtent(rewriter, anchor, loop);
  SmallVector<Value> results;
  for (unsigned result : llvm::seq(root->getNumResults()))
    results.push_back(findDestination(result));
  results = build(results);

  for (auto [old, result] : llvm::zip(root->getResults(), results))
    rewriter.replaceAllUsesWith(
        old, rewriter.createOrFold<tensor::CastOp>(loc, old.getType(), result));
  SetVector<Operation *> fills;
  for (Operation *member : llvm::make_first_range(group)) {
    for (Value operand : member->getOperands())
      if (LinalgOp fill = getDefiningFill(operand))
        fills.insert(fill);
    rewriter.eraseOp(member);
  }
  for (Operation *fill : fills)
    if (fill->use_empty())
      rewriter.eraseOp(fill);
}

void LoopTiler::run(Tiling &tiling) {
  replaceGroup([&](SmallVector<Value> results) {
    for (const Run &run : getRuns())
      results = buildRun(run, results, tiling);
    return results;
  });
}

void LoopTiler::branch(int64_t limit, Tiling &tiling) {
  replaceGroup([&](const SmallVector<Value> &destinations) {
    Value most = arith::ConstantIndexOp::create(rewriter, loc, limit);
    Value isShort = arith::CmpIOp::create(
        rewriter, loc, arith::CmpIPredicate::sle, cast<Value>(extent), most);
    auto buildCase = [&](OpFoldResult step, bool exact) {
      Run whole{rewriter.getIndexAttr(0), extent, step, exact, /*once=*/true};
      scf::YieldOp::create(rewriter, loc,
                           buildRun(whole, destinations, tiling));
    };
    return SmallVector<Value>(
        scf::IfOp::create(
            rewriter, loc, isShort,
            [&](OpBuilder &, Location) { buildCase(most, /*exact=*/false); },
            [&](OpBuilder &, Location) { buildCase(extent, /*exact=*/true); })
            .getResults());
  });
}

std::pair<LinalgOp, LinalgOp> baton::specialize(RewriterBase &rewriter,
                                                LinalgOp op, unsigned loop,
                                                int64_t limit) {
  if (getLoopBound(op, loop).value_or(INT64_MAX) <= limit)
    return {op, nullptr};
  rewriter.setInsertionPoint(op);
  if (getConstantIntValue(getLoopExtent(rewriter, op, loop)))
    return {nullptr, op};
  TileOptions options;
  options.fusion = Fusion::Neighbours;
  Tiling tiling;
  LoopTiler(rewriter, op, loop, options).branch(limit, tiling);
  return {tiling.tiles[0], tiling.tiles[1]};
}

static bool needsLoop(LinalgOp op, unsigned loop, const TileOptions &options) {
  int64_t size = loop < options.sizes.size() ? options.sizes[loop] : 0;
  if (size == 0 || (options.counts && size == 1))
    return false;
  std::optional<int64_t> bound = getLoopBound(op, loop);
  return !bound || *bound > (options.counts ? 1 : size);
}

/// The loops to generate, outermost first. The flag marks a loop that must be
/// tiled by 1, to keep the order of the terms in a reduction such as an argmax.
static SmallVector<std::pair<int64_t, bool>>
planLoops(LinalgOp op, const TileOptions &options) {
  SetVector<int64_t> order(llvm::from_range, options.order);
  order.insert_range(llvm::seq<int64_t>(op.getNumLoops()));
  bool ordered = dependsOnOrder(op);
  llvm::MapVector<int64_t, bool> plan;
  for (int64_t loop : order) {
    if (!needsLoop(op, loop, options))
      continue;
    if (ordered && isReductionLoop(op, loop))
      for (int64_t earlier : llvm::seq(loop))
        if (isReductionLoop(op, earlier) && getLoopBound(op, earlier) != 1)
          plan[earlier] = true;
    plan.try_emplace(loop, false);
  }
  return plan.takeVector();
}

llvm::Error baton::checkTiling(LinalgOp op, const TileOptions &options) {
  int64_t loops = op.getNumLoops();
  if (!op.hasPureTensorSemantics() && !op.hasPureBufferSemantics())
    return llvm::createStringError("it mixes tensors and buffers");
  if (std::ssize(options.sizes) > loops)
    return llvm::createStringError("%zu sizes were given for %ld loops",
                                   options.sizes.size(), loops);
  for (int64_t loop : options.order)
    if (loop < 0 || loop >= loops || llvm::count(options.order, loop) > 1)
      return llvm::createStringError(
          "the order must name loops 0 to %ld, each once at most", loops - 1);
  for (auto [loop, size] : llvm::enumerate(options.sizes))
    if (size < 0)
      return llvm::createStringError("the size for loop %zu is negative", loop);
  for (auto [loop, single] : planLoops(op, options)) {
    if (!canSliceAlong(op, loop))
      return llvm::createStringError(
          "an operand does not advance steadily with loop %ld", loop);
    if (options.parallel && !writesApartAlong(op, loop))
      return llvm::createStringError(
          "the tiles of loop %ld write the same elements, so they cannot run "
          "in parallel",
          loop);
  }
  return llvm::Error::success();
}

Tiling baton::tile(RewriterBase &rewriter, LinalgOp op,
                   const TileOptions &options) {
  Tiling tiling{{op}, {}};
  tiling.loops.resize(op.getNumLoops());
  TileOptions singleSteps = options;
  singleSteps.sizes.assign(op.getNumLoops(), 1);
  singleSteps.counts = false;
  for (auto [loop, single] : planLoops(op, options)) {
    const TileOptions &own = single ? singleSteps : options;
    for (LinalgOp tile : std::exchange(tiling.tiles, {})) {
      // Check again. `checkTiling` may have accepted a loop that cannot be
      // tiled because it fit in one tile, by a bound that is no longer
      // provable.
      if (needsLoop(tile, loop, own) && canSliceAlong(tile, loop) &&
          (!own.parallel || writesApartAlong(tile, loop)))
        LoopTiler(rewriter, tile, loop, own).run(tiling);
      else
        tiling.tiles.push_back(tile);
    }
  }
  return tiling;
}
