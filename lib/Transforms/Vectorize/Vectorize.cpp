// Turns one structured op into code on vectors of the machine's width.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Upstream's vectorizer makes one n-d vector of a whole tile, knows few
// convolutions, and leaves accumulators in memory for later passes to find.
// This one takes any indexing maps, and its output needs no further lowering.

#include "baton/Transforms/Vectorize/Vectorize.h"
#include "VectorBody.h"
#include "VectorShuffles.h"
#include "baton/Analysis/Structured.h"
#include "baton/Transforms/Vectorize/RoundedProducts.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

namespace {

/// The values that the reduction loops carry: for each point of the parallel
/// loops, for each partial sum, one for each result.
using Totals = SmallVector<Value>;

struct Prefetch {
  Value buffer;
  AffineMap map;
  bool isResult;
};

class Vectorizer {
public:
  Vectorizer(RewriterBase &rewriter, LinalgOp op,
             const VectorizeOptions &options);
  void run();

private:
  SmallVector<Point> getPoints(bool ofReductions);
  SmallVector<Value> build(ValueRange destinations);
  void evaluateOnTile(VectorBlock &block, Neighbour member);
  Value read(VectorBlock &block, Neighbour member, OpOperand &operand,
             size_t point);
  void planPrefetches(Neighbour last, ValueRange destinations);
  void prefetch(VectorBlock &block, const Point &point, bool results);
  Totals reduce(ArrayRef<unsigned> loops, Totals totals);
  Totals accumulate(Totals totals);
  Totals spreadOverLanes(ArrayRef<Value> starts);
  Totals gatherFromLanes(const Totals &totals, ArrayRef<Value> starts);

  RewriterBase &rewriter;
  ImplicitLocOpBuilder builder;
  const VectorizeOptions &options;
  Neighbour anchor;
  SmallVector<Neighbour> initializers, epilogue;
  size_t numResults;
  std::optional<unsigned> laneLoop;
  bool reducesLanes;
  size_t numPartials = 1;

  SmallVector<OpFoldResult> extents;
  SmallVector<Span> spans;
  /// The points of the parallel loops, and each tensor's values at them.
  SmallVector<Point> points;
  DenseMap<std::pair<Value, AffineMap>, SmallVector<Value>> registers;
  SmallVector<Prefetch> prefetches;
};

} // namespace

Vectorizer::Vectorizer(RewriterBase &rewriter, LinalgOp op,
                       const VectorizeOptions &options)
    : rewriter(rewriter), builder(op.getLoc(), rewriter), options(options),
      anchor{op, rewriter.getMultiDimIdentityMap(op.getNumLoops())},
      numResults(op.getNumDpsInits()), laneLoop(options.along),
      reducesLanes(laneLoop && isReductionLoop(op, *laneLoop)) {
  if (!options.fuse)
    return;
  auto hasVectorForm = [](Neighbour member) {
    return !llvm::errorToBool(checkBody(member.op));
  };
  for (OpOperand &init : op.getDpsInitsMutable())
    if (std::optional<Neighbour> member = getInitializer(op, init);
        member && hasVectorForm(*member))
      initializers.push_back(*member);
  epilogue = getEpilogue(op);
  epilogue.erase(llvm::find_if_not(epilogue, hasVectorForm), epilogue.end());
}

/// The points of the current block along its reduction loops or its parallel
/// loops, with the lane loop varying fastest.
SmallVector<Point> Vectorizer::getPoints(bool ofReductions) {
  SmallVector<Point> all{{SmallVector<int64_t>(spans.size()), 0}};
  auto order = llvm::to_vector(llvm::seq<unsigned>(spans.size()));
  if (laneLoop)
    std::rotate(order.begin() + *laneLoop, order.begin() + *laneLoop + 1,
                order.end());
  for (unsigned loop : order) {
    if (isReductionLoop(anchor.op, loop) != ofReductions)
      continue;
    int64_t size = spans[loop].size;
    int64_t step = loop == laneLoop ? options.lanes : 1;
    for (Point point : std::exchange(all, {})) {
      for (int64_t offset = 0; offset < size; offset += step) {
        point.offsets[loop] = offset;
        // A narrower last vector avoids masks, but all partial sums need the
        // same width.
        if (loop == laneLoop)
          point.width =
              ofReductions
                  ? step
                  : std::min<int64_t>(step, llvm::PowerOf2Ceil(size - offset));
        all.push_back(point);
      }
    }
  }
  return all;
}

