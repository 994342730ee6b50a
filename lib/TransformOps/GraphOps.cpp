// Ops that find, measure and simplify groups of fusible structured ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/GraphOps.h"
#include "Extension.h"
#include "StructuredTargets.h"
#include "baton/Analysis/Fusion.h"
#include "baton/Analysis/Queries.h"
#include "baton/Transforms/Scheduling/MergeLoops.h"
#include "baton/Transforms/Simplify/MergeElementwise.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

#define GET_OP_CLASSES
#include "baton/TransformOps/GraphOps.cpp.inc"

void baton::registerGraphOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/GraphOps.cpp.inc"
      >();
}

DiagnosedSilenceableFailure
GetRootsOp::apply(transform::TransformRewriter &,
                  transform::TransformResults &results,
                  transform::TransformState &state) {
  SetVector<Operation *> roots;
  for (Operation *scope : state.getPayloadOps(getTarget()))
    roots.insert_range(getFusionRoots(scope));
  results.set(cast<OpResult>(getRoots()), roots);
  return DiagnosedSilenceableFailure::success();
}

LogicalResult MeasureGroupOp::verify() {
  return verifyClauses(*this, {{getAssumingAttr(), getParams()}});
}

DiagnosedSilenceableFailure
MeasureGroupOp::apply(transform::TransformRewriter &,
                      transform::TransformResults &results,
                      transform::TransformState &state) {
  SmallVector<int64_t> reductions, privateBytes, sharedBytes, work;
  Clauses clauses(*this, state);
  int64_t guess = usualExtent;
  clauses.read(getAssumingAttr(), getParams(), guess);
  clauses.checkTargets(getTarget(), "measure", [&](LinalgOp op) {
    for (unsigned loop : llvm::seq(op.getNumLoops())) {
      GroupMeasure measure = measureGroup(op, loop, guess);
      reductions.push_back(measure.reductions);
      privateBytes.push_back(measure.privateBytes);
      sharedBytes.push_back(measure.sharedBytes);
      work.push_back(measure.work);
    }
    return checkGuess(guess);
  });
  if (clauses.failed(results))
    return clauses.takeFailure();
  setIntegers(results, getReductions(), reductions);
  setIntegers(results, getPrivateBytes(), privateBytes);
  setIntegers(results, getSharedBytes(), sharedBytes);
  setIntegers(results, getWork(), work);
  return DiagnosedSilenceableFailure::success();
}

void FuseElementwisePatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateElementwiseFusionPatterns(patterns);
}

void DropUnitLoopsPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateDropUnitLoopsPatterns(patterns);
}
