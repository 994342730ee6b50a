// Ops that remove loops which run at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/LoopOps.h"
#include "Extension.h"
#include "baton/Transforms/PromotionInterface.h"
#include "baton/Transforms/Simplify/Canonicalization.h"
#include "baton/Transforms/Simplify/PromoteLoop.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace baton;

#define GET_OP_CLASSES
#include "baton/TransformOps/LoopOps.cpp.inc"

/// The distinct ops of a handle, each before those nested in it: promoting a
/// loop may prove more about the loops inside.
static SmallVector<Operation *>
getOutermostFirst(const transform::TransformState &state, Value handle) {
  SmallVector<SetVector<Operation *>> levels;
  for (Operation *op : state.getPayloadOps(handle)) {
    size_t depth = 0;
    for (Operation *inner = op; (inner = inner->getParentOp());)
      ++depth;
    levels.resize(std::max(levels.size(), depth + 1));
    levels[depth].insert(op);
  }
  SmallVector<Operation *> ops;
  for (const SetVector<Operation *> &level : levels)
    llvm::append_range(ops, level);
  return ops;
}

static DiagnosedSilenceableFailure
promoteTargets(Operation *scriptOp, RewriterBase &outer,
               transform::TransformState &state, PromotionOptions options,
               bool strict) {
  TrackingRewriter rewriter(outer, state);
  DenseSet<Operation *> erased;
  SmallVector<std::pair<Operation *, PromotionPlan>, 0> postponed;
  for (Operation *loop : getOutermostFirst(state, scriptOp->getOperand(0))) {
    if (erased.contains(loop))
      continue;
    PromotionPlan plan = planPromotion(loop, options);
    if (plan.action == PromotionPlan::Erase)
      loop->walk([&](Operation *op) { erased.insert(op); });
    if (!strict)
      promoteLoop(rewriter, loop, plan);
    else if (plan.obstacle.empty())
      postponed.emplace_back(loop, std::move(plan));
    else
      return refuse(scriptOp, loop,
                    "cannot promote the loop: " + plan.obstacle);
  }
  for (auto &[loop, plan] : postponed)
    promoteLoop(rewriter, loop, plan);
  return DiagnosedSilenceableFailure::success();
}

DiagnosedSilenceableFailure
PromoteForallOp::apply(transform::TransformRewriter &rewriter,
                       transform::TransformResults &,
                       transform::TransformState &state) {
  for (Operation *op : state.getPayloadOps(getTarget()))
    if (!isa<scf::ForallOp>(op))
      return refuse(*this, op,
                    "expected an scf.forall; transform.baton.promote_for takes "
                    "scf.for and affine.for");
  return promoteTargets(*this, rewriter, state,
                        {.guard = getGuard(), .mapped = getPromoteMapped()},
                        getStrict());
}

DiagnosedSilenceableFailure
PromoteForOp::apply(transform::TransformRewriter &rewriter,
                    transform::TransformResults &,
                    transform::TransformState &state) {
  for (Operation *op : state.getPayloadOps(getTarget()))
    if (!isa<scf::ForOp, affine::AffineForOp>(op))
      return refuse(*this, op,
                    "expected an scf.for or affine.for; "
                    "transform.baton.promote_forall takes scf.forall");
  return promoteTargets(*this, rewriter, state, {.guard = getGuard()},
                        getStrict());
}

void ApplyPromoteForallPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populatePromoteForallPatterns(
      patterns, {.guard = getGuard(), .mapped = getPromoteMapped()});
}

void ApplyPromoteForPatternsOp::populatePatterns(RewritePatternSet &patterns) {
  populatePromoteForPatterns(patterns, {.guard = getGuard()});
}

static void populatePromotionPatterns(RewritePatternSet &patterns) {
  populatePromoteForallPatterns(patterns);
  populatePromoteForPatterns(patterns);
}

void ApplyCanonicalizationPatternsOp::populatePatterns(
    RewritePatternSet &patterns) {
  populateSoundCanonicalizationPatterns(patterns);
  populatePromotionPatterns(patterns);
}

void ApplyCanonicalizationPatternsOp::populatePatternsWithState(
    RewritePatternSet &patterns, transform::TransformState &state) {
  populateSoundCanonicalizationPatterns(patterns);
  addTrackedPatterns(patterns, state, populatePromotionPatterns);
}

void baton::registerLoopModels(DialectRegistry &registry) {
  registerPromotionModels(registry);
}

void baton::registerLoopOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/LoopOps.cpp.inc"
      >();
}
