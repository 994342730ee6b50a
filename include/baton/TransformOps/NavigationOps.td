// Ops that find payload ops and values from others.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_NAVIGATIONOPS_TD
#define BATON_TRANSFORMOPS_NAVIGATIONOPS_TD

include "baton/TransformOps/Base.td"

class Baton_NavigationOp<string mnemonic>
    : Baton_Op<mnemonic, [Baton_ReadsPayload, MatchOpInterface]> {
  let assemblyFormat =
      "$target attr-dict `:` functional-type(operands, results)";
}

def GetParentOp : Baton_NavigationOp<"get_parent"> {
  let summary = "Finds an enclosing op of each target";
  let description = [{
    Gives, for each target in order, the `nth_parent` of the enclosing ops that
    meet all the conditions given.

    ```mlir
    %loops = transform.baton.get_parent %ops {loop_like, from_outermost, deduplicate}
        : (!transform.any_op) -> !transform.any_op
    ```

    - `op_name`, `op_names`: the parent has one of these names.
    - `loop_like`: it implements `LoopLikeOpInterface`.
    - `isolated_from_above`: it has that trait.
    - `from_outermost`: count inwards, not outwards.
    - `deduplicate`: list each parent once, where it first occurs.

    #### Return modes

    Reads `target`, which may be empty, and may list ops repeatedly or nested.

    If a target has no such parent, the op fails silenceably. With
    `allow_empty_results` it succeeds with an empty handle instead, and with
    `skip_missing` it gives the parents of the other targets.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
      OptionalAttr<StrAttr>:$op_name,
      OptionalAttr<ConfinedAttr<StrArrayAttr, [ArrayMinCount<1>]>>:$op_names,
      UnitAttr:$loop_like, UnitAttr:$isolated_from_above,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntPositive]>, "1">:$nth_parent,
      UnitAttr:$from_outermost, UnitAttr:$deduplicate,
      UnitAttr:$allow_empty_results, UnitAttr:$skip_missing);
  let results = (outs TransformHandleTypeInterface:$parents);
  let hasVerifier = 1;
}

def GetSourcesOp : Baton_NavigationOp<"get_sources"> {
  let summary = "Finds the values that control flow can forward to a value";
  let description = [{
    Follows each value backwards, through region-branch ops and from an
    `scf.forall`'s `shared_outs` and results to their inits, to the values that
    are not forwarded from anywhere. Such a value is its own source.

    ```mlir
    %sources = transform.baton.get_sources %values
        : (!transform.any_value) -> !transform.any_value
    ```

    With `one_step`, gives the values that are forwarded directly.

    #### Return modes

    Reads `target`, which may be empty or list values repeatedly. Each source is
    listed once: in the order of the targets, and for each depth first, an op's
    operands before its terminators'. Never fails.
  }];
  let arguments = (ins TransformValueHandleTypeInterface:$target,
                       UnitAttr:$one_step);
  let results = (outs TransformValueHandleTypeInterface:$sources);
}

def GetSinksOp : Baton_NavigationOp<"get_sinks"> {
  let summary = "Finds the ops that finally use a value";
  let description = [{
    Follows each value forwards, along the edges that
    `transform.baton.get_sources` follows backwards, to the ops that do more
    than forward it.

    ```mlir
    %users = transform.baton.get_sinks %values
        : (!transform.any_value) -> !transform.any_op
    ```

    With `one_step`, a value is forwarded only once, and any use after that
    counts, that of a terminator or a loop too.

    #### Return modes

    Reads `target`, which may be empty or list values repeatedly. Each op is
    listed once: in the order of the targets, and for each in program order.
    Never fails.
  }];
  let arguments = (ins TransformValueHandleTypeInterface:$target,
                       UnitAttr:$one_step);
  let results = (outs TransformHandleTypeInterface:$sinks);
}

#endif // BATON_TRANSFORMOPS_NAVIGATIONOPS_TD
