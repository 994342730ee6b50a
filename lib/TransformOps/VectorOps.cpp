// Ops that change the types of vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/VectorOps.h"
#include "Extension.h"
#include "baton/Transforms/Simplify/DropUnitDims.h"

using namespace mlir;
using namespace baton;

#define GET_OP_CLASSES
#include "baton/TransformOps/VectorOps.cpp.inc"

DiagnosedSilenceableFailure
DropLoopUnitDimsOp::apply(transform::TransformRewriter &outer,
                          transform::TransformResults &,
                          transform::TransformState &state) {
  TrackingRewriter rewriter(outer, state);
  dropLoopUnitDims(rewriter, llvm::to_vector(state.getPayloadOps(getTarget())));
  return DiagnosedSilenceableFailure::success();
}

void ApplyDropLoopUnitDimsPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateDropLoopUnitDimsPatterns(patterns);
}

void baton::registerVectorOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/VectorOps.cpp.inc"
      >();
}
