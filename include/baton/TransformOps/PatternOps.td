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
  let summary = "Applies patterns until nothing changes, up to a limit";
  let description = [{
    Applies the patterns in its body to the ops inside each target. It also
    folds ops and erases dead ones, and repeats until nothing changes.
    `apply_cse` adds common subexpression elimination, and `no_fold` turns
    folding off.

    ```mlir
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.canonicalization
    } {apply_cse}
    ```

    It accepts the same patterns as `transform.apply_patterns`, with four
    differences:

    - It always terminates. Patterns that keep undoing each other cause an
      error.
    - It skips the folds that are known to be [wrong](soundness.md).
    - When an op is replaced or fused into its user, the new op inherits the
      attributes that the user put on the old one.
    - When an op is folded away, it is dropped from every handle that held it,
      and that is not an error.

    #### Return modes

    The handle may be empty, and may have repeated or nested ops. If a pattern
    replaces an op by another with the same name, handles follow the
    replacement. Fails silenceably if a target contains this op, and definitely
    if the patterns exceed the [rewrite limit](limits.md).
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$apply_cse, UnitAttr:$no_fold);
  let regions = (region MaxSizedRegion<1>:$patterns);
  let assemblyFormat =
      "`to` custom<Handle>($target, type($target)) $patterns attr-dict";
  let hasVerifier = 1;
}

#endif // BATON_TRANSFORMOPS_PATTERNOPS_TD
