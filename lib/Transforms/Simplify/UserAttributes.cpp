// Carries the attributes that users put on ops through rewrites.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Simplify/UserAttributes.h"
#include "baton/Transforms/Workarounds/WrapPattern.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace baton;

SmallVector<NamedAttribute, 0> baton::getUserAttributes(Operation *op) {
  SmallVector<NamedAttribute, 0> attributes;
  if (op->getRawDictionaryAttrs().empty())
    return attributes;
  for (NamedAttribute attribute : op->getDiscardableAttrs())
    if (StringRef name = attribute.getName();
        !name.starts_with("linalg.") && !name.starts_with("baton."))
      attributes.push_back(attribute);
  return attributes;
}

bool baton::haveConflictingTags(Operation *a, Operation *b) {
  return llvm::any_of(getUserAttributes(a), [&](NamedAttribute own) {
    Attribute other = b->getDiscardableAttr(own.getName());
    return other && other != own.getValue() &&
           !own.getName().strref().contains('.');
  });
}

namespace {

/// Watches one application of one pattern.
class AttributeKeeper : public RewriterBase::ForwardingListener {
public:
  AttributeKeeper(PatternRewriter &rewriter, Operation *root);
  ~AttributeKeeper() override { rewriter.setListener(outer); }
  void handOver();

private:
  /// An erased op, with the information needed to find its replacement.
  struct Loss {
    OperationName name;
    Block *block;
    bool isStructured;
    SmallVector<NamedAttribute, 0> attributes;
    Operation *replacement;
  };

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override;
  void notifyOperationReplaced(Operation *op, Operation *newOp) override;
  void notifyOperationReplaced(Operation *op, ValueRange values) override;
  void notifyOperationErased(Operation *op) override;
  void recordLoss(Operation *op, Operation *replacement = nullptr);
  Operation *findSuccessor(const Loss &loss) const;

  PatternRewriter &rewriter;
  OpBuilder::Listener *outer;
  /// Null once it is erased.
  Operation *root;
  /// The ops with user attributes that compute the root's inputs.
  SmallVector<Operation *, 0> producers;
  /// The new ops in order, and those of them that are still there.
  SmallVector<Operation *> created;
  SmallPtrSet<Operation *, 8> alive;
  SmallVector<Loss, 0> losses;
};

} // namespace

AttributeKeeper::AttributeKeeper(PatternRewriter &rewriter, Operation *root)
    : ForwardingListener(rewriter.getListener()), rewriter(rewriter),
      outer(rewriter.getListener()), root(root) {
  rewriter.setListener(this);
  for (OpOperand &operand : root->getOpOperands()) {
    Operation *producer = operand.get().getDefiningOp();
    if (!producer || getUserAttributes(producer).empty())
      continue;
    auto structured = dyn_cast<linalg::LinalgOp>(root);
    if (!structured || !structured.isDpsInit(&operand))
      producers.push_back(producer);
  }
}

void AttributeKeeper::recordLoss(Operation *op, Operation *replacement) {
  if (auto attributes = getUserAttributes(op); !attributes.empty())
    losses.push_back({op->getName(), op->getBlock(), isa<linalg::LinalgOp>(op),
                      std::move(attributes), replacement});
}

void AttributeKeeper::notifyOperationInserted(Operation *op,
                                              OpBuilder::InsertPoint previous) {
  if (!previous.isSet() && alive.insert(op).second)
    created.push_back(op);
  ForwardingListener::notifyOperationInserted(op, previous);
}

void AttributeKeeper::notifyOperationReplaced(Operation *op, Operation *newOp) {
  recordLoss(op, newOp);
  ForwardingListener::notifyOperationReplaced(op, newOp);
}

void AttributeKeeper::notifyOperationReplaced(Operation *op,
                                              ValueRange values) {
  recordLoss(op, values.empty() || !values.front()
                     ? nullptr
                     : values.front().getDefiningOp());
  ForwardingListener::notifyOperationReplaced(op, values);
}

void AttributeKeeper::notifyOperationErased(Operation *op) {
  if (op == root || llvm::is_contained(producers, op))
    recordLoss(op);
  if (op == root)
    root = nullptr;
  llvm::erase(producers, op);
  alive.erase(op);
  ForwardingListener::notifyOperationErased(op);
}

Operation *AttributeKeeper::findSuccessor(const Loss &loss) const {
  Operation *structured = nullptr;
  for (Operation *op : llvm::reverse(created)) {
    if (!alive.contains(op))
      continue;
    if (op->getName() == loss.name && op->getBlock() == loss.block)
      return op;
    if (!structured && isa<linalg::LinalgOp>(op))
      structured = op;
  }
  if (loss.isStructured && structured)
    return structured;
  if (alive.contains(loss.replacement))
    return loss.replacement;
  // A structured op that was fused into the root is succeeded by the root.
  return loss.isStructured && isa_and_present<linalg::LinalgOp>(root) ? root
                                                                      : nullptr;
}

void AttributeKeeper::handOver() {
  for (Operation *producer : producers)
    if (isOpTriviallyDead(producer))
      recordLoss(producer);
  for (const Loss &loss : losses) {
    Operation *successor = findSuccessor(loss);
    if (!successor)
      continue;
    for (NamedAttribute attribute : loss.attributes) {
      StringAttr name = attribute.getName();
      if (successor->hasAttr(name))
        continue;
      rewriter.modifyOpInPlace(successor, [&] {
        successor->setDiscardableAttr(name, attribute.getValue());
        // An elementwise op on tensors that became a generic also passed its
        // attributes to the scalar op in the body, so remove them there.
        if (!loss.isStructured && isa<linalg::LinalgOp>(successor))
          for (Operation &inner : successor->getRegion(0).getOps())
            if (inner.getName() == loss.name)
              inner.removeDiscardableAttr(name);
      });
    }
  }
}

void baton::keepUserAttributes(std::unique_ptr<RewritePattern> &pattern) {
  wrapPattern(pattern, [](const RewritePattern &inner, Operation *root,
                          PatternRewriter &rewriter) {
    AttributeKeeper keeper(rewriter, root);
    if (failed(inner.matchAndRewrite(root, rewriter)))
      return failure();
    keeper.handOver();
    return success();
  });
}