/// From the anchor's loops to the element of `operand`.
static AffineMap getAccess(Neighbour member, OpOperand &operand) {
  return member.op.getMatchingIndexingMap(&operand).compose(member.loops);
}

Value Vectorizer::read(VectorBlock &block, Neighbour member, OpOperand &operand,
                       size_t point) {
  AffineMap map = getAccess(member, operand);
  if (auto known = registers.find({operand.get(), map});
      known != registers.end())
    return known->second[point];
  return block.read(operand.get(), map, points[point]);
}

void Vectorizer::planPrefetches(Neighbour last, ValueRange destinations) {
  for (const VectorizeOptions::Prefetch &request : options.prefetches) {
    OpOperand &operand = anchor.op->getOpOperand(request.operand);
    Prefetch planned{operand.get(), getAccess(anchor, operand),
                     anchor.op.isDpsInit(&operand)};
    // An init may exist only in registers, so prefetch the result's
    // destination.
    if (planned.isResult) {
      size_t result =
          epilogue.empty() ? request.operand - anchor.op.getNumDpsInputs() : 0;
      planned.buffer = destinations[result];
      planned.map = getAccess(last, *last.op.getDpsInitOperand(result));
    }
    if (auto type = dyn_cast<TensorType>(planned.buffer.getType()))
      planned.buffer = bufferization::ToBufferOp::create(
          builder, bufferization::getMemRefTypeWithFullyDynamicLayout(type),
          planned.buffer, /*read_only=*/true);
    SmallVector<AffineExpr> later(anchor.loops.getResults());
    for (auto [position, distance] : llvm::zip(later, request.ahead))
      position = position + distance;
    planned.map = planned.map.replaceDimsAndSymbols(later, {}, later.size(), 0);
    prefetches.push_back(planned);
  }
}

void Vectorizer::prefetch(VectorBlock &block, const Point &point,
                          bool results) {
  for (const Prefetch &planned : prefetches)
    if (planned.isResult == results)
      block.prefetch(planned.buffer, planned.map, point);
}

/// The key of a result in `registers`. An op on buffers has no result, so its
/// output buffer is used instead.
static std::pair<Value, AffineMap> getOutput(Neighbour member,
                                             unsigned result) {
  OpOperand *init = member.op.getDpsInitOperand(result);
  return {member.op->getNumResults() ? member.op->getResult(result)
                                     : init->get(),
          getAccess(member, *init)};
}

void Vectorizer::evaluateOnTile(VectorBlock &block, Neighbour member) {
  SmallVector<SmallVector<Value>> outputs(member.op.getNumDpsInits());
  for (size_t point : llvm::seq(points.size())) {
    if (member.op == anchor.op)
      prefetch(block, points[point], /*results=*/false);
    SmallVector<Value> values = evaluateBody(
        builder, block, member, points[point], [&](OpOperand &operand) {
          return read(block, member, operand, point);
        });
    for (auto [output, value] : llvm::zip(outputs, values))
      output.push_back(value);
  }
  for (auto [result, output] : llvm::enumerate(outputs))
    registers[getOutput(member, result)] = output;
}

Totals Vectorizer::accumulate(Totals totals) {
  VectorBlock block(builder, spans, laneLoop);
  LinalgOp op = anchor.op;
  for (const Point &step : getPoints(/*ofReductions=*/true)) {
    size_t partial = reducesLanes ? step.offsets[*laneLoop] / options.lanes : 0;
    for (auto [index, parallel] : llvm::enumerate(points)) {
      Point point = parallel;
      point.width += step.width;
      for (auto [offset, extra] : llvm::zip(point.offsets, step.offsets))
        offset += extra;
      MutableArrayRef<Value> own = MutableArrayRef(totals).slice(
          (index * numPartials + partial) * numResults, numResults);
      prefetch(block, point, /*results=*/false);
      SmallVector<Value> updated =
          evaluateBody(builder, block, anchor, point, [&](OpOperand &operand) {
            if (op.isDpsInit(&operand))
              return own[operand.getOperandNumber() - op.getNumDpsInputs()];
            return block.read(operand.get(),
                              op.getMatchingIndexingMap(&operand), point);
          });
      Value mask = reducesLanes ? block.getMask(point) : nullptr;
      for (auto [total, value] : llvm::zip(own, updated)) {
        value = block.widen(value, point.width);
        total =
            mask ? arith::SelectOp::create(builder, mask, value, total) : value;
      }
    }
  }
  return totals;
}

