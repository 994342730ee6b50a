// The op that applies patterns until none matches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/TransformOps/PatternOps.h"
#include "Extension.h"
#include "baton/Transforms/Workarounds/RewriteLimit.h"
#include "baton/Transforms/Workarounds/UpstreamGuards.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;
using namespace baton;
using transform::PatternDescriptorOpInterface;

#define GET_OP_CLASSES
#include "baton/TransformOps/PatternOps.cpp.inc"

void baton::registerPatternOps(Extension &extension) {
  extension.registerTransformOps<
#define GET_OP_LIST
#include "baton/TransformOps/PatternOps.cpp.inc"
      >();
}

LogicalResult ApplyBoundedPatternsOp::verify() {
  for (Operation &op : getPatterns().getOps())
    if (!isa<PatternDescriptorOpInterface>(op))
      return mlir::emitError(op.getLoc())
             << "'" << op.getName()
             << "' is not a set of patterns, such as "
                "'transform.apply_patterns.baton.canonicalization'";
  return success();
}

static void applyToFixedPoint(Operation *target,
                              const FrozenRewritePatternSet &patterns,
                              RewriterBase::Listener &listener) {
  GreedyRewriteConfig config;
  config.setListener(&listener)
      .setMaxIterations(GreedyRewriteConfig::kNoLimit)
      .enableFolding(false);
  if (target->hasTrait<OpTrait::IsIsolatedFromAbove>())
    return (void)applyPatternsGreedily(target, patterns, config);
  SmallVector<Operation *> ops;
  for (Region &region : target->getRegions())
    region.walk([&](Operation *op) { ops.push_back(op); });
  (void)applyOpPatternsGreedily(ops, patterns, config);
}

DiagnosedSilenceableFailure
ApplyBoundedPatternsOp::apply(transform::TransformRewriter &,
                              transform::TransformResults &,
                              transform::TransformState &state) {
  for (Operation *target : state.getPayloadOps(getTarget()))
    if (target->isAncestor(*this))
      return refuse(*this, target,
                    "patterns would rewrite the running script; keep it "
                    "outside the target");

  RewritePatternSet patterns(getContext());
  for (auto set : getPatterns().getOps<PatternDescriptorOpInterface>())
    set.populatePatternsWithState(patterns, state);
  makePatternsSound(patterns);
  if (!getNoFold())
    populateSoundFoldPatterns(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));

  // Unlike the interpreter's listener, this one does not report an error if an
  // op has no replacement.
  transform::TrackingListener listener(state, *this);
  IRRewriter rewriter(getContext(), &listener);
  for (Operation *target : state.getPayloadOps(getTarget())) {
    RewriteLimit limit(target);
    for (bool changed = true; std::exchange(changed, false);) {
      applyToFixedPoint(target, frozen, listener);
      if (failed(limit.check(getLoc())))
        return DiagnosedSilenceableFailure::definiteFailure();
      DominanceInfo dominance;
      if (getApplyCse())
        eliminateCommonSubExpressions(rewriter, dominance, target, &changed);
    }
  }
  return DiagnosedSilenceableFailure::success();
}
