// Finds the structured ops that can be fused into one loop without computing
// anything twice.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/Fusion.h"
#include "baton/Analysis/Queries.h"
#include "baton/Analysis/Structured.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

bool baton::isMovable(LinalgOp op) {
  return op && op.hasPureTensorSemantics() && isMemoryEffectFree(op);
}

static bool isPointwise(LinalgOp op) {
  return isMovable(op) && op.getNumReductionLoops() == 0 &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           return op.getMatchingIndexingMap(&init).isPermutation();
         });
}

/// Whether `init` has one element for each point of `op`'s parallel loops.
static bool spansParallelLoops(LinalgOp op, OpOperand &init) {
  AffineMap map = op.getMatchingIndexingMap(&init);
  return map.isProjectedPermutation() &&
         map.getNumResults() == op.getNumParallelLoops() &&
         llvm::none_of(llvm::seq(map.getNumResults()), [&](unsigned result) {
           return isReductionLoop(op, map.getDimPosition(result));
         });
}

AffineMap baton::getSoleAccess(Value value, LinalgOp user) {
  AffineMap access;
  for (OpOperand &use : value.getUses()) {
    if (use.getOwner() != user)
      return {};
    AffineMap map = user.getMatchingIndexingMap(&use);
    if (!map.isPermutation() || (access && access != map))
      return {};
    access = map;
  }
  return access;
}

SmallVector<Neighbour> baton::getEpilogue(LinalgOp anchor) {
  SmallVector<Neighbour> chain;
  if (!isMovable(anchor) || anchor->getNumResults() != 1 ||
      !spansParallelLoops(anchor, *anchor.getDpsInitOperand(0)))
    return chain;
  Neighbour last{anchor, AffineMap::getMultiDimIdentityMap(
                             anchor.getNumLoops(), anchor.getContext())};
  while (last.op->getNumResults() == 1 && !last.op->use_empty()) {
    OpResult result = last.op->getResult(0);
    auto user = dyn_cast<LinalgOp>(*result.user_begin());
    if (!isPointwise(user) || user->getBlock() != anchor->getBlock())
      break;
    AffineMap access = getSoleAccess(result, user);
    if (!access)
      break;
    AffineMap element =
        last.op.getIndexingMapMatchingResult(result).compose(last.loops);
    last = {user, access.isEmpty()
                      ? element
                      : inversePermutation(access).compose(element)};
    chain.push_back(last);
  }
  return chain;
}

std::optional<Neighbour> baton::getInitializer(LinalgOp anchor,
                                               OpOperand &init) {
  auto op = init.get().getDefiningOp<LinalgOp>();
  if (!isPointwise(op) || op->getNumResults() != 1 ||
      !spansParallelLoops(anchor, init))
    return std::nullopt;
  if (!getDefiningFill(init.get()) &&
      (!op->hasOneUse() || op->getBlock() != anchor->getBlock()))
    return std::nullopt;
  AffineMap written = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
  AffineMap element = anchor.getMatchingIndexingMap(&init);
  return Neighbour{op, written.isEmpty()
                           ? element
                           : inversePermutation(written).compose(element)};
}

bool baton::advancesSteadily(ArrayRef<AffineMap> maps, unsigned loop) {
  for (AffineMap map : maps)
    for (AffineExpr expr : map.getResults())
      if (getCoefficient(expr, loop).value_or(-1) < 0)
        return false;
  return true;
}

bool baton::canSliceAlong(LinalgOp op, unsigned loop) {
  return advancesSteadily(op.getIndexingMapsArray(), loop);
}

bool baton::writesApartAlong(LinalgOp op, unsigned loop) {
  return !isReductionLoop(op, loop) &&
         llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
           return llvm::is_contained(
               op.getMatchingIndexingMap(&init).getResults(),
               getAffineDimExpr(loop, op.getContext()));
         });
}

/// The one result of `map` that depends on `loop`, if it is the loop itself.
static std::optional<unsigned> getPlainPosition(AffineMap map, unsigned loop) {
  if (llvm::count_if(map.getResults(), [&](AffineExpr expr) {
        return expr.isFunctionOfDim(loop);
      }) != 1)
    return std::nullopt;
  return map.getResultPosition(getAffineDimExpr(loop, map.getContext()));
}

/// The loop of `producer` that corresponds to the group's shared loop. There is
/// one only if all the producer's users are in the group, and agree on it.
static std::optional<unsigned> findSharedLoop(LinalgOp producer,
                                              const Group &group) {
  std::optional<unsigned> shared;
  for (OpOperand &use : producer->getUses()) {
    const auto *member = group.find(use.getOwner());
    if (member == group.end() ||
        use.getOwner()->getBlock() != producer->getBlock())
      return std::nullopt;
    std::optional<unsigned> position = getPlainPosition(
        cast<LinalgOp>(use.getOwner()).getMatchingIndexingMap(&use),
        member->second);
    if (!position)
      return std::nullopt;
    AffineMap written =
        producer.getIndexingMapMatchingResult(cast<OpResult>(use.get()));
    auto dim = dyn_cast<AffineDimExpr>(written.getResult(*position));
    if (!dim || !getPlainPosition(written, dim.getPosition()) ||
        shared.value_or(dim.getPosition()) != dim.getPosition())
      return std::nullopt;
    shared = dim.getPosition();
  }
  if (!shared || isReductionLoop(producer, *shared) ||
      !canSliceAlong(producer, *shared))
    return std::nullopt;
  return shared;
}

