// Ops that turn structured ops and math functions into vector code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/VectorizeOps.h"
#include "Extension.h"
#include "PayloadTarget.h"
#include "StructuredTargets.h"
#include "baton/Transforms/Fusion.h"
#include "baton/Transforms/PolynomialMath.h"
#include "baton/Transforms/Queries.h"
#include "baton/Transforms/Structured.h"
#include "baton/Transforms/Target.h"
#include "baton/Transforms/Vectorize.h"

using namespace mlir;
using namespace baton;
using linalg::LinalgOp;

#define GET_OP_CLASSES
#include "baton/TransformOps/VectorizeOps.cpp.inc"

void baton::registerVectorizeOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/VectorizeOps.cpp.inc"
      >();
}

LogicalResult VectorizeOp::verify() {
  return verifyClauses(*this, {{getAlongAttr(), getAlongParams()},
                               {getLanesAttr(), getLanesParams()},
                               {getUnrollAttr(), getUnrollParams()},
                               {getPrefetchAttr(), getPrefetchParams()}});
}

DiagnosedSilenceableFailure
VectorizeOp::apply(transform::TransformRewriter &outer,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  VectorizeOptions common;
  common.fuse = getFuse();
  SmallVector<int64_t> prefetches;
  Clauses clauses(*this, state);
  clauses.read(getAlongAttr(), getAlongParams(), common.along);
  clauses.read(getLanesAttr(), getLanesParams(), common.lanes);
  clauses.read(getUnrollAttr(), getUnrollParams(), common.unroll);
  clauses.read(getPrefetchAttr(), getPrefetchParams(), prefetches);

  DenseMap<Operation *, VectorizeOptions> own;
  clauses.checkTargets(
      getTarget(), "vectorize", [&](LinalgOp op) -> llvm::Error {
        VectorizeOptions &options = own[op] = common;
        if (!getLanes()) {
          FailureOr<Target> target = findTarget(state, op);
          if (failed(target))
            return llvm::createStringError("its target is not known");
          int64_t bits = 8;
          for (Type type : op.getBlock()->getArgumentTypes())
            bits = std::max(bits, getElementBits(type).value_or(0));
          options.lanes = llvm::bit_floor<uint64_t>(
              std::max<int64_t>(target->vectorBits / bits, 1));
        }
        size_t length = op.getNumLoops() + 1;
        if (prefetches.size() % length != 0)
          return llvm::createStringError(
              "a prefetch is an operand's number and %u distances",
              op.getNumLoops());
        for (ArrayRef rest = prefetches; !rest.empty();
             rest = rest.drop_front(length))
          options.prefetches.push_back(
              {rest.front(), llvm::to_vector(rest.slice(1, length - 1))});
        return checkVectorization(op, options);
      });
  if (clauses.failed(results))
    return clauses.takeFailure();

  ListKeepingRewriter rewriter(outer, state, 0);
  rewriter.forEach(getTarget(), state,
                   [&](LinalgOp op) { vectorize(rewriter, op, own[op]); });
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
GetVectorLoopsOp::apply(transform::TransformRewriter &,
                        transform::TransformResults &results,
                        transform::TransformState &state) {
  SmallVector<int64_t> loops;
  for (Operation *target : state.getPayloadOps(getTarget())) {
    auto op = dyn_cast<LinalgOp>(target);
    if (!op || !llvm::all_of(llvm::seq(op.getNumLoops()), [&](unsigned loop) {
          return canSliceAlong(op, loop);
        }))
      continue;
    for (int64_t loop : llvm::seq(op.getNumLoops()))
      if (!llvm::errorToBool(checkVectorizable(op, loop)))
        loops.push_back(loop);
  }
  setIntegers(results, getLoops(), loops);
  return DiagnosedSilenceableFailure::success();
}

void PolynomialMathPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populatePolynomialMathPatterns(patterns);
}
