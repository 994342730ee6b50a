// What the ops that rewrite structured ops share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "StructuredTargets.h"
#include "baton/Transforms/Simplify/Decompose.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

void Clauses::read(StringAttr text, ValueRange params,
                   std::optional<int64_t> &value) {
  SmallVector<int64_t> values;
  read(text, params, values);
  if (status.succeeded() && !values.empty())
    read(text, params, value.emplace());
}

void Clauses::checkTargets(Value handle, StringRef verb,
                           function_ref<llvm::Error(LinalgOp)> check) {
  for (Operation *target : state.getPayloadOps(handle)) {
    if (!status.succeeded())
      return;
    auto structured = dyn_cast<LinalgOp>(target);
    if (llvm::Error error =
            structured ? check(structured)
                       : llvm::createStringError(
                             "it is not a structured op, such as linalg.matmul "
                             "or linalg.generic"))
      status =
          refuse(op, target,
                 "cannot " + verb + " this op: " + toString(std::move(error)));
  }
}

bool Clauses::failed(transform::TransformResults &results) {
  if (status.succeeded())
    return false;
  results.setRemainingToEmpty(cast<transform::TransformOpInterface>(op));
  return true;
}

LogicalResult
baton::verifyClauses(Operation *op,
                     ArrayRef<std::pair<StringAttr, ValueRange>> clauses) {
  for (auto [text, params] : clauses)
    if (text && mlir::failed(verifyExpression(op, text, params)))
      return failure();
  return success();
}

ListKeepingRewriter::ListKeepingRewriter(RewriterBase &outer,
                                         transform::TransformState &state,
                                         size_t numLists)
    : TrackingRewriter(outer, state), lists(numLists) {}

void ListKeepingRewriter::add(size_t list, Operation *op) {
  if (places.try_emplace(op, list, lists[list].size()).second)
    lists[list].push_back(op);
}

SmallVector<Operation *> ListKeepingRewriter::getList(size_t list) const {
  return llvm::filter_to_vector(lists[list], [](Operation *op) { return op; });
}

void ListKeepingRewriter::forEach(Value handle,
                                  transform::TransformState &state,
                                  function_ref<void(LinalgOp)> rewrite) {
  SmallVector<Operation *> targets(state.getPayloadOps(handle));
  pending.insert_range(targets);
  for (Operation *target : targets)
    clarifyViews(*this, target);
  for (Operation *target : targets)
    if (pending.erase(target))
      rewrite(cast<LinalgOp>(target));
}

void ListKeepingRewriter::eraseOp(Operation *op) {
  op->walk([&](Operation *erased) {
    pending.erase(erased);
    if (auto place = places.find(erased); place != places.end()) {
      lists[place->second.first][place->second.second] = nullptr;
      places.erase(place);
    }
  });
  TrackingRewriter::eraseOp(op);
}
