// Decides where each temporary buffer lives, and frees it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/Structured.h"
#include "baton/Transforms/Lowering/Buffers.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Bufferization/IR/BufferDeallocationOpInterface.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/OpenMP/OpenMPDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/CheckedArithmetic.h"

#include <map>

using namespace mlir;
using namespace baton;

namespace {
/// A buffer that does not outlive the region that allocates it.
struct Temporary {
  Operation *allocation;
  /// The users of all its aliases, but for its deallocations.
  SmallVector<Operation *> users;
  SmallVector<Operation *> deallocations;
  /// Static upper bounds on its extents, and the size in bytes that they give.
  SmallVector<int64_t> bounds;
  std::optional<uint64_t> bytes;
};
} // namespace

/// A cache line, and the widest vector.
static constexpr int64_t bufferAlignment = 64;

/// Whether one thread runs the regions of `op`, one at a time.
static bool isSequential(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp,
             memref::AllocaScopeOp, omp::WsloopOp, omp::LoopNestOp>(op);
}

/// The outermost region in which `op` runs sequentially, such as the body of a
/// function or a thread. One buffer can be reused throughout it.
static Region *getFrame(Operation *op) {
  while (isSequential(op->getParentOp()))
    op = op->getParentOp();
  return op->getParentRegion();
}

static bool isDeallocation(Operation *op) {
  return isa<memref::DeallocOp, bufferization::DeallocOp>(op);
}

static void measure(Temporary &temporary) {
  Operation *op = temporary.allocation;
  auto type = cast<MemRefType>(op->getResult(0).getType());
  Type element = type.getElementType();
  if (!type.getLayout().isIdentity() || type.getMemorySpace() ||
      !(element.isIntOrIndexOrFloat() || isa<VectorType>(element)))
    return;
  std::optional<uint64_t> bytes =
      DataLayout::closest(op).getTypeSize(element).getKnownMinValue();
  unsigned operand = 0;
  for (int64_t extent : type.getShape()) {
    if (ShapedType::isDynamic(extent)) {
      std::optional<int64_t> bound = getUpperBound(op->getOperand(operand++));
      if (!bound || *bound < 0)
        return;
      extent = *bound;
    }
    temporary.bounds.push_back(extent);
    bytes = llvm::checkedMulUnsigned<uint64_t>(*bytes, extent);
    if (!bytes)
      return;
  }
  // A loose bound could ask for far more memory than the payload does.
  constexpr uint64_t maxBoundedBytes = 16 << 20;
  if (type.hasStaticShape() || *bytes <= maxBoundedBytes)
    temporary.bytes = bytes;
}

static std::optional<Temporary> asTemporary(Operation *op,
                                            BufferViewFlowAnalysis &flow) {
  Temporary temporary{op};
  Block *block = op->getBlock();
  // The first block of a function runs once, and outlasts its branches.
  bool runsOnce =
      block->isEntryBlock() && isa<FunctionOpInterface>(op->getParentOp());
  for (Value alias : flow.resolve(op->getResult(0))) {
    if (!isa<BaseMemRefType>(alias.getType()))
      continue;
    for (Operation *user : alias.getUsers()) {
      bool leaves = user->hasTrait<OpTrait::IsTerminator>() &&
                    user->getParentRegion() == op->getParentRegion() &&
                    (!runsOnce || user->getNumSuccessors() == 0);
      if (leaves)
        return std::nullopt;
      if (!isDeallocation(user)) {
        temporary.users.push_back(user);
        continue;
      }
      if (!isa<memref::DeallocOp>(user) || alias != op->getResult(0))
        return std::nullopt;
      temporary.deallocations.push_back(user);
    }
  }
  return temporary;
}

/// The last op in the block of `first` to use the temporary. Null if it is used
/// in another block, or by the terminator.
static Operation *findLastUser(const Temporary &temporary, Operation *first) {
  Operation *last = first;
  for (Operation *user : temporary.users) {
    Operation *ancestor = first->getBlock()->findAncestorOpInBlock(*user);
    if (!ancestor || ancestor->hasTrait<OpTrait::IsTerminator>())
      return nullptr;
    if (last->isBeforeInBlock(ancestor))
      last = ancestor;
  }
  return last;
}

/// The outermost enclosing op before which the allocation's sizes are
/// available.
static Operation *findHoistingPoint(const Temporary &temporary) {
  Operation *point = temporary.allocation;
  for (Operation *parent = point->getParentOp(); isSequential(parent);
       parent = parent->getParentOp()) {
    auto isInside = [&](Value size) {
      return parent->isAncestor(size.getParentRegion()->getParentOp());
    };
    // Do not hoist a dynamic size out of a branch, which may be what keeps it
    // valid.
    if (!temporary.bytes &&
        (!isa<LoopLikeOpInterface, omp::LoopNestOp, omp::WsloopOp>(parent) ||
         llvm::any_of(temporary.allocation->getOperands(), isInside)))
      break;
    // Nothing may stand between a worksharing loop and its nest.
    if (!isa<omp::LoopNestOp>(parent))
      point = parent;
  }
  return point;
}

static void replaceAllocation(RewriterBase &rewriter, Temporary &temporary,
                              Value buffer) {
  Operation *op = temporary.allocation;
  for (Operation *deallocation : temporary.deallocations)
    rewriter.eraseOp(deallocation);
  if (temporary.bytes) {
    rewriter.setInsertionPoint(op);
    buffer = createDenseView(rewriter, op->getLoc(), buffer,
                             cast<MemRefType>(op->getResult(0).getType()),
                             op->getOperands());
  }
  rewriter.replaceAllUsesWith(op->getResult(0), buffer);
}

