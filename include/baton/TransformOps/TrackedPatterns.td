// The base class of pattern sets that update the script's handles.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TRACKEDPATTERNS_TD
#define BATON_TRANSFORMOPS_TRACKEDPATTERNS_TD

include "baton/TransformOps/Base.td"

// The op defines `populatePatterns`. When a script applies those patterns, they
// run on a TrackingRewriter.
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