Group baton::getGroup(LinalgOp anchor, unsigned loop, Fusion fusion) {
  Group group;
  if (fusion == Fusion::None || isReductionLoop(anchor, loop) ||
      !isMovable(anchor)) {
    group[anchor] = loop;
    return group;
  }

  SmallVector<std::pair<Operation *, unsigned>> chain{{anchor, loop}};
  for (Neighbour next : getEpilogue(anchor)) {
    unsigned own = *getPlainPosition(next.loops, loop);
    if (!canSliceAlong(next.op, own))
      break;
    chain.emplace_back(next.op, own);
  }
  for (auto member : llvm::reverse(chain))
    group.insert(member);

  // A producer joins only after all its users, so users come first.
  auto admit = [&](Value operand) {
    auto producer = operand.getDefiningOp<LinalgOp>();
    if (!isMovable(producer) || group.contains(producer) ||
        getDefiningFill(operand))
      return;
    if (std::optional<unsigned> shared = findSharedLoop(producer, group))
      group[producer] = *shared;
  };
  if (fusion == Fusion::Neighbours) {
    for (OpOperand &init : anchor.getDpsInitsMutable())
      if (getInitializer(anchor, init))
        admit(init.get());
    return group;
  }
  for (size_t next = 0; next < group.size(); ++next)
    llvm::for_each(group.begin()[next].first->getOperands(), admit);
  return group;
}

static bool canGather(LinalgOp anchor, unsigned loop) {
  return isReductionLoop(anchor, loop) ||
         (canSliceAlong(anchor, loop) && writesApartAlong(anchor, loop));
}

SmallVector<Operation *> baton::getFusionRoots(Operation *scope) {
  SmallVector<LinalgOp> ops;
  scope->walk([&](LinalgOp op) { ops.push_back(op); });
  SmallVector<Operation *> roots;
  DenseSet<Operation *> gathered;
  for (LinalgOp op : llvm::reverse(ops)) {
    bool servesOthers = op->getNumResults() == 1 && !op->use_empty() &&
                        getDefiningFill(op->getResult(0)) &&
                        llvm::all_of(op->getUsers(), llvm::IsaPred<LinalgOp>);
    if (servesOthers || gathered.contains(op))
      continue;
    roots.push_back(op);
    for (unsigned loop : llvm::seq(op.getNumLoops()))
      if (canGather(op, loop))
        gathered.insert_range(
            llvm::make_first_range(getGroup(op, loop, Fusion::Producers)));
  }
  std::reverse(roots.begin(), roots.end());
  return roots;
}

/// The product of `extents`, with `guess` for a dynamic one. It saturates at
/// 2^48, which leaves scripts room to compute with it.
static int64_t getNominalProduct(ArrayRef<int64_t> extents, int64_t guess) {
  double product = 1;
  for (int64_t extent : extents)
    product *= ShapedType::isStatic(extent) ? extent : guess;
  return std::min(product, 0x1p48);
}

static int64_t getNominalBytes(ArrayRef<int64_t> shape, Type element,
                               int64_t guess) {
  return getNominalProduct(shape, guess) *
         llvm::divideCeil(getElementBits(element).value_or(64), 8);
}

GroupMeasure baton::measureGroup(LinalgOp anchor, unsigned loop,
                                 int64_t guess) {
  GroupMeasure measure;
  if (!canGather(anchor, loop))
    return measure;
  Group group = getGroup(anchor, loop, Fusion::Producers);
  for (auto [member, own] : group) {
    auto op = cast<LinalgOp>(member);
    measure.reductions += op.getNumReductionLoops() > 0;
    measure.work += getNominalProduct(op.getStaticLoopRanges(), guess);
    for (OpOperand &operand : op->getOpOperands()) {
      AffineMap map = op.getMatchingIndexingMap(&operand);
      SmallVector<int64_t> shape(op.getShape(&operand));
      Type element = getElementTypeOrSelf(operand.get());
      if (std::optional<unsigned> position = getPlainPosition(map, own)) {
        shape[*position] = 1;
        measure.privateBytes = std::max(measure.privateBytes,
                                        getNominalBytes(shape, element, guess));
      } else if (!map.isFunctionOfDim(own)) {
        measure.sharedBytes += getNominalBytes(shape, element, guess);
      }
    }
  }
  return measure;
}
