// The ops that ask about the payload and the target.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_QUERYOPS_TD
#define BATON_TRANSFORMOPS_QUERYOPS_TD

include "baton/TransformOps/Base.td"

def QueryOp : Baton_Op<"query", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Reads properties of payload ops and of the target machine";
  let description = [{
    Gives one `!transform.param<i64>` for each key. [Queries](params.md#queries)
    lists the keys. A key about the target machine needs no `of`, except for
    `lanes`, which depends on the op's element type.

    ```mlir
    %extents, %strides, %lanes = transform.baton.query extents, strides(-1), lanes of %op
    %l2 = transform.baton.query l2
    ```

    #### Return modes

    The answers for several ops are concatenated, and an empty handle gives
    empty lists. The exception is `count`, which is always one integer: the
    number of entries in the handle. Fails silenceably if a key does not apply
    to an op.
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
  let summary =
      "Describes a structured op and the target machine in one record";
  let description = [{
    Gives a [record](params.md#records) of the op's loops, operands and strides,
    and of the machine's vectors and caches.

    ```mlir
    %nest = transform.baton.describe %matmul assuming 768
    %contiguous = transform.baton.eval "[l for l in %nest->parallel if %nest->stride[-1, l] == 1]"
    ```

    | field | value | for a matmul of M×K by K×N |
    |---|---|---|
    | `loops` | The numbers of all the loops | `[0, 1, 2]` |
    | `parallel`, `reductions` | The numbers of the parallel loops, and of the reduction loops | `[0, 1]` and `[2]` |
    | `extents` | Each loop's extent, or `dynamic` | `[M, N, K]` |
    | `max_extents` | Like `extents`, but with a proven upper bound in place of `dynamic` where there is one | |
    | `sizes` | Like `max_extents`, but with the `assuming` value in place of `dynamic` | |
    | `inputs`, `outputs` | The numbers of the input operands, and of the output operands | `[0, 1]` and `[2]` |
    | `stride[operand, loop]` | How many elements the access moves in one step of the loop | `stride[1]` is `[0, 1, N]` |
    | `element_bits` | The width of the widest element type | 32 for `f32` |
    | `vector_bits`, `registers`, `l1`, `l2`, `l3`, `cores`, `threads` | The properties of the [target machine](params.md#targets) | |

    Strides are computed as if each operand were dense and row-major, with the
    `assuming` value for each dynamic extent. That value is 512 by default.

    #### Return modes

    Fails silenceably unless the handle holds exactly one op, that op is a
    structured op, and the `assuming` value is positive.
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
