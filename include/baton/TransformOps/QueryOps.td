// The op that asks about the payload and the target.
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

#endif // BATON_TRANSFORMOPS_QUERYOPS_TD
