// Ops that change the types of vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_VECTOROPS_TD
#define BATON_TRANSFORMOPS_VECTOROPS_TD

include "baton/TransformOps/TrackedPatterns.td"

def DropLoopUnitDimsOp
    : Baton_Op<"drop_loop_unit_dims", [Baton_RewritesPayload]> {
  let summary = "Removes unit dimensions from the vectors that loops carry";
  let description = [{
    In each target and all inside it, removes the unit dimensions of the vectors
    that control flow carries: `scf.for`, `scf.while`, `scf.if`,
    `scf.index_switch`, `scf.execute_region`, `affine.for` and any other
    region-branch op. `vector<1x6x1x64xf32>` becomes `vector<6x64xf32>`.

    ```mlir
    transform.baton.drop_loop_unit_dims %function : !transform.any_op
    ```

    Elementwise ops and transposes follow, as do the broadcasts and constants
    that feed them. `vector.shape_cast` remains only at the edges: next to
    function arguments, memory accesses, masked ops and other ops that keep
    their shapes.

    A scalable `[1]` stays, a vector of unit dimensions alone becomes
    `vector<1xT>`, and a 0-d vector is untouched. `scf.parallel` keeps its types.

    #### Return modes

    Reads `target`, which may be empty, and may list ops repeatedly or nested,
    in any order. Ops are retyped in place, so their handles, attributes and
    locations stay, and a value handle holds the retyped value. A cast, transpose
    or broadcast that no longer does anything is removed, and leaves its handles.

    Never fails.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def ApplyDropLoopUnitDimsPatternsOp
    : Baton_TrackedPatternsOp<"drop_loop_unit_dims"> {
  let summary = "Removes unit dimensions from carried vectors in scope";
  let description = [{
    The rewrite of `transform.baton.drop_loop_unit_dims`, with its effect on
    handles.
  }];
}

#endif // BATON_TRANSFORMOPS_VECTOROPS_TD
