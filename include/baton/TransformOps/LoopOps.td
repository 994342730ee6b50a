// Ops that remove loops which run at most once.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_LOOPOPS_TD
#define BATON_TRANSFORMOPS_LOOPOPS_TD

include "baton/TransformOps/TrackedPatterns.td"

def PromoteForallOp : Baton_Op<"promote_forall", [Baton_RewritesPayload]> {
  let summary = "Removes scf.forall loops and dimensions that run at most once";
  let description = [{
    Inlines the body of each target that provably runs once, and erases each
    target that provably never runs. From the other targets, it removes the
    dimensions that have a single iteration.

    ```mlir
    transform.baton.promote_forall %loops : !transform.any_op
    ```

    | attribute | effect |
    |---|---|
    | `guard` | Turns a loop that runs at most once into an `scf.if`. |
    | `promote_mapped` | Also rewrites loops that have a `mapping`. Every thread then runs the code that one thread ran. |
    | `strict` | Fails if a target would remain a loop. |

    Trip counts are proved from constants, affine expressions, `min`, `max` and
    value bounds. A proof looks at a few dozen values at most, and assumes that
    `arith` ops may wrap around unless they have `overflow<nsw>`.

    Each parallel insert is applied to the `shared_outs` entry that it names,
    whatever the order and number of the inserts. An op in
    `scf.forall.in_parallel` must implement `PromotableCombiningOpInterface`,
    which builds its sequential form. Otherwise the loop is kept.

    #### Return modes

    The handle may be empty, and may have repeated or nested loops in any order.
    A loop that is inlined or erased is dropped from every handle that held it,
    and so is its terminator. If a loop loses dimensions or becomes an `scf.if`,
    the new op takes over its handles and discardable attributes. Handles to the
    ops in a surviving body stay valid.

    Fails silenceably, with the payload unchanged, if a target is not an
    `scf.forall`, or if `strict` is set and a target would remain a loop.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, UnitAttr:$guard,
                       UnitAttr:$promote_mapped, UnitAttr:$strict);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def PromoteForOp : Baton_Op<"promote_for", [Baton_RewritesPayload]> {
  let summary = "Removes scf.for and affine.for loops that run at most once";
  let description = [{
    The counterpart of `transform.baton.promote_forall` for `scf.for` and
    `affine.for`. It uses the same proofs, and takes `guard` and `strict`. The
    trip count of an unsigned loop, or of a loop over an integer type, is
    computed with that signedness and width.

    ```mlir
    transform.baton.promote_for %loops {guard} : !transform.any_op
    ```

    #### Return modes

    The same as for `transform.baton.promote_forall`, except that each target
    must be an `scf.for` or an `affine.for`.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, UnitAttr:$guard,
                       UnitAttr:$strict);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def ApplyPromoteForallPatternsOp : Baton_TrackedPatternsOp<"promote_forall"> {
  let summary = "Removes every scf.forall that runs at most once";
  let description = [{
    The pattern form of `transform.baton.promote_forall`. It takes `guard` and
    `promote_mapped`, and has the same effect on handles.
  }];
  let arguments = (ins UnitAttr:$guard, UnitAttr:$promote_mapped);
}

def ApplyPromoteForPatternsOp : Baton_TrackedPatternsOp<"promote_for"> {
  let summary = "Removes every scf.for and affine.for that runs at most once";
  let description = [{
    The pattern form of `transform.baton.promote_for`. It takes `guard`, and has
    the same effect on handles.
  }];
  let arguments = (ins UnitAttr:$guard);
}

def ApplyCanonicalizationPatternsOp : Baton_PatternsOp<"canonicalization"> {
  let summary = "Canonicalizes, without the patterns that miscompile";
  let description = [{
    The canonicalization patterns of all loaded dialects, except those that are
    known to [change results](soundness.md). Loops that run at most once are
    removed by the `promote_forall` and `promote_for` patterns. Such a loop is
    dropped from every handle that held it, so a handle never moves to an inner
    loop.
  }];
  let extraClassDeclaration = [{
    void populatePatternsWithState(::mlir::RewritePatternSet &patterns,
                                   ::mlir::transform::TransformState &state);
  }];
}

#endif // BATON_TRANSFORMOPS_LOOPOPS_TD
