// Merges a function's temporaries into one allocation.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Lowering/Workspace.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/CheckedArithmetic.h"
#include <map>

using namespace mlir;
using namespace baton;

namespace {
struct Slot {
  memref::DeallocOp deallocation;
  int64_t offset;
};
} // namespace

static constexpr int64_t lineBytes = 64;

/// The bytes that `buffer` takes in the workspace, if it can go there.
static std::optional<int64_t> measure(memref::AllocOp buffer) {
  MemRefType type = buffer.getType();
  if (!type.hasStaticShape() || !type.getLayout().isIdentity() ||
      type.getMemorySpace() || !type.getElementType().isIntOrIndexOrFloat() ||
      buffer.getAlignment() > lineBytes)
    return std::nullopt;
  // One spare line keeps buffers of a round size out of each other's cache
  // sets.
  return llvm::checkedMulAdd<int64_t>(
             type.getNumElements(),
             llvm::PowerOf2Ceil(DataLayout::closest(buffer).getTypeSize(
                 type.getElementType())),
             2 * lineBytes - 1)
      .transform([](int64_t bytes) { return bytes - bytes % lineBytes; });
}

/// The deallocation of `buffer`, if its other users are all calls. LLVM could
/// not tell that loops in the function itself use different parts of the
/// workspace.
static memref::DeallocOp findDeallocation(memref::AllocOp buffer) {
  auto others = llvm::filter_to_vector(
      buffer->getUsers(), std::not_fn(llvm::IsaPred<func::CallOp>));
  return others.size() == 1 && others[0]->getBlock() == buffer->getBlock()
             ? dyn_cast<memref::DeallocOp>(others[0])
             : nullptr;
}

/// The lowest offset at which `bytes` fit among the `live` ranges.
static int64_t findGap(const std::map<int64_t, int64_t> &live, int64_t bytes) {
  int64_t offset = 0;
  for (auto [begin, end] : live) {
    if (begin - offset >= bytes)
      break;
    offset = end;
  }
  return offset;
}

static void mergeIn(RewriterBase &rewriter, Block &block, int64_t limit) {
  llvm::MapVector<Operation *, Slot> slots;
  std::map<int64_t, int64_t> live;
  int64_t total = 0;
  memref::DeallocOp last;
  for (Operation &op : block) {
    if (auto deallocation = dyn_cast<memref::DeallocOp>(op)) {
      auto *slot = slots.find(deallocation.getMemref().getDefiningOp());
      if (slot != slots.end()) {
        live.erase(slot->second.offset);
        last = deallocation;
      }
    }
    auto buffer = dyn_cast<memref::AllocOp>(op);
    memref::DeallocOp deallocation =
        buffer ? findDeallocation(buffer) : nullptr;
    std::optional<int64_t> bytes =
        deallocation ? measure(buffer) : std::nullopt;
    if (!bytes)
      continue;
    int64_t offset = findGap(live, *bytes);
    if (*bytes > limit - offset)
      continue;
    live[offset] = offset + *bytes;
    total = std::max(total, offset + *bytes);
    slots[buffer] = {deallocation, offset};
  }
  if (slots.size() < 2)
    return;

  Operation *first = slots.front().first;
  rewriter.setInsertionPoint(first);
  Value workspace = memref::AllocOp::create(
      rewriter, first->getLoc(), MemRefType::get(total, rewriter.getI8Type()),
      rewriter.getI64IntegerAttr(lineBytes));
  rewriter.setInsertionPoint(last);
  memref::DeallocOp::create(rewriter, last.getLoc(), workspace);
  for (auto [buffer, slot] : slots) {
    rewriter.eraseOp(slot.deallocation);
    rewriter.setInsertionPoint(buffer);
    Value offset =
        arith::ConstantIndexOp::create(rewriter, buffer->getLoc(), slot.offset);
    rewriter.replaceOpWithNewOp<memref::ViewOp>(
        buffer, buffer->getResult(0).getType(), workspace, offset,
        ValueRange());
  }
}

void baton::mergeBuffers(RewriterBase &rewriter, Operation *scope,
                         int64_t limit) {
  OpBuilder::InsertionGuard guard(rewriter);
  scope->walk([&](func::FuncOp function) {
    for (Block &block : function.getBody())
      mergeIn(rewriter, block, limit);
  });
}
