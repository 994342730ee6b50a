// Finds what a finished schedule should not have left behind.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Analysis/Leftovers.h"

#include "baton/Analysis/Queries.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;

static Operation *findFirst(Operation *scope,
                            function_ref<bool(Operation *)> test) {
  Operation *found = nullptr;
  scope->walk<WalkOrder::PreOrder>([&](Operation *op) {
    // Skip an embedded script, whose ops declare that they allocate handles.
    if (op->getName().getDialectNamespace() == "transform")
      return WalkResult::skip();
    if (!test(op))
      return WalkResult::advance();
    found = op;
    return WalkResult::interrupt();
  });
  return found;
}

Operation *baton::findUnvectorizedOp(Operation *scope) {
  return findFirst(scope, [](Operation *op) {
    return isa<tensor::PadOp, tensor::GenerateOp>(op) ||
           (isa_and_present<linalg::LinalgDialect>(op->getDialect()) &&
            !isa<linalg::YieldOp, linalg::IndexOp>(op));
  });
}

static bool allocates(Operation *op, bool allowStack) {
  if (isa<tensor::EmptyOp, tensor::PadOp, tensor::GenerateOp, tensor::SplatOp,
          tensor::ConcatOp, tensor::FromElementsOp,
          bufferization::AllocTensorOp>(op))
    return true;
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto withEffects = dyn_cast<MemoryEffectOpInterface>(op))
    withEffects.getEffects(effects);
  return llvm::any_of(effects, [&](const auto &effect) {
    bool onStack =
        effect.getResource()->getName() == "AutomaticAllocationScope";
    return isa<MemoryEffects::Allocate>(effect.getEffect()) &&
           !(allowStack && onStack);
  });
}

Operation *baton::findAllocation(Operation *scope, bool allowStack) {
  SymbolTableCollection symbols;
  llvm::SetVector<Operation *> scopes;
  scopes.insert(scope);
  auto test = [&](Operation *op) {
    auto call = dyn_cast<CallOpInterface>(op);
    if (!call)
      return allocates(op, allowStack);
    Operation *callee = call.resolveCallableInTable(&symbols);
    if (!callee)
      return false;
    scopes.insert(callee);
    // After lowering, an allocation is a call to one of these.
    auto symbol = dyn_cast<SymbolOpInterface>(callee);
    return symbol &&
           llvm::is_contained({"malloc", "aligned_alloc"}, symbol.getName());
  };
  for (size_t i = 0; i < scopes.size(); ++i)
    if (Operation *found = findFirst(scopes[i], test))
      return found;
  return nullptr;
}

Operation *baton::findLargerVector(Operation *scope, int64_t bits,
                                   VectorType &type) {
  auto isLarger = [&](Type candidate) {
    type = dyn_cast<VectorType>(candidate);
    if (!type)
      return false;
    int64_t size = getElementBits(type).value_or(64);
    for (int64_t extent : type.getShape())
      if (llvm::MulOverflow(size, extent, size))
        return true;
    return size > bits;
  };
  return findFirst(scope, [&](Operation *op) {
    return llvm::any_of(op->getResultTypes(), isLarger) ||
           llvm::any_of(op->getOperandTypes(), isLarger);
  });
}
