// Ops that make loops, copy operands at them, and unroll them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TILINGOPS_TD
#define BATON_TRANSFORMOPS_TILINGOPS_TD

include "baton/TransformOps/Base.td"

def TileOp : Baton_Op<"tile", [Baton_RewritesPayload, AttrSizedOperandSegments]> {
  let summary = "Tiles structured ops, with their producers and consumers";
  let description = [{
    Cuts the loops of each target into tiles. `sizes` has a size for each of the
    op's first loops, and 0 leaves a loop whole. No loop is made that is sure to
    run once.

    ```mlir
    %tiles, %i, %j = transform.baton.tile %matmul sizes "[6, 64]" order "[1, 0]" fuse
    ```

    | clause | effect |
    |---|---|
    | `order` | makes these loops first, outermost first |
    | `fuse` | moves the op's initializer, and the elementwise ops that follow it, into the loops |
    | `producers` | does that, and also moves in each producer, as far as nothing is then computed twice |
    | `masked` | lets the last tile be smaller, in the same loop, instead of peeling it |
    | `parallel` | makes `scf.forall` loops |
    | `counts` | reads `sizes` as the number of tiles |

    A size need not divide its loop. By default the remainder is peeled, so full
    tiles have static shapes, and so has the remainder of a static loop. A
    `masked` tile has a dynamic size with a known bound.
    `transform.baton.vectorize` takes both kinds.

    Where the order of the terms matters, as in an argmax, it is kept: the
    reduction loops before one that is cut are made first, in single steps.

    #### Return modes

    The first result has every copy of the targets, full tiles first. Result
    `1 + n`, if the script names it, has the loops made for loop `n`: none where
    none was needed. The ops that were tiled or fused leave their handles; a
    target that needs no loop stays, and is its own tile. A repeated target is
    tiled once. Fails silenceably, with the payload unchanged, if a target is
    not a structured op, or cannot be cut as asked.
  }];

  let arguments = (ins
      TransformHandleTypeInterface:$target,
      StrAttr:$sizes, Variadic<TransformParamTypeInterface>:$sizes_params,
      OptionalAttr<StrAttr>:$order, Variadic<TransformParamTypeInterface>:$order_params,
      UnitAttr:$fuse, UnitAttr:$producers, UnitAttr:$masked, UnitAttr:$parallel,
      UnitAttr:$counts);
  let results = (outs Baton_Handle:$tiles, Variadic<Baton_Handle>:$loops);
  let assemblyFormat = [{
    custom<Handle>($target, type($target)) `` custom<Loops>(type($loops))
    `sizes` custom<Expression>($sizes, $sizes_params, type($sizes_params))
    (`order` custom<Expression>($order, $order_params, type($order_params))^)?
    oilist(`counts` $counts | `fuse` $fuse | `producers` $producers
           | `masked` $masked | `parallel` $parallel) attr-dict
  }];
  let hasVerifier = 1;
}

def SpecializeOp : Baton_Op<"specialize",
    [Baton_RewritesPayload, AttrSizedOperandSegments]> {
  let summary = "Branches at run time on the extent of a loop";
  let description = [{
    Where a target's loop has a dynamic extent, puts a copy of the target, with
    its initializer and the elementwise ops that follow it, into each branch of
    an `scf.if`. The two can then be scheduled differently. In the first, the
    extent has the limit as its bound.

    ```mlir
    %few, %many = transform.baton.specialize %matmul loop 0 at_most 4
    ```

    #### Return modes

    A target whose case is known beforehand stays, and is in that result alone.
    Others leave their handles. Fails silenceably, with the payload unchanged,
    where `transform.baton.tile` would for that loop.
  }];

  let arguments = (ins
      TransformHandleTypeInterface:$target,
      StrAttr:$loop, Variadic<TransformParamTypeInterface>:$loop_params,
      StrAttr:$limit, Variadic<TransformParamTypeInterface>:$limit_params);
  let results = (outs Baton_Handle:$within, Baton_Handle:$beyond);
  let assemblyFormat = [{
    custom<Handle>($target, type($target))
    `loop` custom<Expression>($loop, $loop_params, type($loop_params))
    `at_most` custom<Expression>($limit, $limit_params, type($limit_params)) attr-dict
  }];
  let hasVerifier = 1;
}

def PackOp : Baton_Op<"pack", [Baton_RewritesPayload, AttrSizedOperandSegments]> {
  let summary = "Copies an input into a compact buffer";
  let description = [{
    Makes each target read one input from a copy, which stays in cache while the
    loops inside use it again. The library's `@baton_pack` also vectorizes the
    copy.

    ```mlir
    %op, %copy = transform.baton.pack %tile operand 1 along 1 align 16 at %columns
    ```

    | clause | effect |
    |---|---|
    | `along` | transposes the copy, if need be, so that this loop walks it element by element |
    | `align` | starts its rows at multiples of this many elements |
    | `at` | copies once in each iteration of the innermost of these loops that holds the target, instead of just before the target |

    A target that is in none of the `at` loops is packed just before itself, as
    the loop that `transform.baton.tile` did not need would have run once.

    #### Return modes

    Gives the targets and their copies. A target whose input is transposed
    becomes a `linalg.generic`, and its handles follow. Fails silenceably, with
    the payload unchanged, if the input is computed inside the `at` loop.
  }];

  let arguments = (ins
      TransformHandleTypeInterface:$target,
      StrAttr:$input, Variadic<TransformParamTypeInterface>:$input_params,
      OptionalAttr<StrAttr>:$along, Variadic<TransformParamTypeInterface>:$along_params,
      OptionalAttr<StrAttr>:$align, Variadic<TransformParamTypeInterface>:$align_params,
      Optional<TransformHandleTypeInterface>:$at);
  let results = (outs Baton_Handle:$packed, Baton_Handle:$copies);
  let assemblyFormat = [{
    custom<Handle>($target, type($target))
    `operand` custom<Expression>($input, $input_params, type($input_params))
    (`along` custom<Expression>($along, $along_params, type($along_params))^)?
    (`align` custom<Expression>($align, $align_params, type($align_params))^)?
    (`at` custom<Handle>($at, type($at))^)? attr-dict
  }];
  let hasVerifier = 1;
}

def MergeLoopsOp : Baton_Op<"merge_loops", [Baton_RewritesPayload]> {
  let summary = "Merges the loops that walk memory as one";
  let description = [{
    Gives a `linalg.generic` one long loop for each run of parallel loops that
    every operand either ignores or uses as adjacent dimensions. Short rows then
    fill whole vectors.

    ```mlir
    %flat = transform.baton.merge_loops %ops
    ```

    #### Return modes

    A target that changes leaves its handles. One that has nothing to merge, is
    not a generic, works on part of a tensor, or has a dynamic result where a loop
    is static, passes through. Fails silenceably on an op that is not structured.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs Baton_Handle:$merged);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def UnrollOp : Baton_Op<"unroll", [Baton_RewritesPayload]> {
  let summary = "Unrolls loops fully";
  let description = [{
    Replaces each `scf.for` by a copy of its body for each iteration.

    ```mlir
    transform.baton.unroll %loops
    ```

    #### Return modes

    The loops, and the ops inside them, leave their handles. Empty, repeated and
    nested targets work. Fails silenceably, with the payload unchanged, if a
    trip count is not constant, or a loop would become more than 100,000 ops.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

#endif // BATON_TRANSFORMOPS_TILINGOPS_TD
