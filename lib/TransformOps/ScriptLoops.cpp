// Runs upstream's loops over payload ops without visiting an erased one.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Upstream's `foreach` and `foreach_match` keep raw pointers to the ops that
// they have yet to visit. Fusing one op erases its neighbours, so a later
// iteration would read freed memory. These replacements keep handles instead.

#include "Extension.h"
#include "Regions.h"
#include "baton/TransformOps/HeldPayload.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"

using namespace mlir;
using namespace mlir::transform;
using namespace baton;
using Entities = HeldPayload::Entities;
using Outcome = DiagnosedSilenceableFailure;

namespace {

/// What the iterations of a loop have yielded, less what later ones erased.
class Yields {
public:
  Yields(HeldPayload &held, ResultRange results)
      : held(held), results(results), handles(results.size()) {}

  void add(ArrayRef<Entities> yielded) {
    for (auto [result, own, entities] : llvm::zip(results, handles, yielded))
      own.push_back(held.hold(result.getType(), entities));
  }

  void setResults(TransformResults &out) const {
    for (auto [result, own] : llvm::zip(results, handles)) {
      Entities entities;
      for (Value handle : own)
        held.append(handle, entities);
      out.setMappedValues(result, entities);
    }
  }

private:
  HeldPayload &held;
  ResultRange results;
  SmallVector<SmallVector<Value>> handles;
};

/// A post-order walk over the ops that existed when it began. It tolerates ops
/// being erased along the way.
class Walk {
public:
  explicit Walk(Operation *root) : root(root) {
    root->walk([&](Operation *op) {
      ops.try_emplace(op, ops.size(), op->getName(), op->getLoc());
    });
  }

  /// The op to visit after `op`, which must still exist.
  Operation *getNext(Operation *op) {
    position = ops.at(op).position + 1;
    while (op != root) {
      op = findSuccessor(op);
      if (isPending(op))
        return op;
    }
    return nullptr;
  }

  /// The first op that is yet to be visited, by a search from the start.
  Operation *findPending() const {
    Operation *first = nullptr;
    root->walk([&](Operation *op) {
      return WalkResult(failure(isPending(op) && (first = op)));
    });
    return first;
  }

private:
  /// A new op may have the address of an erased one.
  struct Identity {
    size_t position;
    OperationName name;
    Location location;
  };

  bool isPending(Operation *op) const {
    auto found = ops.find(op);
    return found != ops.end() && found->second.position >= position &&
           found->second.name == op->getName() &&
           found->second.location == op->getLoc();
  }

  static Operation *findFirst(MutableArrayRef<Region> regions) {
    for (Region &region : regions)
      if (!region.getOps().empty())
        return descend(&*region.op_begin());
    return nullptr;
  }

  static Operation *descend(Operation *op) {
    Operation *inner = findFirst(op->getRegions());
    return inner ? inner : op;
  }

  static Operation *findSuccessor(Operation *op) {
    if (Operation *sibling = op->getNextNode())
      return descend(sibling);
    for (Block *block = op->getBlock(); (block = block->getNextNode());)
      if (!block->empty())
        return descend(&block->front());
    Operation *parent = op->getParentOp();
    Operation *cousin = findFirst(parent->getRegions().drop_front(
        op->getParentRegion()->getRegionNumber() + 1));
    return cousin ? cousin : parent;
  }

  Operation *root;
  DenseMap<Operation *, Identity> ops;
  size_t position = 0;
};

} // namespace

static SmallVector<Entities> getContents(ValueRange handles,
                                         const TransformState &state) {
  SmallVector<Entities> contents;
  transform::detail::prepareValueMappings(contents, handles, state);
  return contents;
}

static Outcome run(ForeachOp loop, TransformResults &results,
                   TransformState &state) {
  SmallVector<Entities> targets = getContents(loop.getTargets(), state);
  size_t count = targets.empty() ? 0 : targets.front().size();
  for (auto [handle, entities] : llvm::zip(loop.getTargets(), targets)) {
    if (!loop.getWithZipShortest() && entities.size() != count)
      return loop.emitSilenceableError()
             << "prior targets' payload size (" << count
             << ") differs from payload size (" << entities.size()
             << ") of target " << handle;
    count = std::min(count, entities.size());
  }

  HeldPayload held(state, loop.getLoc());
  SmallVector<Value> pending;
  for (size_t iteration : llvm::seq(count))
    for (auto [handle, entities] : llvm::zip(loop.getTargets(), targets))
      pending.push_back(held.hold(handle.getType(), entities[iteration]));

  Yields yields(held, loop->getResults());
  Block &body = loop.getBody().front();
  for (ArrayRef<Value> rest = pending; !rest.empty();) {
    Entities arguments;
    for (size_t left = targets.size(); left > 0; --left)
      held.append(rest.consume_front(), arguments);
    if (arguments.size() < targets.size())
      continue;
    auto scope = state.make_region_scope(loop.getBody());
    for (auto [handle, entity] : llvm::zip(body.getArguments(), arguments))
      if (failed(state.mapBlockArgument(handle, entity)))
        return Outcome::definiteFailure();
    if (Outcome outcome = applyBody(body, state); !outcome.succeeded())
      return outcome;
    yields.add(getContents(body.getTerminator()->getOperands(), state));
  }
  yields.setResults(results);
  return Outcome::success();
}

