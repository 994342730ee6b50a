// The op that applies patterns until none matches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_PATTERNOPS_TD
#define BATON_TRANSFORMOPS_PATTERNOPS_TD

include "baton/TransformOps/Base.td"
include "mlir/IR/RegionKindInterface.td"

def ApplyBoundedPatternsOp : Baton_Op<"apply_patterns",
    [MemoryEffectsOpInterface, Baton_Trait<"RewritesPayload">]
    # GraphRegionNoTerminator.traits> {
  let summary = "Applies patterns until none matches, within a limit";
  let description = [{
    Applies the patterns in its body to the ops inside each target, folds those
    ops, and erases the dead ones, until nothing changes. With `apply_cse`, it
    also merges common subexpressions. With `no_fold`, it does not fold.

    ```mlir
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.canonicalization
    } {apply_cse}
    ```

    It takes the same patterns as `transform.apply_patterns`, and differs from
    that op in four ways:

    - It always ends. Patterns that keep undoing each other are an error.
    - It leaves out the folds that are known to be [wrong](soundness.md).
    - An op that is replaced, or merged into its user, hands its attributes to
      the op that does its work from then on.
    - An op that is folded away is dropped from its handles, which is no error.

    #### Return modes

    Reads its handle, which may be empty or hold nested ops. A handle follows
    its op to a replacement of the same name. Fails silenceably if a target holds
    this op, and definitely if the patterns pass the [limit](limits.md).
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$apply_cse, UnitAttr:$no_fold);
  let regions = (region MaxSizedRegion<1>:$patterns);
  let assemblyFormat =
      "`to` custom<Handle>($target, type($target)) $patterns attr-dict";
  let hasVerifier = 1;
}

#endif // BATON_TRANSFORMOPS_PATTERNOPS_TD
