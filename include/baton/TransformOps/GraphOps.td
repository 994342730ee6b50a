// Ops that find and shape the groups of structured ops that can share loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_GRAPHOPS_TD
#define BATON_TRANSFORMOPS_GRAPHOPS_TD

include "baton/TransformOps/Base.td"

def GetRootsOp : Baton_Op<"get_roots", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Finds the last op of each fusible group";
  let description = [{
    Gives the structured ops inside the targets that no
    `transform.baton.tile ... producers` of a later op would move into a loop.
    They are found by their indexing maps and uses, whatever their names.

    ```mlir
    %roots = transform.baton.get_roots %function
    ```

    #### Return modes

    Reads its handle, and always succeeds. Each root comes once, in the order of
    the payload.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs Baton_Handle:$roots);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def MeasureGroupOp : Baton_Op<"measure_group",
    [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Tells what tiling each loop with its producers would gather";
  let description = [{
    Each result has one number for each loop of the target, about the ops that
    `transform.baton.tile ... producers` would move into that loop:

    | result | meaning |
    |---|---|
    | `reductions` | how many of them reduce |
    | `private` | the bytes of the largest part of an operand that belongs to one iteration |
    | `shared` | the bytes of the operands that every iteration uses whole |
    | `work` | the points of all their iteration spaces |

    ```mlir
    %reductions, %private, %shared, %work = transform.baton.measure_group %root
    ```

    A dynamic extent counts as 512, or as the value after `assuming`. All four are
    0 for a parallel loop that cannot be cut into independent tiles.

    #### Return modes

    Reads its handle. The answers for several ops are concatenated. Fails
    silenceably on an op that is not structured.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target,
                       OptionalAttr<StrAttr>:$assuming,
                       Variadic<TransformParamTypeInterface>:$params);
  let results = (outs Baton_Integers:$reductions, Baton_Integers:$private_bytes,
                      Baton_Integers:$shared_bytes, Baton_Integers:$work);
  let assemblyFormat = [{
    custom<Handle>($target, type($target))
    (`assuming` custom<Expression>($assuming, $params, type($params))^)? attr-dict
  }];
  let hasVerifier = 1;
}

def DropUnitLoopsPatternsOp : Baton_PatternsOp<"drop_unit_loops"> {
  let summary = "Drops the loops of extent 1 from generics";
  let description = [{
    Like `transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes`,
    but right for a convolution or a pooling whose window leaves the end of its
    input unread.
  }];
}

def FuseElementwisePatternsOp : Baton_PatternsOp<"fuse_elementwise"> {
  let summary = "Merges elementwise generics into their users";
  let description = [{
    Merges an elementwise `linalg.generic` into its only user, where no element
    is then computed twice. One that only copies, broadcasts, transposes or fills
    merges into every user.
  }];
}

#endif // BATON_TRANSFORMOPS_GRAPHOPS_TD
