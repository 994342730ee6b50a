// Ops that select some of the entries of a handle.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_HANDLEOPS_TD
#define BATON_TRANSFORMOPS_HANDLEOPS_TD

include "baton/TransformOps/Base.td"

def SelectOp : Baton_Op<"select",
    [Baton_ReadsPayload, MatchOpInterface,
     AllTypesMatch<["target", "selected"]>]> {
  let summary = "Picks ops or values from a handle by position";
  let description = [{
    Gives the entries of the handle at the given indices, in the order of the
    indices. A negative index counts from the end.

    ```mlir
    %innermost = transform.baton.select %loops at -1
    %outer = transform.baton.select %loops at "range(%count - 1)"
    %first = transform.baton.select %producers at 0 or_empty
    ```

    #### Return modes

    Fails silenceably if an index is out of range, as every index is for an
    empty handle. With `or_empty`, such an index is skipped instead. A repeated
    index repeats its entry.
  }];

  let arguments = (ins Transform_AnyHandleType:$target,
                       StrAttr:$indices,
                       Variadic<TransformParamTypeInterface>:$params,
                       UnitAttr:$or_empty);
  let results = (outs Transform_AnyHandleType:$selected);
  let assemblyFormat = [{
    custom<Handle>($target, type($target))
    `at` custom<Expression>($indices, $params, type($params))
    (`or_empty` $or_empty^)? attr-dict
  }];
  let hasVerifier = 1;
}

def FilterOp : Baton_Op<"filter",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, MatchOpInterface,
     SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary =
      "Splits a handle into the ops that pass some tests and the rest";
  let description = [{
    The first result holds the ops that pass all the given tests. The second
    result is optional, and holds the others.

    ```mlir
    %long, %short = transform.baton.filter %loops named ["scf.for"] where "%trips > 8"
    ```

    Every test is optional. They come in this order:

    | test | an op passes if |
    |---|---|
    | `named ["scf.for", "linalg.*"]` | It has one of these names. A final `*` matches any ending. |
    | `is "contraction"` | It is of that [kind](params.md#filters). |
    | `has ["hot"]` | It has all of these attributes. |
    | `with {level = 2}` | Its attributes have these values. |
    | `where "%counts > 1"` | Its element of this list is not 0. A single integer applies to all the ops. |
    | `if { ^bb0(%op: ...): ... }` | All the match ops in the region succeed on it. |

    #### Return modes

    Each entry is tested on its own, so both results keep the handle's order and
    its repeats. An empty handle gives empty results. Fails silenceably if the
    `where` list has neither one element nor one for each op. A silenceable
    failure in the region only rejects that op, and a definite one is
    propagated.
  }];

  let arguments = (ins TransformHandleTypeInterface:$target,
                       OptionalAttr<StrArrayAttr>:$names,
                       OptionalAttr<StrAttr>:$kind,
                       OptionalAttr<StrArrayAttr>:$required,
                       OptionalAttr<DictionaryAttr>:$expected,
                       OptionalAttr<StrAttr>:$mask,
                       Variadic<TransformParamTypeInterface>:$params);
  let results = (outs Baton_Handle:$kept, Optional<Baton_Handle>:$rest);
  let regions = (region MaxSizedRegion<1>:$predicate);
  let assemblyFormat = [{
    custom<Handle>($target, type($target)) `` custom<Rest>(type($rest))
    (`named` $names^)? (`is` $kind^)? (`has` $required^)?
    (`with` $expected^)?
    (`where` custom<Expression>($mask, $params, type($params))^)?
    (`if` $predicate^)? attr-dict-with-keyword
  }];
  let hasVerifier = 1;
}

#endif // BATON_TRANSFORMOPS_HANDLEOPS_TD
