// Ops that check what a schedule has achieved.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/AssertOps.h"

#include "Extension.h"
#include "baton/Analysis/Leftovers.h"

using namespace mlir;
using namespace baton;

#define GET_OP_CLASSES
#include "baton/TransformOps/AssertOps.cpp.inc"

void baton::registerAssertOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/AssertOps.cpp.inc"
      >();
}

DiagnosedSilenceableFailure
AssertVectorizedOp::apply(transform::TransformRewriter &,
                          transform::TransformResults &,
                          transform::TransformState &state) {
  for (Operation *scope : state.getPayloadOps(getTarget()))
    if (Operation *op = findUnvectorizedOp(scope))
      return refuse(*this, op,
                    "an op is left unvectorized, and would become scalar "
                    "loops; tile it to a static size and vectorize it");
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
AssertNoAllocationOp::apply(transform::TransformRewriter &,
                            transform::TransformResults &,
                            transform::TransformState &state) {
  for (Operation *scope : state.getPayloadOps(getTarget()))
    if (Operation *op = findAllocation(scope, getAllowStack()))
      return refuse(*this, op,
                    "an op allocates here; hoist it, or compute in place");
  return DiagnosedSilenceableFailure::success();
}

LogicalResult AssertVectorBitsOp::verify() {
  return verifyExpression(*this, getLimitAttr(), getParams());
}

DiagnosedSilenceableFailure
AssertVectorBitsOp::apply(transform::TransformRewriter &,
                          transform::TransformResults &,
                          transform::TransformState &state) {
  int64_t limit = 0;
  DiagnosedSilenceableFailure status =
      evaluate(*this, state, getLimitAttr(), getParams(), limit);
  if (!status.succeeded())
    return status;
  for (Operation *scope : state.getPayloadOps(getTarget())) {
    VectorType type;
    if (Operation *op = findLargerVector(scope, limit, type)) {
      std::string spelling;
      llvm::raw_string_ostream(spelling) << type;
      return refuse(*this, op,
                    spelling + " has more than " + Twine(limit) +
                        " bits; tile further before vectorizing");
    }
  }
  return status;
}
