// Detects what each step changes in a payload, without rehashing all of it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Debug/Fingerprints.h"
#include "baton/Analysis/DefinedValues.h"
#include "baton/Schedule/PayloadView.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace baton;

/// All are numbers of ops. Every step earns credit towards an audit, and a step
/// that modifies the payload also earns credit towards a refresh.
static constexpr size_t smallPayload = 1000, creditPerStep = 16,
                        refreshPerStep = 2000;

namespace {

/// Upstream's OperationFingerPrint is cryptographic, which is too slow here,
/// and it leaves out the ops' names.
class Hasher {
public:
  void add(uint64_t word) { words.push_back(word); }
  void add(const void *address) { add(reinterpret_cast<uintptr_t>(address)); }
  void add(Value value) {
    add(value.getAsOpaquePointer());
    add(value.getType().getAsOpaquePointer());
  }
  uint64_t get() const {
    return llvm::xxh3_64bits({reinterpret_cast<const uint8_t *>(words.data()),
                              words.size_in_bytes()});
  }

private:
  SmallVector<uint64_t, 32> words;
};

} // namespace

static uint64_t hashOwn(Operation *op) {
  Hasher hasher;
  hasher.add(op);
  hasher.add(op->getName().getAsOpaquePointer());
  hasher.add(op->getBlock());
  hasher.add(op->getRawDictionaryAttrs().getAsOpaquePointer());
  hasher.add(size_t(op->hashProperties()));
  for (Value operand : op->getOperands()) {
    hasher.add(operand);
    // A result of a different kind of op may have reused this address.
    if (Operation *producer = operand.getDefiningOp())
      hasher.add(producer->getName().getAsOpaquePointer());
  }
  for (Block *successor : op->getSuccessors())
    hasher.add(successor);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      hasher.add(&block);
  forEachValue(op, [&](Value value) { hasher.add(value); });
  return hasher.get();
}

static uint64_t hashUses(Operation *op) {
  Hasher hasher;
  forEachValue(
      op, [&](Value value) { hasher.add(value.use_begin().getOperand()); });
  return hasher.get();
}

static uint64_t hashWhole(Operation *op, uint64_t own,
                          function_ref<uint64_t(Operation *)> hashChild) {
  if (op->getNumRegions() == 0)
    return own;
  Hasher hasher;
  hasher.add(own);
  for (Region &region : op->getRegions())
    for (Operation &child : region.getOps())
      hasher.add(hashChild(&child));
  return hasher.get();
}

Fingerprints::Fingerprints(Operation *payload) : payload(payload) { audit(); }

void Fingerprints::markPath(Operation *op) {
  while (op && ancestors.insert(op).second)
    op = op->getParentOp();
}

void Fingerprints::markTarget(Operation *op) {
  targets.insert(op);
  markPath(op);
}

void Fingerprints::beginStep(const Step &step) {
  credit += creditPerStep;
  if (step.beginsAlternative())
    markPath(payload);
  if (!step.modifiesPayload())
    return;
  refreshDebt -= std::min(refreshDebt, refreshPerStep);
  PayloadView view(step);
  if (step.op->getNumOperands() == 0)
    markTarget(payload);
  for (Value handle : step.op->getOperands()) {
    for (transform::MappedValue entity : step.getContents(handle)) {
      if (auto *target = dyn_cast<Operation *>(entity))
        markTarget(target);
      else if (auto value = dyn_cast<Value>(entity))
        markTarget(isa<OpResult>(value)
                       ? value.getDefiningOp()
                       : value.getParentBlock()->getParentOp());
    }
  }
}

void Fingerprints::endStep(const Step &step) {
  // An alternative has swapped a scope op for its copy, or swapped it back.
  if (isa<transform::AlternativesOp>(step.op))
    markPath(payload);
}

/// Marks the new users of `op`'s values. They are at the front of the use
/// lists.
void Fingerprints::markNewUsers(Operation *op) {
  forEachValue(op, [&](Value value) {
    for (Operation *user : value.getUsers()) {
      if (get(user).own == hashOwn(user))
        break;
      markPath(user);
    }
  });
}

uint64_t Fingerprints::record(Operation *op) {
  uint64_t own = hashOwn(op);
  uint64_t whole =
      hashWhole(op, own, [&](Operation *child) { return record(child); });
  known[op] = {{own, whole}, hashUses(op)};
  ++credit;
  return whole;
}

/// Rehashes `op` where necessary. Users come after definitions, so any user
/// that this marks is still to be visited.
uint64_t Fingerprints::revisit(Operation *op,
                               SmallVectorImpl<Operation *> &changed) {
  ++refreshDebt;
  Entry entry = known.lookup(op);
  uint64_t own = hashOwn(op);
  if (own != entry.hashes.own || targets.contains(op)) {
    markNewUsers(op);
    uint64_t whole = record(op);
    if (whole != entry.hashes.whole)
      changed.push_back(op);
    return whole;
  }
  uint64_t uses = hashUses(op);
  if (uses != entry.uses) {
    markNewUsers(op);
    known[op].uses = uses;
  }
  // Always descend into modules, because the position of an alternative's scope
  // is not marked.
  if (!ancestors.contains(op) && !isa<ModuleOp>(op))
    return entry.hashes.whole;
  uint64_t whole = hashWhole(
      op, own, [&](Operation *child) { return revisit(child, changed); });
  return known[op].hashes.whole = whole;
}

SmallVector<Operation *> Fingerprints::refresh() {
  SmallVector<Operation *> changed;
  if (!ancestors.empty())
    revisit(payload, changed);
  targets.clear();
  ancestors.clear();
  return changed;
}

bool Fingerprints::isAuditDue() const {
  return known.size() <= std::max(credit, smallPayload);
}

void Fingerprints::audit() {
  known.clear();
  record(payload);
  targets.clear();
  ancestors.clear();
  credit = 0;
}
