// Stops greedy rewrites that would never converge.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Workarounds/RewriteLimit.h"
#include "mlir/IR/Action.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace baton;

/// Far above real use: the library's patterns take a few dozen tries an op.
static constexpr int64_t freeTries = 200'000, triesPerUnit = 1'000;

/// The size of `scopes`: the number of ops, plus the elements of their n-d
/// vectors, since a lowering may create an op for each element.
static int64_t measure(ArrayRef<Operation *> scopes) {
  constexpr int64_t mostElements = 1 << 22;
  int64_t size = 0;
  auto add = [&](Type type) {
    if (auto vector = dyn_cast<VectorType>(type);
        vector && vector.getRank() > 1)
      size += std::min(vector.getNumElements(), mostElements);
  };
  for (Operation *scope : scopes)
    scope->walk([&](Operation *op) {
      ++size;
      llvm::for_each(op->getOperandTypes(), add);
      llvm::for_each(op->getResultTypes(), add);
    });
  return size;
}

struct RewriteLimit::Allowance {
  explicit Allowance(ArrayRef<Operation *> scopes)
      : tries(freeTries + triesPerUnit * measure(scopes)) {}
  int64_t tries;
};

thread_local RewriteLimit::Allowance *RewriteLimit::current;

RewriteLimit::RewriteLimit(ArrayRef<Operation *> scopes) {
  if (scopes.empty() || scopes.front()->getContext()->hasActionHandler())
    return;
  context = scopes.front()->getContext();
  outermost = std::make_unique<Allowance>(scopes);
  current = outermost.get();
  context->registerActionHandler(std::bind_front(&RewriteLimit::handle, this));
}

RewriteLimit::~RewriteLimit() {
  if (!context)
    return;
  context->registerActionHandler(nullptr);
  current = nullptr;
}

void RewriteLimit::handle(function_ref<void()> perform,
                          const tracing::Action &action) {
  auto getOp = [&] {
    return cast<Operation *>(action.getContextIRUnits().front());
  };
  StringRef tag = action.getTag();
  if (tag == "pass-execution") {
    Allowance own(getOp());
    llvm::SaveAndRestore enter(current, &own);
    return perform();
  }
  if (tag != "apply-pattern" || !current || --current->tries >= 0)
    return perform();
  std::call_once(passed, [&] { lastRewritten = getOp()->getLoc(); });
}

LogicalResult RewriteLimit::check(Location location) const {
  if (!lastRewritten)
    return success();
  InFlightDiagnostic error =
      emitError(location)
      << "these patterns do not converge: they were tried more than "
      << triesPerUnit
      << " times for each op, which is the limit; apply those that undo each "
         "other in separate steps";
  error.attachNote(Location(lastRewritten)) << "they were still rewriting this";
  return error;
}
