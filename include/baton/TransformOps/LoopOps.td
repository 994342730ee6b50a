// Ops that remove loops of at most one trip.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_LOOPOPS_TD
#define BATON_TRANSFORMOPS_LOOPOPS_TD

include "baton/TransformOps/TrackedPatterns.td"

def PromoteForallOp : Baton_Op<"promote_forall", [Baton_RewritesPayload]> {
  let summary = "Removes scf.forall loops and dimensions of at most one trip";
  let description = [{
    Inlines each target that provably runs once, removes each that provably
    never runs, and drops the single-trip dimensions of the rest.

    ```mlir
    transform.baton.promote_forall %loops : !transform.any_op
    ```

    A proof may use constants, affine expressions, `min`, `max` and value
    bounds. It never assumes that `arith` ops without `overflow<nsw>` do not
    wrap, and it looks at a few dozen values at most.

    Each insert goes to its own `shared_out`, whatever their order and number.
    An op in `scf.forall.in_parallel` leaves the loop through
    `PromotableCombiningOpInterface`; one without it keeps its loop.

    - `guard`: a loop that runs at most once becomes an `scf.if`.
    - `promote_mapped`: loops with a `mapping` are rewritten too. Every thread
      then runs what one thread ran.
    - `strict`: a target that would remain a loop is a failure.

    #### Return modes

    Reads `target`, which may be empty, and may list loops repeatedly or nested,
    in any order. An inlined or removed loop leaves its handles, as does its
    terminator. Handles to a loop that lost dimensions or became an `scf.if`
    follow it, with its discardable attributes. Handles into the body stay valid.

    Fails silenceably, with the payload unchanged, if a target is not an
    `scf.forall`, or as `strict` says.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, UnitAttr:$guard,
                       UnitAttr:$promote_mapped, UnitAttr:$strict);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def PromoteForOp : Baton_Op<"promote_for", [Baton_RewritesPayload]> {
  let summary = "Removes scf.for and affine.for loops of at most one trip";
  let description = [{
    Does for `scf.for` and `affine.for` what `transform.baton.promote_forall`
    does for `scf.forall`, with the same proofs, `guard` and `strict`. Unsigned
    loops and loops over integer types are counted in their own arithmetic.

    ```mlir
    transform.baton.promote_for %loops {guard} : !transform.any_op
    ```

    #### Return modes

    Those of `transform.baton.promote_forall`.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target, UnitAttr:$guard,
                       UnitAttr:$strict);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def ApplyPromoteForallPatternsOp : Baton_TrackedPatternsOp<"promote_forall"> {
  let summary = "Promotes every scf.forall in scope";
  let description = [{
    The rewrite of `transform.baton.promote_forall`, with its options and its
    effect on handles.
  }];
  let arguments = (ins UnitAttr:$guard, UnitAttr:$promote_mapped);
}

def ApplyPromoteForPatternsOp : Baton_TrackedPatternsOp<"promote_for"> {
  let summary = "Promotes every scf.for and affine.for in scope";
  let description = [{
    The rewrite of `transform.baton.promote_for`, with its `guard` and its
    effect on handles.
  }];
  let arguments = (ins UnitAttr:$guard);
}

def ApplyCanonicalizationPatternsOp : Baton_PatternsOp<"canonicalization"> {
  let summary = "Canonicalizes, without the patterns that miscompile";
  let description = [{
    The canonicalization patterns of all loaded dialects, except for those that
    change results (see [Soundness](soundness.md)), and with the
    `promote_forall` and `promote_for` sets in their place. A promoted loop
    leaves its handles; they do not move to a loop inside it.
  }];
  let extraClassDeclaration = [{
    void populatePatternsWithState(::mlir::RewritePatternSet &patterns,
                                   ::mlir::transform::TransformState &state);
  }];
}

#endif // BATON_TRANSFORMOPS_LOOPOPS_TD
