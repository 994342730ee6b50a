// Ops that navigate from payload ops and values to related ones.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/NavigationOps.h"
#include "Extension.h"
#include "baton/Analysis/ValueFlow.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace baton;

#define GET_OP_CLASSES
#include "baton/TransformOps/NavigationOps.cpp.inc"

LogicalResult GetParentOp::verify() {
  if (getAllowEmptyResults() && getSkipMissing())
    return emitOpError("takes either 'allow_empty_results' or 'skip_missing'");
  return success();
}

static bool meetsConditions(GetParentOp query, Operation *op) {
  if (query.getLoopLike() && !isa<LoopLikeOpInterface>(op))
    return false;
  if (query.getIsolatedFromAbove() &&
      !op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return false;
  StringAttr name = op->getName().getIdentifier();
  if (ArrayAttr names = query.getOpNamesAttr())
    return name == query.getOpNameAttr() || llvm::is_contained(names, name);
  return !query.getOpNameAttr() || name == query.getOpNameAttr();
}

DiagnosedSilenceableFailure
GetParentOp::apply(transform::TransformRewriter &,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  SmallVector<Operation *> parents;
  DenseSet<Operation *> listed;
  uint64_t nth = getNthParent();
  for (Operation *target : state.getPayloadOps(getTarget())) {
    SmallVector<Operation *> candidates;
    for (Operation *op = target->getParentOp();
         op && (getFromOutermost() || candidates.size() < nth);
         op = op->getParentOp())
      if (meetsConditions(*this, op))
        candidates.push_back(op);

    if (candidates.size() >= nth) {
      Operation *parent =
          candidates[getFromOutermost() ? candidates.size() - nth : nth - 1];
      if (!getDeduplicate() || listed.insert(parent).second)
        parents.push_back(parent);
    } else if (getAllowEmptyResults()) {
      parents.clear();
      break;
    } else if (!getSkipMissing()) {
      return refuse(*this, target,
                    "wanted matching parent " + Twine(nth) +
                        ", but the target has " + Twine(candidates.size()) +
                        "; 'skip_missing' or 'allow_empty_results' accepts "
                        "that");
    }
  }
  results.set(getOperation()->getResult(0), parents);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
GetSourcesOp::apply(transform::TransformRewriter &,
                    transform::TransformResults &results,
                    transform::TransformState &state) {
  SmallVector<Value> values(state.getPayloadValues(getTarget()));
  results.setValues(getOperation()->getResult(0),
                    findSources(values, getOneStep()));
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
GetSinksOp::apply(transform::TransformRewriter &,
                  transform::TransformResults &results,
                  transform::TransformState &state) {
  SmallVector<Value> values(state.getPayloadValues(getTarget()));
  results.set(getOperation()->getResult(0), findSinks(values, getOneStep()));
  return DiagnosedSilenceableFailure::success();
}

void baton::registerNavigationOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/NavigationOps.cpp.inc"
      >();
}
