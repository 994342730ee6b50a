// Ops that pick some of what a handle holds.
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
    Gives what the handle holds at each of the indices, in their order. A
    negative index counts from the end. With `or_empty`, an index outside the
    handle is skipped.

    ```mlir
    %innermost = transform.baton.select %loops at -1
    %outer = transform.baton.select %loops at "range(%count - 1)"
    %first = transform.baton.select %producers at 0 or_empty
    ```

    #### Return modes

    Reads its handle. Fails silenceably on an index outside the handle.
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
  let summary = "Splits a handle's ops into those that pass tests and the rest";
  let description = [{
    Keeps, in order, the ops that pass every test that is given. A second result,
    if the script names one, has the others.

    | test | an op passes if |
    |---|---|
    | `named ["scf.for", "linalg.*"]` | it has one of these names or dialects |
    | `is "contraction"` | it is of that kind; docs/params.md lists the kinds |
    | `has ["hot"]` | it has all of these attributes |
    | `with {level = 2}` | its attributes have these values |
    | `where "%counts > 1"` | its element of this mask, or the only one, is not 0 |
    | `if { ^bb0(%op: ...): ... }` | these match ops all succeed on it |

    ```mlir
    %long, %short = transform.baton.filter %loops named ["scf.for"] where "%trips > 8"
    ```

    #### Return modes

    Reads its handle. Fails silenceably if the mask has the wrong length. A
    silenceable failure in the region only rejects that op.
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
