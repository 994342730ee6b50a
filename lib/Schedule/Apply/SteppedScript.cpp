// A copy of a script in which each op is run through a callback.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "SteppedScript.h"
#include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.h"

using namespace mlir;
using namespace mlir::transform;
using namespace baton;

namespace {

/// An op that stands in for a step. It reports the step's effects, because the
/// enclosing ops query them.
template <typename OpT, template <typename> typename... Traits>
struct StandIn : Op<OpT, TransformOpInterface::Trait,
                    MemoryEffectOpInterface::Trait, Traits...> {
  using Op<OpT, TransformOpInterface::Trait, MemoryEffectOpInterface::Trait,
           Traits...>::Op;

  static ArrayRef<StringRef> getAttributeNames() { return {}; }

  static void build(OpBuilder &builder, OperationState &state,
                    Operation *step) {
    state.addAttribute("step", OpaqueLoc::get(step, builder.getContext()));
  }

  Operation *getStep() {
    return OpaqueLoc::getUnderlyingLocation<Operation *>(
        cast<OpaqueLoc>((*this)->getAttrs().front().getValue()));
  }

  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    cast<MemoryEffectOpInterface>(getStep()).getEffects(effects);
  }

  DiagnosedSilenceableFailure apply(TransformRewriter &, TransformResults &,
                                    TransformState &state) {
    return state.getExtension<StepRunner>()->run(
        cast<TransformOpInterface>(getStep()));
  }
};

struct StepOp : StandIn<StepOp> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StepOp)
  using StandIn::StandIn;
  static StringRef getOperationName() { return "baton_stepped.step"; }
};

/// Matchers take only ops that have this interface.
struct MatchStepOp : StandIn<MatchStepOp, MatchOpInterface::Trait> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(MatchStepOp)
  using StandIn::StandIn;
  static StringRef getOperationName() { return "baton_stepped.match_step"; }
};

struct SteppedDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SteppedDialect)
  static constexpr StringLiteral getDialectNamespace() {
    return "baton_stepped";
  }
  explicit SteppedDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<SteppedDialect>()) {
    addOperations<StepOp, MatchStepOp>();
  }
};

} // namespace

static void addStandIns(Region &region) {
  auto steps = llvm::to_vector(region.getOps<TransformOpInterface>());
  if (steps.empty())
    return;
  Block &aside = region.emplaceBlock();
  for (Operation *step : steps) {
    OpBuilder builder(step);
    OperationState standIn(step->getLoc(), isa<MatchOpInterface>(step)
                                               ? MatchStepOp::getOperationName()
                                               : StepOp::getOperationName());
    StepOp::build(builder, standIn, step);
    builder.create(standIn);
    step->moveBefore(&aside, aside.end());
  }
}

SteppedScript::SteppedScript(ModuleOp script) {
  script.getContext()->getOrLoadDialect<SteppedDialect>();
  IRMapping copies;
  copy = cast<ModuleOp>(script->clone(copies));
  for (auto [original, own] : copies.getOperationMap())
    originals[own] = original;
}

void SteppedScript::insertStandIns() {
  for (Operation *op : llvm::make_first_range(originals))
    if (isa<TransformOpInterface>(op))
      llvm::for_each(op->getRegions(), addStandIns);
}
