// Ops that change the types of vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_VECTOROPS_TD
#define BATON_TRANSFORMOPS_VECTOROPS_TD

include "baton/TransformOps/TrackedPatterns.td"

def DropLoopUnitDimsOp
    : Baton_Op<"drop_loop_unit_dims", [Baton_RewritesPayload]> {
  let summary = "Removes unit dimensions from loop-carried vectors";
  let description = [{
    Removes the dimensions of size 1 from the vectors that control flow carries,
    in each target and in all the ops inside it. For example,
    `vector<1x6x1x64xf32>` becomes `vector<6x64xf32>`. It handles `scf.for`,
    `scf.while`, `scf.if`, `scf.index_switch`, `scf.execute_region`,
    `affine.for` and any other region-branch op.

    ```mlir
    transform.baton.drop_loop_unit_dims %function : !transform.any_op
    ```

    Elementwise ops and transposes lose their unit dimensions too, as do the
    broadcasts and constants that feed them. A `vector.shape_cast` remains only
    next to what keeps its shape, such as function arguments, memory accesses
    and masked ops.

    A scalable dimension `[1]` is kept, a vector with only unit dimensions
    becomes `vector<1xT>`, and a 0-d vector is left alone. `scf.parallel` keeps
    its types.

    #### Return modes

    Always succeeds. The handle may be empty, and may have repeated or nested
    ops in any order. Ops are retyped in place, so they keep their handles,
    attributes and locations, and a value handle holds the retyped value. A
    cast, transpose or broadcast that has become a no-op is erased, and so is
    dropped from every handle that held it.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

def ApplyDropLoopUnitDimsPatternsOp
    : Baton_TrackedPatternsOp<"drop_loop_unit_dims"> {
  let summary = "Removes unit dimensions from all loop-carried vectors";
  let description = [{
    The pattern form of `transform.baton.drop_loop_unit_dims`. It has the same
    effect on handles.
  }];
}

#endif // BATON_TRANSFORMOPS_VECTOROPS_TD
