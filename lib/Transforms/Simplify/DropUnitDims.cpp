// Removes unit dimensions from the vectors that control flow carries.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Simplify/DropUnitDims.h"
#include "baton/Analysis/ValueFlow.h"
#include "baton/Transforms/Retype.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace baton;

static bool isUnitDim(VectorType type, int64_t dim) {
  return type.getDimSize(dim) == 1 && !type.getScalableDims()[dim];
}

/// `type` without the dimensions for which `drop` holds; at least 1-d.
static VectorType dropDims(VectorType type, function_ref<bool(int64_t)> drop) {
  SmallVector<int64_t> shape;
  SmallVector<bool> scalable;
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    if (drop(dim))
      continue;
    shape.push_back(type.getDimSize(dim));
    scalable.push_back(type.getScalableDims()[dim]);
  }
  if (shape.empty())
    return VectorType::get({1}, type.getElementType());
  return VectorType::get(shape, type.getElementType(), scalable);
}

/// The type of `value` without unit dimensions, or null if that is no change.
static Type getSqueezedType(Value value) {
  auto type = dyn_cast<VectorType>(value.getType());
  if (!type || type.getRank() < 2)
    return nullptr;
  Type squeezed =
      dropDims(type, [&](int64_t dim) { return isUnitDim(type, dim); });
  return squeezed == type ? nullptr : squeezed;
}

/// Whether `op` is elementwise or a transpose, and has unit dimensions to lose.
static bool isSqueezableComputation(Operation *op) {
  bool isElementwise = op->hasTrait<OpTrait::Elementwise>() &&
                       op->hasTrait<OpTrait::Vectorizable>() &&
                       op->getNumRegions() == 0;
  // A `vector.mask` holds exactly one op, so no cast can be added there.
  return (isElementwise || isa<vector::TransposeOp>(op)) &&
         llvm::any_of(op->getResults(), getSqueezedType) &&
         !isa_and_nonnull<vector::MaskingOpInterface>(op->getParentOp());
}

namespace {

/// Retypes each op separately, with casts around it, and cancels the casts at
/// the end. Ops can therefore be visited in any order, and none is erased
/// meanwhile.
class Squeezer {
public:
  explicit Squeezer(RewriterBase &rewriter) : rewriter(rewriter) {}

  bool run(ArrayRef<Operation *> ops);

  /// The CastBuilder. It puts a cast directly after its source, so that the
  /// cast of a loop-invariant value stays outside the loop.
  Value operator()(Value value, Type type);

private:
  void squeezeComputation(Operation *op);
  void squeezePermutation(vector::TransposeOp transpose);
  void squeezeBroadcast(vector::BroadcastOp broadcast);
  void simplifyCast(vector::ShapeCastOp cast);
  void bypass(Operation *op, Value replacement);

  RewriterBase &rewriter;
  llvm::MapVector<std::pair<Value, Type>, vector::ShapeCastOp> casts;
  SetVector<Operation *> maybeDead;
  llvm::MapVector<Operation *, Operation *> reshapedConstants;
};

} // namespace

Value Squeezer::operator()(Value value, Type type) {
  if (value.getType() == type)
    return value;
  vector::ShapeCastOp &cast = casts[{value, type}];
  if (!cast) {
    rewriter.setInsertionPointAfterValue(value);
    cast = vector::ShapeCastOp::create(rewriter, value.getLoc(), type, value);
  }
  return cast;
}

void Squeezer::bypass(Operation *op, Value replacement) {
  rewriter.replaceAllUsesWith(op->getResult(0), replacement);
  maybeDead.insert(op);
}

void Squeezer::squeezePermutation(vector::TransposeOp transpose) {
  VectorType source = transpose.getSourceVectorType();
  SmallVector<int64_t> renumbered;
  int64_t kept = 0;
  for (int64_t dim = 0; dim < source.getRank(); ++dim)
    renumbered.push_back(isUnitDim(source, dim) ? -1 : kept++);
  SmallVector<int64_t> permutation;
  for (int64_t dim : transpose.getPermutation())
    if (renumbered[dim] >= 0)
      permutation.push_back(renumbered[dim]);
  if (permutation.empty())
    permutation.push_back(0);
  rewriter.modifyOpInPlace(transpose,
                           [&] { transpose.setPermutation(permutation); });
}

void Squeezer::squeezeComputation(Operation *op) {
  auto transpose = dyn_cast<vector::TransposeOp>(op);
  if (transpose)
    squeezePermutation(transpose);
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = getSqueezedType(operand.get()))
      retypeOperand(rewriter, operand, type, *this);
  for (Value result : op->getResults())
    if (Type type = getSqueezedType(result))
      retypeValue(rewriter, result, type, *this);
  if (transpose && llvm::is_sorted(transpose.getPermutation()))
    bypass(op, transpose.getVector());
}

