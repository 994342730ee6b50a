// Ops that navigate from payload ops and values to related ones.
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
    For each target, gives the nearest enclosing op that meets all the given
    conditions.

    ```mlir
    %outermost = transform.baton.get_parent %ops {loop_like, from_outermost, deduplicate}
        : (!transform.any_op) -> !transform.any_op
    ```

    | attribute | effect |
    |---|---|
    | `op_name`, `op_names` | The parent must have this name, or one of these names. |
    | `loop_like` | The parent must implement `LoopLikeOpInterface`. |
    | `isolated_from_above` | The parent must be isolated from above, as a function or a module is. |
    | `nth_parent` | Gives the nth matching parent. The default is 1. |
    | `from_outermost` | Counts from the outermost matching parent inwards. |
    | `deduplicate` | Lists each parent only where it first occurs. |

    #### Return modes

    The handle may be empty, and may have repeated or nested ops. The parents
    are in the order of the targets.

    Fails silenceably if a target has no such parent. Either of two attributes
    makes it succeed instead: `allow_empty_results` gives an empty handle, and
    `skip_missing` gives the parents of the other targets.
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
  let summary = "Traces values back through control flow to their origins";
  let description = [{
    Follows each value backwards through the control flow that forwards it:
    region-branch ops such as `scf.for` and `scf.if`, and from the `shared_outs`
    and results of an `scf.forall` to its inits. Gives the values at which this
    ends. For example, the sources of a loop-carried value are those of its
    initial value and of the value that the body yields. A value that is not
    forwarded from anywhere is its own source.

    ```mlir
    %sources = transform.baton.get_sources %values : (!transform.any_value) -> !transform.any_value
    ```

    With `one_step`, it goes back only one step.

    #### Return modes

    Always succeeds. The handle may be empty or have repeated values. Each
    source is listed once, in the order of the targets. The sources of one
    target are in depth-first order, with an op's own operands before those of
    its terminators.
  }];
  let arguments = (ins TransformValueHandleTypeInterface:$target,
                       UnitAttr:$one_step);
  let results = (outs TransformValueHandleTypeInterface:$sources);
}

def GetSinksOp : Baton_NavigationOp<"get_sinks"> {
  let summary = "Traces values forward through control flow to their users";
  let description = [{
    The reverse of `transform.baton.get_sources`. Follows each value forwards
    through control flow, and gives the ops that use it for something other than
    forwarding it.

    ```mlir
    %users = transform.baton.get_sinks %values : (!transform.any_value) -> !transform.any_op
    ```

    With `one_step`, a value is forwarded only once. Any use after that counts,
    even by a terminator or a loop.

    #### Return modes

    Always succeeds. The handle may be empty or have repeated values. Each op is
    listed once, in the order of the targets. The users of one target are in
    program order.
  }];
  let arguments = (ins TransformValueHandleTypeInterface:$target,
                       UnitAttr:$one_step);
  let results = (outs TransformHandleTypeInterface:$sinks);
}

#endif // BATON_TRANSFORMOPS_NAVIGATIONOPS_TD
