// Outlines the kernels of a long function into functions of their own.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Several of LLVM's analyses walk from each loop back to the start of its
// function, so their time is quadratic in the loops of a function.

#include "baton/Transforms/Lowering/Outline.h"
#include "baton/Analysis/ValueFlow.h"
#include "baton/Transforms/Lowering/Buffers.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace baton;

/// A kernel: some ops of one block, in order. The ops between them have no
/// effects.
using Kernel = llvm::SmallSetVector<Operation *, 8>;

/// A stretch of this many ops counts as a kernel even without a loop.
static constexpr size_t longRun = 256;
/// A longer chain of views is passed as an argument, instead of being cloned.
static constexpr unsigned longestViewChain = 16;

static bool isBuffer(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

/// Replaces a result by the buffer that it merely forwards. Without
/// canonicalization, loops still return the buffers that they were given.
static void forwardBuffers(RewriterBase &rewriter, Operation *op) {
  for (Value result : llvm::make_filter_range(op->getResults(), isBuffer)) {
    SmallVector<Value> sources = findSources(result, /*oneStep=*/false);
    if (sources.size() == 1 && sources[0] != result &&
        sources[0].getParentRegion()->isAncestor(op->getParentRegion()))
      rewriter.replaceAllUsesWith(result, sources[0]);
  }
}

/// Ops that allocate, return or free the caller's buffers must stay in the
/// caller.
static bool canMove(Operation *op) {
  auto effects = getEffectsRecursively(op);
  if (!effects || op->hasTrait<OpTrait::IsTerminator>() ||
      llvm::any_of(op->getResults(), [](Value result) {
        return isBuffer(result) && !result.use_empty();
      }))
    return false;
  return llvm::none_of(*effects, [&](MemoryEffects::EffectInstance &effect) {
    if (!isa<MemoryEffects::Free, MemoryEffects::Allocate>(effect.getEffect()))
      return false;
    Value buffer = effect.getValue();
    Operation *maker = buffer ? buffer.getDefiningOp() : nullptr;
    return !isa_and_present<memref::AllocOp>(maker) ||
           !op->isProperAncestor(maker);
  });
}

static std::vector<Kernel> findKernels(RewriterBase &rewriter, Block &block,
                                       bool cutsRuns) {
  std::vector<Kernel> kernels;
  Kernel next;
  for (Operation &op : block) {
    bool hasRegions = op.getNumRegions() > 0;
    bool needsKernel = llvm::any_of(op.getOperands(), [&](Value operand) {
      return next.contains(operand.getDefiningOp());
    });
    if (!hasRegions && !needsKernel &&
        (isPure(&op) || isa<memref::AllocOp, memref::AllocaOp>(op)))
      continue;
    if (hasRegions)
      forwardBuffers(rewriter, &op);
    if (!canMove(&op)) {
      next.clear();
      continue;
    }
    next.insert(&op);
    bool isNest = hasRegions && !isa<vector::MaskOp>(op);
    if (isNest || (cutsRuns && next.size() >= longRun && op.use_empty()))
      kernels.push_back(std::exchange(next, {}));
  }
  return kernels;
}

namespace {

/// Moves one kernel to a function that is in no module yet.
class Outliner {
public:
  Outliner(RewriterBase &rewriter, const Kernel &kernel)
      : rewriter(rewriter), kernel(kernel), loc(kernel.back()->getLoc()),
        function(func::FuncOp::create(loc, "kernel",
                                      rewriter.getFunctionType({}, {}))),
        body(function.addEntryBlock()), builder(OpBuilder::atBlockEnd(body)) {}

  std::pair<func::FuncOp, func::CallOp> run();

private:
  bool isInKernel(Operation *op) const {
    return op && kernel.contains(
                     kernel.front()->getBlock()->findAncestorOpInBlock(*op));
  }
  Value pass(Value value);
  Value passAllocation(memref::AllocOp allocation);
  Value import(Value value, unsigned depth);
  void describeArguments();

  RewriterBase &rewriter;
  const Kernel &kernel;
  Location loc;
  func::FuncOp function;
  Block *body;
  OpBuilder builder;
  IRMapping inside;
  SmallVector<Value> operands;
  /// The operands that overlap no other. Valid only if `passesWholeBuffers`.
  DenseSet<Value> distinct;
  bool passesWholeBuffers = true;
};

} // namespace

Value Outliner::pass(Value value) {
  operands.push_back(value);
  return body->addArgument(value.getType(), loc);
}

/// Passes a buffer as an address and sizes, because only a static memref can be
/// a bare pointer.
Value Outliner::passAllocation(memref::AllocOp allocation) {
  SmallVector<Value> sizes;
  for (Value size : allocation.getDynamicSizes())
    sizes.push_back(import(size, 0));
  MemRefType type = allocation.getType();
  Value address = createDenseView(rewriter, loc, allocation,
                                  getDenseType(type.getElementType()), {});
  distinct.insert(address);
  return createDenseView(builder, loc, pass(address), type, sizes);
}

/// Makes `value` available in the new function. Constants and views are cloned,
/// so that their values stay known.
Value Outliner::import(Value value, unsigned depth) {
  if (Value known = inside.lookupOrNull(value))
    return known;
  Operation *op = value.getDefiningOp();
  if (op && isPure(op) && op->getNumRegions() == 0 &&
      (op->getNumOperands() == 0 ||
       (isBuffer(value) && depth < longestViewChain))) {
    for (Value operand : op->getOperands())
      import(operand, depth + 1);
    builder.clone(*op, inside);
    return inside.lookup(value);
  }

  auto type = dyn_cast<MemRefType>(value.getType());
  bool isDense =
      type && type == getDenseType(type) &&
      getElementTypeOrSelf(type.getElementType()).isIntOrIndexOrFloat();
  bool isBare = isDense && type.hasStaticShape() && type.getNumElements() > 0;
  if (auto allocation = dyn_cast_if_present<memref::AllocOp>(op);
      allocation && isDense && !isBare) {
    inside.map(value, passAllocation(allocation));
    return inside.lookup(value);
  }
  auto argument = dyn_cast<BlockArgument>(value);
  auto owner = argument && argument.getOwner()->isEntryBlock()
                   ? dyn_cast<func::FuncOp>(argument.getOwner()->getParentOp())
                   : nullptr;
  if (isBare &&
      (owner || isa_and_present<memref::AllocOp, memref::AllocaOp>(op))) {
    if (!owner || owner.getArgAttr(argument.getArgNumber(),
                                   LLVM::LLVMDialect::getNoAliasAttrName()))
      distinct.insert(value);
  } else if (!value.getType().isIntOrIndexOrFloat() &&
             !isa<VectorType, ComplexType>(value.getType())) {
    passesWholeBuffers = false;
  }
  inside.map(value, pass(value));
  return inside.lookup(value);
}

/// Marks arguments as noalias. LLVM keeps accumulators in registers only if it
/// knows that buffers do not overlap, and only bare pointers can be marked.
void Outliner::describeArguments() {
  if (!passesWholeBuffers)
    return;
  UnitAttr unit = builder.getUnitAttr();
  function->setAttr("llvm.bareptr", unit);
  for (auto [index, operand] : llvm::enumerate(operands))
    if (distinct.contains(operand))
      function.setArgAttr(index, LLVM::LLVMDialect::getNoAliasAttrName(), unit);
}

std::pair<func::FuncOp, func::CallOp> Outliner::run() {
  rewriter.setInsertionPointAfter(kernel.back());
  SmallVector<Value> results, returned;
  for (Operation *op : kernel) {
    SetVector<Value> used(llvm::from_range, op->getOperands());
    getUsedValuesDefinedAbove(op->getRegions(), used);
    for (Value value : used)
      import(value, 0);
    builder.clone(*op, inside);
    for (Value result : op->getResults()) {
      if (llvm::all_of(result.getUsers(),
                       [&](Operation *user) { return isInKernel(user); }))
        continue;
      results.push_back(result);
      returned.push_back(inside.lookup(result));
    }
  }
  func::ReturnOp::create(builder, loc, returned);
  function.setType(
      builder.getFunctionType(body->getArgumentTypes(), TypeRange(returned)));
  function.setPrivate();
  // The conversion to LLVM drops a function's own `no_inline`.
  function->setAttr("passthrough", builder.getStrArrayAttr({"noinline"}));
  describeArguments();

  auto call = func::CallOp::create(rewriter, loc, function, operands);
  rewriter.replaceAllUsesWith(results, call.getResults());
  for (Operation *op : llvm::reverse(kernel))
    rewriter.eraseOp(op);
  return {function, call};
}

/// Moves the stack buffers that only `call` uses into its callee, where LLVM
/// can turn them into registers.
static void sinkStackBuffers(RewriterBase &rewriter, func::FuncOp callee,
                             func::CallOp call) {
  BitVector sunk(call.getNumOperands());
  SmallVector<Operation *> allocations;
  OpBuilder builder = OpBuilder::atBlockBegin(&callee.front());
  for (auto [index, operand] : llvm::enumerate(call.getOperands())) {
    auto allocation = operand.getDefiningOp<memref::AllocaOp>();
    if (!allocation || !allocation->hasOneUse() ||
        allocation->getNumOperands() > 0 ||
        allocation->getBlock() != call->getBlock())
      continue;
    callee.getArgument(index).replaceAllUsesWith(
        builder.clone(*allocation)->getResult(0));
    sunk.set(index);
    allocations.push_back(allocation);
  }
  (void)callee.eraseArguments(sunk);
  rewriter.modifyOpInPlace(call, [&] { call->eraseOperands(sunk); });
  for (Operation *allocation : allocations)
    rewriter.eraseOp(allocation);
}

namespace {

/// Compares functions that have the same name.
struct SameCode : DenseMapInfo<Operation *> {
  static unsigned getHashValue(Operation *function) {
    llvm::hash_code hash(0);
    function->walk([&](Operation *op) {
      hash = llvm::hash_combine(hash,
                                OperationEquivalence::computeHash(
                                    op, OperationEquivalence::ignoreHashValue,
                                    OperationEquivalence::ignoreHashValue,
                                    OperationEquivalence::IgnoreLocations));
    });
    return hash;
  }
  static bool isEqual(Operation *one, Operation *other) {
    auto isMarker = [](Operation *op) {
      return op == getEmptyKey() || op == getTombstoneKey();
    };
    return one == other ||
           (!isMarker(one) && !isMarker(other) &&
            OperationEquivalence::isEquivalentTo(
                one, other, OperationEquivalence::IgnoreLocations));
  }
};

} // namespace

/// Whether `block` runs as a part of its function's own control flow.
static bool isSequential(Block *block) {
  Operation *parent = block->getParentOp();
  while (isa<scf::ForOp, scf::IfOp, scf::WhileOp>(parent))
    parent = parent->getParentOp();
  return isa<func::FuncOp>(parent);
}

static void outlineFrom(RewriterBase &rewriter, func::FuncOp caller,
                        size_t limit, SymbolTable &symbols) {
  SmallVector<std::pair<func::FuncOp, func::CallOp>> outlined;
  caller.walk([&](Block *block) {
    // A long stretch of ops inside a loop is the body of one kernel, so is not
    // split.
    bool cutsRuns = block->getParentOp() == caller;
    size_t most = cutsRuns ? block->getOperations().size() / longRun : 0;
    for (Operation &op : *block)
      most += op.getNumRegions() > 0;
    if (most <= limit || !isSequential(block))
      return;
    std::vector<Kernel> kernels = findKernels(rewriter, *block, cutsRuns);
    if (kernels.size() > limit)
      for (const Kernel &kernel : kernels)
        outlined.push_back(Outliner(rewriter, kernel).run());
  });
  if (outlined.empty())
    return;
  caller.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op->getNumRegions() == 0 && isOpTriviallyDead(op))
      rewriter.eraseOp(op);
  });

  llvm::MapVector<Operation *, SmallVector<func::CallOp>,
                  DenseMap<Operation *, unsigned, SameCode>>
      callers;
  for (auto [callee, call] : outlined) {
    sinkStackBuffers(rewriter, callee, call);
    auto [entry, isNew] = callers.try_emplace(callee);
    entry->second.push_back(call);
    if (!isNew)
      callee.erase();
  }
  for (auto [number, entry] : llvm::enumerate(callers)) {
    auto callee = cast<func::FuncOp>(entry.first);
    callee.setName((caller.getName() + ".part" + Twine(number)).str());
    StringAttr name = symbols.insert(callee, caller->getIterator());
    for (func::CallOp call : entry.second)
      rewriter.modifyOpInPlace(call, [&] { call.setCallee(name); });
  }
}

void baton::outlineKernels(RewriterBase &rewriter, ModuleOp module,
                           size_t limit) {
  OpBuilder::InsertionGuard guard(rewriter);
  SymbolTable symbols(module);
  for (func::FuncOp function : llvm::to_vector(module.getOps<func::FuncOp>()))
    outlineFrom(rewriter, function, limit, symbols);
}