/// Replaces `entities`, the matcher's arguments, by what it yields.
static Outcome match(Block &matcher, SmallVector<Entities> &entities,
                     TransformState &state) {
  auto scope = state.make_region_scope(*matcher.getParent());
  if (failed(state.mapBlockArguments(matcher.getArguments(), entities)))
    return Outcome::definiteFailure();
  for (Operation &op : matcher.without_terminator()) {
    if (!isa<MatchOpInterface>(op))
      return emitDefiniteFailure(op.getLoc())
             << "expected operations in the match part to implement "
                "MatchOpInterface";
    Outcome outcome = state.applyTransform(cast<TransformOpInterface>(op));
    if (!outcome.succeeded())
      return outcome;
  }
  entities = getContents(matcher.getTerminator()->getOperands(), state);
  return Outcome::success();
}

namespace {

/// One execution of a `foreach_match`.
class Matching {
public:
  Matching(ForeachMatchOp loop, TransformState &state)
      : loop(loop), state(state), held(state, loop.getLoc()),
        yields(held, loop.getForwardedOutputs()) {}

  Outcome run(TransformResults &results);

private:
  LogicalResult visit(Operation *op);
  LogicalResult act(FunctionOpInterface action, Operation *op,
                    ArrayRef<Entities> arguments);

  ForeachMatchOp loop;
  TransformState &state;
  HeldPayload held;
  Yields yields;
  SmallVector<FunctionOpInterface> matchers, actions;
  SmallVector<Value> inputs;
  /// An action that fails silenceably does not stop the loop.
  Outcome overall = Outcome::success();
};

} // namespace

LogicalResult Matching::act(FunctionOpInterface action, Operation *op,
                            ArrayRef<Entities> arguments) {
  Location matched = op->getLoc();
  Block &body = action.front();
  auto scope = state.make_region_scope(action.getFunctionBody());
  if (failed(state.mapBlockArguments(body.getArguments(), arguments)))
    return failure();
  for (Operation &step : body.without_terminator()) {
    Outcome outcome = state.applyTransform(cast<TransformOpInterface>(step));
    if (outcome.isDefiniteFailure())
      return failure();
    if (outcome.succeeded())
      continue;
    if (overall.succeeded())
      overall = loop.emitSilenceableError() << "actions failed";
    overall.attachNote(action.getLoc())
        << "failed action: " << outcome.getMessage();
    overall.attachNote(matched) << "when applied to this matching payload";
    (void)outcome.silence();
  }
  SmallVector<Entities> yielded =
      getContents(body.getTerminator()->getOperands(), state);
  for (const Entities &entities : yielded)
    if (!loop.getFlattenResults() && entities.size() != 1)
      return emitError(loop.getLoc())
             << "action @" << action.getName()
             << " has results associated with multiple payload entities, but "
                "flattening was not requested";
  yields.add(yielded);
  return success();
}

LogicalResult Matching::visit(Operation *op) {
  for (auto [matcher, action] : llvm::zip(matchers, actions)) {
    SmallVector<Entities> entities{{op}};
    for (Value input : inputs)
      held.append(input, entities.emplace_back());
    Outcome outcome = match(matcher.front(), entities, state);
    if (outcome.succeeded())
      return act(action, op, entities);
    if (failed(outcome.silence()))
      return failure();
  }
  return success();
}

Outcome Matching::run(TransformResults &results) {
  SymbolTableCollection symbols;
  for (auto [names, sequences] : {std::pair(loop.getMatchers(), &matchers),
                                  std::pair(loop.getActions(), &actions)})
    for (SymbolRefAttr name : names.getAsRange<SymbolRefAttr>()) {
      sequences->push_back(
          symbols.lookupNearestSymbolFrom<FunctionOpInterface>(loop, name));
      if (sequences->back().isExternal())
        return loop.emitDefiniteFailure()
               << "unresolved external symbol " << name;
    }
  for (Value input : loop.getForwardedInputs())
    inputs.push_back(held.hold(input.getType(), getContents(input, state)[0]));

  Type anyOp = AnyOpType::get(loop.getContext());
  for (Operation *root : state.getPayloadOps(loop.getRoot())) {
    Value rootHandle = held.hold(anyOp, {root});
    Walk walk(root);
    Operation *op = walk.findPending();
    while (op && (op != root || loop.getRestrictRoot())) {
      Operation *next = walk.getNext(op);
      HeldPayload ahead(state, loop.getLoc());
      Value handle = ahead.hold(anyOp, {next ? next : root});
      if (failed(visit(op)))
        return Outcome::definiteFailure();
      if (!next || !held.holds(rootHandle, root))
        break;
      op = ahead.holds(handle, next) ? next : walk.findPending();
    }
  }
  results.set(cast<OpResult>(loop.getUpdated()),
              state.getPayloadOps(loop.getRoot()));
  yields.setResults(results);
  return std::move(overall);
}

static Outcome run(ForeachMatchOp loop, TransformResults &results,
                   TransformState &state) {
  return Matching(loop, state).run(results);
}

/// Each context has its own table of an op's interface methods.
template <typename LoopOp>
static void setApplyMethod(MLIRContext *context) {
  OperationName(LoopOp::getOperationName(), context)
      .getInterface<TransformOpInterface>()
      ->apply = [](const TransformOpInterface::Concept *, Operation *op,
                   TransformRewriter &, TransformResults &results,
                   TransformState &state) {
    return run(cast<LoopOp>(op), results, state);
  };
}

void baton::makeLoopsSkipErasedOps(MLIRContext *context) {
  setApplyMethod<ForeachOp>(context);
  setApplyMethod<ForeachMatchOp>(context);
}
