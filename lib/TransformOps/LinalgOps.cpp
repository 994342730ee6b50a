// Ops that change the form of Linalg ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/LinalgOps.h"
#include "Extension.h"
#include "baton/Transforms/Simplify/Decompose.h"
#include "baton/Transforms/Simplify/Generalize.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace mlir;
using namespace baton;

#define GET_OP_CLASSES
#include "baton/TransformOps/LinalgOps.cpp.inc"

DiagnosedSilenceableFailure
GeneralizeMapOp::apply(transform::TransformRewriter &outer,
                       transform::TransformResults &results,
                       transform::TransformState &state) {
  SetVector<linalg::MapOp> maps;
  for (Operation *op : state.getPayloadOps(getTarget())) {
    if (auto map = dyn_cast<linalg::MapOp>(op))
      maps.insert(map);
    else if (!isa<linalg::GenericOp>(op))
      return refuse(*this, op,
                    "expected a linalg.map or linalg.generic; "
                    "transform.structured.generalize takes other Linalg ops");
  }
  TrackingRewriter rewriter(outer, state);
  for (linalg::MapOp map : maps)
    generalize(rewriter, map);
  // The target handle now holds the generics that replaced its maps.
  results.set(getOperation()->getResult(0), state.getPayloadOps(getTarget()));
  return DiagnosedSilenceableFailure::success();
}

void ApplyGeneralizeMapPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateGeneralizeMapPatterns(patterns);
}

void ApplyGeneralizePatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populateGeneralizePatterns(patterns);
}

void ApplyElementwiseToLinalgPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  linalg::populateElementwiseToLinalgConversionPatterns(patterns);
}

void ApplyDecomposePadPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateDecomposePadPatterns(patterns);
}

void ApplyDecomposePackPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateDecomposePackPatterns(patterns);
}

void baton::registerLinalgOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/LinalgOps.cpp.inc"
      >();
}
