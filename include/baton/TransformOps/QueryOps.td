// The ops that ask about the payload and the target.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_QUERYOPS_TD
#define BATON_TRANSFORMOPS_QUERYOPS_TD

include "baton/TransformOps/Base.td"

def QueryOp : Baton_Op<"query", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Reads facts about payload ops and their target into params";
  let description = [{
    Gives one `!transform.param<i64>` for each key. docs/params.md lists the
    keys. Those of the target machine need no `of`, except for `lanes`.

    ```mlir
    %extents, %strides, %lanes = transform.baton.query extents, strides(-1), lanes of %op
    %l2 = transform.baton.query l2
    ```

    #### Return modes

    Reads its handle. The answers for several ops are concatenated, and those
    for none are empty, except that `count` is always one integer. Fails
    silenceably if an op has no such property.
  }];

  let arguments = (ins StrArrayAttr:$keys,
                       Optional<TransformHandleTypeInterface>:$target);
  let results = (outs Variadic<Baton_Integers>:$results);
  let assemblyFormat = [{
    custom<Keys>($keys, type($results))
    (`of` custom<Handle>($target, type($target))^)? attr-dict
  }];
  let hasVerifier = 1;
}

def DescribeOp : Baton_Op<"describe", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Describes a structured op and its target in one record";
  let description = [{
    ```mlir
    %nest = transform.baton.describe %matmul assuming 768
    %contiguous = transform.baton.eval "[l for l in %nest->parallel if %nest->stride[-1, l] == 1]"
    ```

    | field | value | for a matmul of M×K by K×N |
    |---|---|---|
    | `loops` | The numbers of the loops | `[0, 1, 2]` |
    | `parallel`, `reductions` | Those of each kind | `[0, 1]` and `[2]` |
    | `extents` | Each loop's extent, or `dynamic` | `[M, N, K]` |
    | `max_extents` | The same, with a proven bound in place of `dynamic` | |
    | `sizes` | The same, with the `assuming` value for an extent that has no bound | |
    | `inputs`, `outputs` | The numbers of the operands of each kind | `[0, 1]` and `[2]` |
    | `stride[operand, loop]` | How many elements the access moves in one step of the loop | `stride[1]` is `[0, 1, N]` |
    | `element_bits` | The width of the widest element | 32 for `f32` |
    | `vector_bits`, `registers`, `l1`, `l2`, `l3`, `cores`, `threads` | Those of the target | |

    Strides are those of dense row-major operands, in which a dynamic extent has
    the `assuming` value too. That is 512 by default.

    #### Return modes

    Reads its handle. Fails silenceably unless that holds one structured op.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target,
                       OptionalAttr<StrAttr>:$assuming,
                       Variadic<TransformParamTypeInterface>:$params);
  let results = (outs Baton_Record:$result);
  let assemblyFormat = [{
    custom<Handle>($target, type($target))
    (`assuming` custom<Expression>($assuming, $params, type($params))^)? attr-dict
  }];
  let hasVerifier = 1;
}

#endif // BATON_TRANSFORMOPS_QUERYOPS_TD
