// Ops that tile, specialize and pack structured ops, and unroll loops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_TILINGOPS_TD
#define BATON_TRANSFORMOPS_TILINGOPS_TD

include "baton/TransformOps/Base.td"

def TileOp : Baton_Op<"tile", [Baton_RewritesPayload, AttrSizedOperandSegments]> {
  let summary =
      "Tiles structured ops, and can fuse their producers and consumers";
  let description = [{
    Replaces each target by loops around a smaller op of the same kind, the
    tile. `sizes` gives a tile size for each loop, from loop 0 on, or by loop
    number as in `"{1: 64}"`. A loop with a size of 0, or with none, is not
    tiled. No loop is generated that would provably run only once.

    ```mlir
    %tiles, %i, %j = transform.baton.tile %matmul sizes "[6, 64]" order "[1, 0]" fuse
    ```

    | clause | effect |
    |---|---|
    | `order` | Puts these loops outermost, in this order. The others follow in their own order. It comes directly after `sizes`. |
    | `fuse` | Moves the op's initializer and its elementwise epilogue into the new parallel loops. |
    | `producers` | Implies `fuse`, and also fuses the ops that produce the operands, as long as no element is then computed twice. |
    | `masked` | Keeps the ragged last tile in the same loop, instead of peeling it. |
    | `parallel` | Generates `scf.forall` instead of `scf.for`. |
    | `counts` | Reads `sizes` as the number of tiles along each loop. For a static extent the tile size is rounded down, so a remainder adds tiles. |

    A size need not divide the loop's extent. By default the remainder is
    peeled, so full tiles have static shapes, and so does the remainder of a
    static extent. With `masked`, the tile has a dynamic size with a known upper
    bound. `transform.baton.vectorize` accepts both kinds.

    Some reductions, such as an argmax, depend on the order of their terms. When
    one of their reduction loops is tiled, the reduction loops before it are
    first tiled by 1, which keeps that order.

    #### Return modes

    The first result holds all the tiles, with full tiles before remainders. The
    other results are optional: result `1 + n` holds the loops that were
    generated for loop `n`, and is empty if none was needed.

    The tiled and fused ops are erased, and so are dropped from every handle
    that held them. A target that needs no loop is kept, and is returned as its
    own tile. An empty handle gives empty results. A repeated target is tiled
    once. A target is skipped if tiling an earlier one has erased it, because it
    was fused or was nested in that op.

    Fails silenceably, with the payload unchanged, if:

    - a target is not a structured op, or mixes tensors and buffers;
    - a size is negative, there are more sizes than loops, or `order` repeats a
      loop or names one that does not exist;
    - an operand's index does not move forward by a constant step along a tiled
      loop, as with a reversed or modular index;
    - `parallel` is given, and different tiles would write the same elements.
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
  let summary =
      "Makes two versions of an op, for a small and a large dynamic extent";
  let description = [{
    Replaces each target by an `scf.if` that tests at run time whether the given
    loop has at most `at_most` iterations. Each branch gets a copy of the target
    with its initializer and epilogue, so the two can be scheduled differently.
    In the first branch, the limit is a known upper bound on the extent.

    ```mlir
    %few, %many = transform.baton.specialize %matmul loop 0 at_most 4
    ```

    #### Return modes

    The first result holds the versions that are within the limit, and the
    second the others. The original ops are erased, and so are dropped from
    every handle that held them. If a static extent or a proven bound already
    decides the test, the target is kept, and appears only in the matching
    result. Empty, repeated and nested targets are treated as by
    `transform.baton.tile`.

    Fails silenceably, with the payload unchanged, if the loop does not exist,
    the limit is less than 1, or `transform.baton.tile` could not tile that
    loop.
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
  let summary = "Copies an input into a small contiguous buffer";
  let description = [{
    Copies one input of each target, and makes the target read the copy. The
    copy stays in cache while the inner loops reuse it. The library's
    `@baton_pack` calls this op and then vectorizes the copy.

    ```mlir
    %packed, %copies = transform.baton.pack %tiles operand 1 along 1 align 16 at %loops
    ```

    The optional clauses come in this order:

    | clause | effect |
    |---|---|
    | `along` | Transposes the copy if necessary, so that it is contiguous along this loop. |
    | `align` | Pads the copy's rows, so that each starts at a multiple of this many elements, from 1 to 4,096. |
    | `at` | Hoists the copy. It is made once per iteration of the innermost of these loops that contains the target. |

    Without `at`, the copy is made just before the target. The same holds for a
    target that is in none of the `at` loops, because `transform.baton.tile`
    omits a loop that would run only once.

    #### Return modes

    The results hold the targets and the ops that copy, one of each for each
    distinct target. An empty handle gives empty results. If the input is
    transposed, the target is replaced by a `linalg.generic`, and its handles
    follow.

    Fails silenceably, with the payload unchanged, if a target is not a
    structured op, the input or the `along` loop does not exist, the input is a
    single element, or `align` is out of range. With `at`, it also fails if the
    input is computed inside that loop, or is a memref, which the loop might
    write.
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
  let summary = "Collapses adjacent parallel loops into one";
  let description = [{
    Collapses consecutive parallel loops of a `linalg.generic` into one long
    loop, and reshapes the operands to match. Loops can be merged if each
    operand either ignores them or uses them as adjacent dimensions. An
    elementwise op on `tensor<100x3xf32>` becomes one on `tensor<300xf32>`,
    whose short rows no longer leave vectors mostly empty.

    ```mlir
    %flat = transform.baton.merge_loops %ops
    ```

    #### Return modes

    The result has one op for each distinct target, and is empty for an empty
    handle. A target that is rewritten is erased, and so is dropped from every
    handle that held it. A target is returned unchanged if it has nothing to
    merge, is not a `linalg.generic`, works on a slice or a strided buffer, has
    an indexing map that is not a projected permutation, has an extent of 0, or
    has an extent that is static in one operand and dynamic in another.

    Fails silenceably, with the payload unchanged, if a target is not a
    structured op.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs Baton_Handle:$merged);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def UnrollOp : Baton_Op<"unroll", [Baton_RewritesPayload]> {
  let summary = "Unrolls loops fully";
  let description = [{
    Replaces each `scf.for` by one copy of its body for each iteration.

    ```mlir
    transform.baton.unroll %loops
    ```

    #### Return modes

    The loops and the ops inside them are erased, and so are dropped from every
    handle that held them. The handle may be empty, a repeated loop is unrolled
    once, and nested loops are unrolled innermost first.

    Fails silenceably, with the payload unchanged, if a target is not an
    `scf.for`, its bounds or step are not constants, or it would become more
    than 100,000 ops.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

#endif // BATON_TRANSFORMOPS_TILINGOPS_TD