Totals Vectorizer::reduce(ArrayRef<unsigned> loops, Totals totals) {
  if (loops.empty())
    return accumulate(std::move(totals));
  unsigned loop = loops.front();
  auto constant = [&](int64_t value) -> Value {
    return arith::ConstantIndexOp::create(builder, value);
  };
  auto buildBlock = [&](Span span) {
    spans[loop] = span;
    totals = reduce(loops.drop_front(), totals);
  };
  auto buildLoop = [&](Value begin, Value end, int64_t size, bool ragged) {
    auto body = [&](OpBuilder &, Location, Value base, ValueRange carried) {
      totals = carried;
      Value count =
          ragged ? arith::SubIOp::create(builder, end, base) : Value();
      if (ragged)
        count = arith::MinSIOp::create(builder, count, constant(size));
      buildBlock({base, size, count});
      scf::YieldOp::create(builder, totals);
    };
    totals = scf::ForOp::create(builder, begin, end, constant(size),
                                Totals(totals), body)
                 .getResults();
  };

  int64_t size = getTripSize(options, loop);
  if (std::optional<int64_t> extent = getConstantIntValue(extents[loop])) {
    int64_t rest = *extent % size, whole = *extent - rest;
    if (whole == size)
      buildBlock({nullptr, size, nullptr});
    else if (whole > 0)
      buildLoop(constant(0), constant(whole), size, /*ragged=*/false);
    if (rest > 0)
      buildBlock({constant(whole), rest, nullptr});
    return totals;
  }
  auto extent = cast<Value>(extents[loop]);
  Value whole = extent;
  if (size > 1)
    whole = arith::SubIOp::create(
        builder, extent,
        arith::RemUIOp::create(builder, extent, constant(size)));
  buildLoop(constant(0), whole, size, /*ragged=*/false);
  if (size > 1)
    buildLoop(whole, extent, loop == laneLoop ? options.lanes : 1,
              loop == laneLoop);
  return totals;
}

Totals Vectorizer::spreadOverLanes(ArrayRef<Value> starts) {
  VectorBlock block(builder, spans, laneLoop);
  Totals totals;
  for (size_t index : llvm::seq(points.size() * numPartials * numResults)) {
    size_t result = index % numResults;
    Combiner combiner = *Combiner::match(anchor.op, result);
    Value start =
        combiner.isIdempotent()
            ? starts[index / (numPartials * numResults) * numResults + result]
            : arith::ConstantOp::create(builder, combiner.getNeutral());
    totals.push_back(block.widen(start, options.lanes));
  }
  return totals;
}

Totals Vectorizer::gatherFromLanes(const Totals &totals,
                                   ArrayRef<Value> starts) {
  Totals gathered(starts.size());
  for (size_t result : llvm::seq(numResults)) {
    Combiner combiner = *Combiner::match(anchor.op, result);
    auto combine = [&](Value a, Value b) {
      return combiner.combine(builder, a, b);
    };
    SmallVector<Value> vectors;
    for (size_t point : llvm::seq(points.size())) {
      SmallVector<Value> queue;
      for (size_t partial : llvm::seq(numPartials))
        queue.push_back(
            totals[(point * numPartials + partial) * numResults + result]);
      for (size_t next = 0; next + 1 < queue.size(); next += 2)
        queue.push_back(combine(queue[next], queue[next + 1]));
      vectors.push_back(queue.back());
    }
    for (auto [point, scalar] :
         llvm::enumerate(reduceLanes(builder, vectors, combine))) {
      size_t index = point * numResults + result;
      gathered[index] =
          combiner.isIdempotent() ? scalar : combine(starts[index], scalar);
    }
  }
  return gathered;
}

