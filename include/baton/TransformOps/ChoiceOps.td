// Ops that leave a decision open to the user or the tuner.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_CHOICEOPS_TD
#define BATON_TRANSFORMOPS_CHOICEOPS_TD

include "baton/TransformOps/Base.td"

def ChooseOp : Baton_Op<"choose",
    [Baton_ReadsPayload, AttrSizedOperandSegments, MatchOpInterface]> {
  let summary = "Offers a choice among integers";
  let description = [{
    Yields the default, unless the user, the tuner or a
    `transform.baton.fix_choices` has fixed another of the options. The default
    is always an option.

    ```mlir
    %k = transform.baton.choose "k" for %op means "the steps in a block"
        from "divisors(%extents[2])" default 1
    ```

    `means` is optional, and `baton apply --explain` shows it.

    The choice's key is its name and the payload op that it is about:
    `k@matmul.0`, or `k@mine` for an op with the tag `{mine}`. An op's tiles and
    other rewritten forms keep its name. A choice that is met again with the same
    options and default has the same key and value; one with others gets a key
    that ends in `.2`, `.3` and so on.

    #### Return modes

    Reads its handle. With an empty one it yields the default, and offers no
    choice. With several ops it makes one choice, about the first. A fixed value
    that is not an option is a definite failure.
  }];

  let arguments = (ins
      StrAttr:$name,
      Optional<TransformHandleTypeInterface>:$target,
      OptionalAttr<StrAttr>:$meaning,
      StrAttr:$options,
      Variadic<TransformParamTypeInterface>:$options_params,
      StrAttr:$default_value,
      Variadic<TransformParamTypeInterface>:$default_params);
  let results = (outs Baton_Integers:$result);
  let assemblyFormat = [{
    $name (`for` custom<Handle>($target, type($target))^)?
    (`means` $meaning^)?
    `from` custom<Expression>($options, $options_params, type($options_params))
    `default` custom<Expression>($default_value, $default_params,
                                 type($default_params))
    attr-dict
  }];
  let hasVerifier = 1;
}

def FixChoicesOp : Baton_Op<"fix_choices",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Fixes the values of the choices that follow";
  let description = [{
    Gives values to the choices that the script meets from here on, in whichever
    sequence. A name fixes a choice for every op, and a key for one; the key
    counts where there are both. `--set` outranks this op.

    ```mlir
    transform.baton.fix_choices {rows = 4, "rows@matmul.1" = 6}
    ```

    #### Return modes

    Always succeeds.
  }];

  let arguments = (ins DictionaryAttr:$values);
  let assemblyFormat = "custom<ChoiceValues>($values) attr-dict-with-keyword";
  let hasVerifier = 1;
}

def NameOpsOp : Baton_Op<"name_ops",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Names the payload's ops for the keys of choices";
  let description = [{
    Gives each op of the payload its name for the rest of the script: its kind
    and its number among the ops of that kind, such as `matmul.1`, and any tags
    that it has. Without this op, that happens at the first choice.

    ```mlir
    transform.baton.name_ops
    ```

    `baton` puts one at the start of a script that has choices and uses the
    library. Keys then name the ops as they were written.

    #### Return modes

    Always succeeds, and does nothing if the ops have names already.
  }];

  let assemblyFormat = "attr-dict";
}

#endif // BATON_TRANSFORMOPS_CHOICEOPS_TD