template <typename AllocOpT>
static AllocOpT allocate(OpBuilder &builder, const Temporary &temporary) {
  Operation *op = temporary.allocation;
  auto type = cast<MemRefType>(op->getResult(0).getType());
  auto asked = op->getAttrOfType<IntegerAttr>("alignment");
  IntegerAttr alignment = builder.getI64IntegerAttr(
      std::max(bufferAlignment, asked ? asked.getInt() : 0));
  if (temporary.bytes)
    return AllocOpT::create(
        builder, op->getLoc(),
        MemRefType::get(temporary.bounds, type.getElementType()), alignment);
  unsigned sizes = type.getNumDynamicDims();
  return AllocOpT::create(builder, op->getLoc(), type,
                          op->getOperands().take_front(sizes),
                          op->getOperands().drop_front(sizes), alignment);
}

static LogicalResult placeOnHeap(RewriterBase &rewriter, Temporary &temporary) {
  Operation *point = findHoistingPoint(temporary);
  Region *region = point->getParentRegion();
  Operation *last = findLastUser(temporary, point);
  // With unstructured control flow, only the entry block dominates every exit.
  if (!region->hasOneBlock() && !point->getBlock()->isEntryBlock()) {
    if (temporary.bytes) {
      point = region->front().getTerminator();
      last = nullptr;
    } else if (!last) {
      return failure();
    }
  }
  rewriter.setInsertionPoint(point);
  auto buffer = allocate<memref::AllocOp>(rewriter, temporary);
  if (last) {
    rewriter.setInsertionPointAfter(last);
    memref::DeallocOp::create(rewriter, buffer.getLoc(), buffer);
  } else {
    for (Block &block : *region) {
      if (!block.hasNoSuccessors())
        continue;
      rewriter.setInsertionPoint(block.getTerminator());
      memref::DeallocOp::create(rewriter, buffer.getLoc(), buffer);
    }
  }
  replaceAllocation(rewriter, temporary, buffer);
  return success();
}

static void placeTemporaries(RewriterBase &rewriter,
                             FunctionOpInterface function, StackLimits limits) {
  BufferViewFlowAnalysis flow(function);
  // Smallest first, so that the most fit on the stack.
  std::multimap<std::optional<uint64_t>, Temporary> temporaries;
  function.walk([&](Operation *op) {
    if (!isa<memref::AllocOp, memref::AllocaOp>(op))
      return;
    if (std::optional<Temporary> temporary = asTemporary(op, flow)) {
      measure(*temporary);
      temporaries.emplace(temporary->bytes, *temporary);
    }
  });

  DenseMap<Region *, uint64_t> stackBytes;
  for (Temporary &temporary : llvm::make_second_range(temporaries)) {
    Region *frame = getFrame(temporary.allocation);
    bool fits =
        isa<FunctionOpInterface, omp::ParallelOp>(frame->getParentOp()) &&
        temporary.bytes && *temporary.bytes <= limits.buffer &&
        stackBytes[frame] + *temporary.bytes <= limits.frame;
    if (fits) {
      stackBytes[frame] += llvm::alignTo(*temporary.bytes, bufferAlignment);
      rewriter.setInsertionPointToStart(&frame->front());
      replaceAllocation(rewriter, temporary,
                        allocate<memref::AllocaOp>(rewriter, temporary));
    } else if (failed(placeOnHeap(rewriter, temporary))) {
      continue;
    }
    rewriter.eraseOp(temporary.allocation);
  }
}

/// Frees the buffers that travel through control flow or calls, by tracking
/// their ownership at run time. Those that are freed already are left alone.
static LogicalResult freeEscapingBuffers(Operation *scope) {
  BufferViewFlowAnalysis flow(scope);
  SmallVector<Operation *> managed;
  bool leaks = false;
  scope->walk([&](Operation *op) {
    if (isa<memref::DeallocOp>(op))
      managed.push_back(op);
    if (!isa<memref::AllocOp>(op))
      return;
    if (llvm::any_of(flow.resolve(op->getResult(0)), [](Value alias) {
          return llvm::any_of(alias.getUsers(), isDeallocation);
        }))
      managed.push_back(op);
    else
      leaks = true;
  });
  if (!leaks)
    return success();
  for (Operation *op : managed)
    op->setAttr(bufferization::BufferizationDialect::kManualDeallocation,
                UnitAttr::get(op->getContext()));
  SymbolTableCollection symbols;
  WalkResult walk = scope->walk([&](FunctionOpInterface function) {
    if (function.isExternal())
      return WalkResult::advance();
    return WalkResult(
        bufferization::deallocateBuffersOwnershipBased(function, {}, symbols));
  });
  // The deallocation pass leaves a constant in each block, even where OpenMP
  // allows no other op.
  scope->walk([](arith::ConstantOp constant) {
    if (constant->use_empty())
      constant.erase();
  });
  return failure(walk.wasInterrupted());
}

LogicalResult baton::placeBuffers(RewriterBase &rewriter, Operation *scope,
                                  StackLimits limits) {
  OpBuilder::InsertionGuard guard(rewriter);
  scope->walk([&](FunctionOpInterface function) {
    placeTemporaries(rewriter, function, limits);
  });
  return freeEscapingBuffers(scope);
}
