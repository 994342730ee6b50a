// Implements the example's op, and the extension that holds it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Register.h"
#include "baton/TransformOps/Base.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;
using namespace baton; // The generated code calls custom<Handle> unqualified.

#define GET_OP_CLASSES
#include "ExampleOps.h.inc"
#define GET_OP_CLASSES
#include "ExampleOps.cpp.inc"

DiagnosedSilenceableFailure
example::CountTripsOp::apply(transform::TransformRewriter &rewriter,
                             transform::TransformResults &results,
                             transform::TransformState &state) {
  SmallVector<Attribute> counts;
  for (Operation *op : state.getPayloadOps(getLoops())) {
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    std::optional<APInt> count =
        loop ? loop.getStaticTripCount() : std::nullopt;
    if (!count || !count->isIntN(63))
      return refuse(*this, op, "needs a loop with a constant trip count");
    counts.push_back(rewriter.getI64IntegerAttr(count->getZExtValue()));
  }
  results.setParams(cast<OpResult>(getTrips()), counts);
  return DiagnosedSilenceableFailure::success();
}

namespace {
struct Extension : transform::TransformDialectExtension<Extension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)

  using Base::Base;

  void init() { registerTransformOps<example::CountTripsOp>(); }
};
} // namespace

void example::registerTransformExtension(DialectRegistry &registry) {
  registry.addExtensions<Extension>();
}