SmallVector<Value> Vectorizer::build(ValueRange destinations) {
  LinalgOp op = anchor.op;
  points = getPoints(/*ofReductions=*/false);
  std::optional<unsigned> tileLanes = reducesLanes ? std::nullopt : laneLoop;
  VectorBlock block(builder, spans, tileLanes);
  Neighbour last = epilogue.empty() ? anchor : epilogue.back();
  planPrefetches(last, destinations);
  for (const Point &point : points)
    prefetch(block, point, /*results=*/true);
  for (Neighbour member : initializers)
    evaluateOnTile(block, member);

  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  if (loops.empty()) {
    evaluateOnTile(block, anchor);
  } else {
    Totals starts;
    for (auto [index, point] : llvm::enumerate(points))
      for (OpOperand &init : op.getDpsInitsMutable())
        starts.push_back(
            block.widen(read(block, anchor, init, index), point.width));
    Totals totals =
        reducesLanes
            ? gatherFromLanes(reduce(loops, spreadOverLanes(starts)), starts)
            : reduce(loops, starts);
    for (auto [index, total] : llvm::enumerate(totals))
      registers[getOutput(anchor, index % numResults)].push_back(total);
  }
  for (Neighbour member : epilogue)
    evaluateOnTile(block, member);

  // All reads come before any write, so an iteration may be repeated.
  SmallVector<Value> results;
  for (auto [result, init] : llvm::enumerate(last.op.getDpsInitsMutable()))
    results.push_back(block.write(destinations[result], getAccess(last, init),
                                  points, registers[getOutput(last, result)]));
  results.truncate(last.op->getNumResults());
  return results;
}

void Vectorizer::run() {
  LinalgOp op = anchor.op;
  SmallVector<Neighbour> members = initializers;
  members.push_back(anchor);
  members.append(epilogue);
  for (Neighbour member : members) {
    expandIndexMaps(rewriter, member.op);
    markSharedProducts(rewriter, member.op);
  }
  LinalgOp last = members.back().op;
  builder.setInsertionPoint(last);

  // Each result is overwritten in full, so write directly to the original
  // destination, and skip the fused ops that computed into it.
  SmallVector<Value> destinations(last.getDpsInits());
  for (Value &destination : destinations)
    for (Neighbour member : llvm::reverse(members))
      if (destination.getDefiningOp() == member.op)
        destination = member.op.getDpsInits()[0];

  Value exists;
  bool empty = false;
  for (unsigned loop : llvm::seq(op.getNumLoops())) {
    extents.push_back(getLoopExtent(builder, op, loop));
    Span &span = spans.emplace_back();
    if (isReductionLoop(op, loop))
      continue;
    span.size =
        getConstantIntValue(extents.back()).value_or(options.sizes[loop]);
    empty |= span.size == 0;
    if (getConstantIntValue(extents.back()))
      continue;
    span.count = cast<Value>(extents.back());
    Value any =
        arith::CmpIOp::create(builder, arith::CmpIPredicate::sgt, span.count,
                              arith::ConstantIndexOp::create(builder, 0));
    exists = exists ? arith::AndIOp::create(builder, exists, any) : any;
  }
  if (reducesLanes)
    numPartials = llvm::divideCeil(
        std::clamp<int64_t>(
            getConstantIntValue(extents[*laneLoop]).value_or(INT64_MAX), 1,
            getTripSize(options, *laneLoop)),
        options.lanes);

  SmallVector<Value> results(
      ArrayRef<Value>(destinations).take_front(last->getNumResults()));
  if (!empty && exists) {
    auto yield = [&](ValueRange values) {
      scf::YieldOp::create(builder, values);
    };
    results = scf::IfOp::create(
                  builder, exists,
                  [&](OpBuilder &, Location) { yield(build(destinations)); },
                  [&](OpBuilder &, Location) { yield(results); })
                  .getResults();
  } else if (!empty) {
    results = build(destinations);
  }

  rewriter.replaceAllUsesWith(last->getResults(), results);
  SetVector<Operation *> done;
  for (Neighbour member : llvm::reverse(members))
    done.insert(member.op);
  for (Operation *member : done)
    if (member->use_empty())
      rewriter.eraseOp(member);
}

void baton::vectorize(RewriterBase &rewriter, LinalgOp op,
                      const VectorizeOptions &options) {
  // Unrolling an outer reduction loop would change the order of the terms.
  VectorizeOptions own = options;
  SmallVector<unsigned> reductions;
  op.getReductionDims(reductions);
  if (!reductions.empty() && dependsOnOrder(op))
    std::fill_n(own.unroll.begin(),
                std::min<size_t>(reductions.back(), own.unroll.size()), 1);
  Vectorizer(rewriter, op, own).run();
}