/// Retypes a broadcast only if a user needs the squeezed type. Otherwise
/// canonicalization would fold the cast back in, and the two would loop
/// forever.
void Squeezer::squeezeBroadcast(vector::BroadcastOp broadcast) {
  Type squeezed = getSqueezedType(broadcast);
  if (!squeezed || !casts.contains({broadcast, squeezed}))
    return;
  VectorType result = broadcast.getResultVectorType();
  auto source = dyn_cast<VectorType>(broadcast.getSourceType());
  if (source && source.getRank() != 0) {
    int64_t offset = result.getRank() - source.getRank();
    bool isLeading = true;
    Type type = dropDims(source, [&](int64_t dim) {
      isLeading &= isUnitDim(source, dim);
      return isLeading || isUnitDim(result, dim + offset);
    });
    retypeOperand(rewriter, broadcast.getSourceMutable(), type, *this);
  }
  retypeValue(rewriter, broadcast, squeezed, *this);
  if (broadcast.getSourceType() == squeezed)
    bypass(broadcast, broadcast.getSource());
}

void Squeezer::simplifyCast(vector::ShapeCastOp cast) {
  maybeDead.insert(cast);
  Value source = cast.getSource();
  while (auto earlier = source.getDefiningOp<vector::ShapeCastOp>()) {
    maybeDead.insert(earlier);
    source = earlier.getSource();
  }
  rewriter.modifyOpInPlace(cast, [&] { cast.getSourceMutable().set(source); });
  if (source.getType() == cast.getType())
    return bypass(cast, source);

  auto constant = source.getDefiningOp<arith::ConstantOp>();
  auto elements =
      constant ? dyn_cast<DenseElementsAttr>(constant.getValue()) : nullptr;
  if (!elements)
    return;
  rewriter.setInsertionPoint(cast);
  auto reshaped = arith::ConstantOp::create(rewriter, constant.getLoc(),
                                            elements.reshape(cast.getType()));
  reshaped->setDiscardableAttrs(constant->getDiscardableAttrDictionary());
  bypass(cast, reshaped);
  reshapedConstants.insert({constant, reshaped});
}

bool Squeezer::run(ArrayRef<Operation *> ops) {
  bool changed = false;
  for (Operation *op : ops) {
    if (isSqueezableComputation(op)) {
      squeezeComputation(op);
      changed = true;
    } else if (op->getNumRegions() != 0) {
      changed |= retypeForwardedValues(rewriter, op, getSqueezedType, *this);
    }
  }
  for (Operation *op : llvm::reverse(ops))
    if (auto broadcast = dyn_cast<vector::BroadcastOp>(op))
      squeezeBroadcast(broadcast);

  SetVector<vector::ShapeCastOp> touched;
  for (vector::ShapeCastOp cast : llvm::make_second_range(casts)) {
    touched.insert(cast);
    for (Operation *user : cast->getUsers())
      if (auto later = dyn_cast<vector::ShapeCastOp>(user))
        touched.insert(later);
  }
  for (vector::ShapeCastOp cast : touched)
    simplifyCast(cast);

  // Erasing an op may leave its producer dead.
  DenseSet<Operation *> alive(maybeDead.begin(), maybeDead.end());
  for (Operation *op : maybeDead) {
    while (alive.contains(op) && op->use_empty()) {
      Operation *producer = op->getOperand(0).getDefiningOp();
      alive.erase(op);
      rewriter.eraseOp(op);
      op = producer;
    }
  }
  for (auto [constant, reshaped] : reshapedConstants)
    if (constant->use_empty())
      rewriter.replaceOp(constant, reshaped);
  return changed;
}

bool baton::dropLoopUnitDims(RewriterBase &rewriter,
                             ArrayRef<Operation *> scopes) {
  SetVector<Operation *> ops;
  for (Operation *scope : scopes)
    scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
      return ops.insert(op) ? WalkResult::advance() : WalkResult::skip();
    });
  return Squeezer(rewriter).run(ops.getArrayRef());
}

namespace {

/// Rewrites a whole block at its first match. Going op by op would have the
/// driver visit a terminator again for each of its operands.
struct DropUnitDims : RewritePattern {
  explicit DropUnitDims(MLIRContext *context)
      : RewritePattern(MatchAnyOpTypeTag(), /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto carriesUnitDims = [](FlowEdge edge) {
      return getSqueezedType(edge.input) &&
             edge.input.getType() == edge.operand->get().getType();
    };
    if (!isSqueezableComputation(op) &&
        llvm::none_of(getFlowEdges(op), carriesUnitDims))
      return failure();
    SmallVector<Operation *> siblings(
        llvm::make_pointer_range(*op->getBlock()));
    return success(dropLoopUnitDims(rewriter, siblings));
  }
};

} // namespace

void baton::populateDropLoopUnitDimsPatterns(RewritePatternSet &patterns) {
  patterns.add<DropUnitDims>(patterns.getContext());
}
