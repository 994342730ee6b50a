// Ops that turn structured ops and math functions into vector code.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_VECTORIZEOPS_TD
#define BATON_TRANSFORMOPS_VECTORIZEOPS_TD

include "baton/TransformOps/Base.td"

def VectorizeOp : Baton_Op<"vectorize",
    [Baton_RewritesPayload, AttrSizedOperandSegments]> {
  let summary = "Turns tiles into code on the machine's vectors";
  let description = [{
    Replaces each target, a structured op with any indexing maps, by code on 1-d
    vectors whose lanes are iterations of the loop `along`. The parallel loops
    are unrolled, so tile them first; their sizes may be dynamic if they are
    bounded. The reduction loops may have any size. They become `scf.for` loops
    that keep the results in registers.

    ```mlir
    transform.baton.vectorize %tiles along 1 unroll "{2: 4}" prefetch operand 1 ahead "{1: 64}" fuse
    ```

    | clause | effect |
    |---|---|
    | `along` | a parallel loop, or a reduction by a sum, product, minimum, maximum or bitwise op; `[]` gives scalar code |
    | `lanes` | a power of 2; by default, what the target's vectors hold of the op's widest element |
    | `unroll` | for each reduction loop, the iterations in one trip; for the loop `along`, the vectors of partial results |
    | `prefetch operand E ahead E` | each access to these operands also prefetches what the iteration that is so far ahead along each loop will access. Repeatable. No operands, or no distance, give no prefetch |
    | `prefetch E` | the same as lists, end to end, of an operand's number and a distance for each loop |
    | `fuse` | also computes the op's initializer, and the elementwise ops that follow it, in registers |

    Nothing outside an operand is touched: lanes that do not exist are masked,
    and a row that does not exist repeats the last that does. An operand that is
    not contiguous along the lanes is transposed in registers, or gathered.
    Where the order of the terms matters, as in an argmax, only the last
    reduction loop is unrolled.

    #### Return modes

    The ops vectorized leave their handles, and all other handles stay. Empty
    and repeated targets work. Fails silenceably, with the payload unchanged, if
    a body has no vector form, a parallel loop has no bound, or a body would be
    repeated more than 4,096 times.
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
    Gives the loops that `transform.baton.vectorize` would take as `along`, once
    the op is tiled. There are none if the op has no vector form, or if
    `transform.baton.tile` cannot cut all its loops.

    ```mlir
    %loops = transform.baton.get_vector_loops %op
    ```

    #### Return modes

    Reads its handle, and always succeeds. The answers for several ops are
    concatenated.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs Baton_Integers:$loops);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def PolynomialMathPatternsOp : Baton_PatternsOp<"polynomial_math"> {
  let summary = "Expands math functions into polynomials";
  let description = [{
    Replaces `math.exp` and `math.log` on floats up to f64, and `math.tanh` and
    `math.erf` up to f32, by arithmetic that stays in vectors. NaN, infinities
    and subnormal numbers keep their meaning. docs/library.md gives the errors.
  }];
}

#endif // BATON_TRANSFORMOPS_VECTORIZEOPS_TD
