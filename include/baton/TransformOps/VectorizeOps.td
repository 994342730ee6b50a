// Ops that turn structured ops and math functions into vector code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_VECTORIZEOPS_TD
#define BATON_TRANSFORMOPS_VECTORIZEOPS_TD

include "baton/TransformOps/Base.td"

def VectorizeOp : Baton_Op<"vectorize",
    [Baton_RewritesPayload, AttrSizedOperandSegments]> {
  let summary = "Turns tiles into operations on the machine's vectors";
  let description = [{
    Replaces each target by code on 1-d vectors. The target may be any
    structured op, with any indexing maps. Consecutive iterations of the loop
    `along`, the lane loop, run in the lanes of a vector.

    The parallel loops are fully unrolled, so tile them first. Their extents may
    be dynamic if they have a known bound. The reduction loops may have any
    extent. They become `scf.for` loops that keep the accumulators in registers.

    ```mlir
    transform.baton.vectorize %tiles along 1 unroll "{2: 4}" prefetch operand 1 ahead "{1: 64}" fuse
    ```

    Only `along` is required. The clauses come in this order:

    | clause | effect |
    |---|---|
    | `along` | The lane loop: a parallel loop, or a reduction by a sum, product, minimum, maximum or bitwise op. `"[]"` gives scalar code. |
    | `lanes` | The lanes in a vector, a power of 2 up to 1,024. The default fills one of the machine's vectors with the op's widest element type. |
    | `unroll` | An unroll factor for each reduction loop. If the lane loop is a reduction, its factor is the number of vectors of partial results. |
    | `prefetch operand X ahead D` | Each access to the operands `X` also prefetches the data of a later iteration. `D` says how many iterations later, for each loop. The clause may be repeated. It does nothing if `X` is empty or `D` is all zeros. |
    | `prefetch L` | The same as one flat list. Each prefetch is an operand's number, followed by a distance for every loop. |
    | `fuse` | Also computes the op's initializer and its elementwise epilogue, in registers. |

    The code never reads or writes outside an operand. In a ragged tile, the
    lanes past the edge are masked, and the rows past the edge repeat the last
    real row. An operand that is not contiguous along the lane loop is
    transposed in registers, or gathered. If the result depends on the order of
    its terms, as in an argmax, only the last reduction loop is unrolled.

    #### Return modes

    The vectorized and fused ops are erased, and so are dropped from every
    handle that held them. Other handles are unaffected. The handle may be
    empty, a repeated target is vectorized once, and a target that was fused
    into an earlier one is skipped.

    Fails silenceably, with the payload unchanged, if:

    - a target is not a structured op, mixes tensors and buffers, or has a body
      with no vector form;
    - a result does not have exactly one element for each iteration of the
      parallel loops, or the op reads elements of a buffer that it has already
      written;
    - the lane loop is a reduction whose terms cannot be reordered;
    - a parallel loop has no known bound, or the body would be repeated more
      than 4,096 times;
    - a clause names a loop or an operand that does not exist, or has a value
      that is out of range.
  }];

  let arguments = (ins
      TransformHandleTypeInterface:$target,
      StrAttr:$along, Variadic<TransformParamTypeInterface>:$along_params,
      OptionalAttr<StrAttr>:$lanes, Variadic<TransformParamTypeInterface>:$lanes_params,
      OptionalAttr<StrAttr>:$unroll, Variadic<TransformParamTypeInterface>:$unroll_params,
      OptionalAttr<StrAttr>:$prefetch, Variadic<TransformParamTypeInterface>:$prefetch_params,
      OptionalAttr<StrArrayAttr>:$prefetch_parts,
      Variadic<TransformParamTypeInterface>:$prefetch_parts_params,
      UnitAttr:$fuse);
  let assemblyFormat = [{
    custom<Handle>($target, type($target))
    `along` custom<Expression>($along, $along_params, type($along_params))
    (`lanes` custom<Expression>($lanes, $lanes_params, type($lanes_params))^)?
    (`unroll` custom<Expression>($unroll, $unroll_params, type($unroll_params))^)?
    `` custom<Prefetches>($prefetch, $prefetch_params, type($prefetch_params),
        $prefetch_parts, $prefetch_parts_params, type($prefetch_parts_params))
    (`fuse` $fuse^)? attr-dict
  }];
  let hasVerifier = 1;
}

def GetVectorLoopsOp : Baton_Op<"get_vector_loops",
    [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Lists the loops along which an op can be vectorized";
  let description = [{
    Gives the numbers of the loops that `transform.baton.vectorize` would accept
    as `along`, once the op is tiled. The list is empty if the op is not a
    structured op, has no vector form, or has a loop that `transform.baton.tile`
    cannot tile.

    ```mlir
    %candidates = transform.baton.get_vector_loops %op
    ```

    #### Return modes

    Always succeeds. The lists for several ops are concatenated, and an empty
    handle gives an empty list.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs Baton_Integers:$loops);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def PolynomialMathPatternsOp : Baton_PatternsOp<"polynomial_math"> {
  let summary = "Replaces math functions by polynomial approximations";
  let description = [{
    Expands `math.exp` and `math.log` on floats up to f64, and `math.tanh` and
    `math.erf` on floats up to f32. Unlike calls to libm, the polynomials work
    on whole vectors. NaN, infinities and subnormal numbers are handled
    correctly. [Math functions](library.md#math-functions) lists the error
    bounds.
  }];
}

#endif // BATON_TRANSFORMOPS_VECTORIZEOPS_TD
