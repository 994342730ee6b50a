// The base of pattern sets that keep handles current.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TRACKEDPATTERNS_TD
#define BATON_TRANSFORMOPS_TRACKEDPATTERNS_TD

include "baton/TransformOps/Base.td"

// The op defines `populatePatterns`; the interpreter gets those patterns on a
// TrackingRewriter.
class Baton_TrackedPatternsOp<string mnemonic> : Baton_PatternsOp<mnemonic> {
  let extraClassDeclaration = [{
    void populatePatternsWithState(::mlir::RewritePatternSet &patterns,
                                   ::mlir::transform::TransformState &state) {
      addTrackedPatterns(patterns, state, [&](::mlir::RewritePatternSet &set) {
        populatePatterns(set);
      });
    }
  }];
}

#endif // BATON_TRANSFORMOPS_TRACKEDPATTERNS_TD
