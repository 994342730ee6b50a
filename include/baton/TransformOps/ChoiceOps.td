// Ops that leave a decision open to the user or the tuner.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_CHOICEOPS_TD
#define BATON_TRANSFORMOPS_CHOICEOPS_TD

include "baton/TransformOps/Base.td"

def ChooseOp : Baton_Op<"choose",
    [Baton_ReadsPayload, AttrSizedOperandSegments, MatchOpInterface]> {
  let summary = "Declares an integer that the user or the tuner may choose";
  let description = [{
    Gives one of the options in `from`. That is the default, unless `--set`, the
    tuner or a `transform.baton.fix_choices` selects another. The default is
    added to the options if they lack it.

    ```mlir
    %k = transform.baton.choose "k" for %op means "the steps in a block"
        from "divisors(%extents[2])" default 1
    ```

    `for` names the payload op that the choice is about, and `means` is a
    description that `baton apply --explain` shows. A last clause,
    `allowing E`, lists more values that a user may fix, but that the tuner
    does not try. All three are optional.

    A choice is identified by its key, which joins its name to that of the op:
    `k@matmul.0`, or `k@mine` for an op that is tagged `{mine}`. Tiles and other
    rewritten forms of an op keep the original's name. If the script reaches the
    same choice again with the same options and default, it gets the same value.
    If they differ, it is a new choice, whose key ends in `.2`, `.3` and so on
    (`@2` without `for`).

    #### Return modes

    With an empty handle, gives the default and offers no choice. With several
    ops, makes one choice, which is named after the first. Fails definitely if
    the selected value is neither an option nor allowed.
  }];

  let arguments = (ins
      StrAttr:$name,
      Optional<TransformHandleTypeInterface>:$target,
      OptionalAttr<StrAttr>:$meaning,
      StrAttr:$options,
      Variadic<TransformParamTypeInterface>:$options_params,
      StrAttr:$default_value,
      Variadic<TransformParamTypeInterface>:$default_params,
      OptionalAttr<StrAttr>:$allowed,
      Variadic<TransformParamTypeInterface>:$allowed_params);
  let results = (outs Baton_Integers:$result);
  let assemblyFormat = [{
    $name (`for` custom<Handle>($target, type($target))^)?
    (`means` $meaning^)?
    `from` custom<Expression>($options, $options_params, type($options_params))
    `default` custom<Expression>($default_value, $default_params,
                                 type($default_params))
    (`allowing` custom<Expression>($allowed, $allowed_params,
                                   type($allowed_params))^)?
    attr-dict
  }];
  let hasVerifier = 1;
}

def FixChoicesOp : Baton_Op<"fix_choices",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Sets the values of later choices";
  let description = [{
    Sets the values of the choices that the script reaches after this op, in any
    sequence. A plain name sets the choice for every op, and a key sets it for
    one. A key takes precedence over a name, and `--set` takes precedence over
    this op.

    ```mlir
    transform.baton.fix_choices {rows = 4, "rows@matmul.1" = 6}
    ```

    #### Return modes

    Always succeeds. The `transform.baton.choose` checks that the value is one
    of its options.
  }];

  let arguments = (ins DictionaryAttr:$values);
  let assemblyFormat = "custom<ChoiceValues>($values) attr-dict-with-keyword";
  let hasVerifier = 1;
}

def NameOpsOp : Baton_Op<"name_ops",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Assigns the op names that the keys of choices use";
  let description = [{
    Names every payload op for the rest of the script. An op is known by its
    kind and its position among the ops of that kind, such as `matmul.1`, and
    also by any tags that it has. Without this op, names are assigned at the
    first choice.

    ```mlir
    transform.baton.name_ops
    ```

    `baton` inserts this op at the start of a script that has choices and uses
    the library. Keys therefore refer to the ops as the user wrote them, before
    any rewrite.

    #### Return modes

    Always succeeds. Does nothing if names have already been assigned.
  }];

  let assemblyFormat = "attr-dict";
}

#endif // BATON_TRANSFORMOPS_CHOICEOPS_TD
