// Ops that find, measure and simplify groups of fusible structured ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_GRAPHOPS_TD
#define BATON_TRANSFORMOPS_GRAPHOPS_TD

include "baton/TransformOps/Base.td"

def GetRootsOp : Baton_Op<"get_roots", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Finds the last op of each group that can be fused";
  let description = [{
    Gives the structured ops inside the targets that
    `transform.baton.tile ... producers` would not fuse into any later op.
    Tiling each of these roots with `producers` gathers its group. Groups are
    found from indexing maps and uses, and not from op names. A fill that only
    feeds structured ops is not a root.

    ```mlir
    %roots = transform.baton.get_roots %function
    ```

    #### Return modes

    Always succeeds. The roots of each target are in program order. Each is
    listed once, even if targets are repeated or nested. An empty handle gives
    an empty result.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs Baton_Handle:$roots);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def MeasureGroupOp : Baton_Op<"measure_group",
    [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Measures the ops that tiling with producers would fuse";
  let description = [{
    For each loop of the target, considers the group of ops that
    `transform.baton.tile ... producers` would put in that loop, including the
    target. Each result is a list with one number for each loop.

    ```mlir
    %reductions, %private, %shared, %work = transform.baton.measure_group %root assuming 768
    ```

    | result | meaning |
    |---|---|
    | `%reductions` | The number of ops in the group that have a reduction loop |
    | `%private` | The bytes of the largest operand slice that only one iteration uses |
    | `%shared` | The total bytes of the operands that every iteration uses in full |
    | `%work` | The total number of iterations of all the ops |

    A dynamic extent counts as the `assuming` value, which is 512 by default.
    All four numbers are 0 for a parallel loop that cannot be split into
    independent tiles.

    #### Return modes

    The lists for several ops are concatenated, and an empty handle gives empty
    lists. Fails silenceably if a target is not a structured op, or the
    `assuming` value is not positive.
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
  let summary = "Removes loops of extent 1 from linalg.generic ops";
  let description = [{
    Does what
    `transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes` does,
    but is also correct for a convolution or pooling whose window never reaches
    the end of its input.
  }];
}

def FuseElementwisePatternsOp : Baton_PatternsOp<"fuse_elementwise"> {
  let summary = "Fuses elementwise ops into the bodies of their users";
  let description = [{
    Merges an elementwise `linalg.generic` into its only user, unless an element
    would then be computed twice. An op that only copies, broadcasts, transposes
    or fills is merged into all of its users.
  }];
}

#endif // BATON_TRANSFORMOPS_GRAPHOPS_TD
