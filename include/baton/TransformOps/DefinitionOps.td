// Ops that give names to numbers, formulas and groups of values, and that call
// sequences.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_DEFINITIONOPS_TD
#define BATON_TRANSFORMOPS_DEFINITIONOPS_TD

include "baton/TransformOps/Base.td"
include "mlir/IR/SymbolInterfaces.td"

// A definition is a module-level symbol, like a sequence. Running it does
// nothing.
class Baton_DefinitionOp<string mnemonic>
    : Baton_Op<mnemonic, [Baton_ReadsPayload, Symbol]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ConstantOp : Baton_DefinitionOp<"constant"> {
  let summary = "Defines a named integer or list";
  let description = [{
    Defines a constant, which any expression can use as `@name`. It goes at
    module level, next to the sequences.

    ```mlir
    transform.baton.constant @tile_rows = 6
    transform.baton.constant private @widths = "[8, 16, 32]"
    ```

    Constants are linked in the same way as sequences. A public constant in a
    script, or in a file that is passed with `-I`, overrides the library's
    constant of the same name.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility, StrAttr:$body);
}

def FunctionOp : Baton_DefinitionOp<"function"> {
  let summary = "Defines a named function for expressions";
  let description = [{
    Defines a pure function, which any expression can call as
    `@name(arguments)`. It goes at module level, next to the sequences. The body
    refers to the arguments without a `%`. Arguments and results may be records.

    ```mlir
    transform.baton.function @vectors_for(columns, lanes) = "ceildiv(columns, lanes)"
    ```

    Functions are linked and overridden in the same way as constants.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       StrArrayAttr:$parameters, StrAttr:$body);
}

def RecordOp : Baton_Op<"record", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Builds a param with named fields";
  let description = [{
    Gives one `!transform.any_param` with a field for each `name = expression`.
    Each expression can refer to the earlier fields by their bare names. Other
    ops read a field as `%record->name`.

    ```mlir
    %tile = transform.baton.record rows = 6, columns = "2 * %lanes", sums = "rows * columns"
    transform.baton.require "%tile->sums <= 96"
    %taller = transform.baton.record %tile with rows = 8
    ```

    `%record with` copies an existing record, and then adds or replaces fields.
    The other fields are not recomputed.

    #### Return modes

    Fails silenceably if an expression cannot be evaluated, or if the param
    before `with` is not a record.
  }];
  let arguments = (ins
      StrArrayAttr:$names,
      StrArrayAttr:$expressions,
      VariadicOfVariadic<TransformParamTypeInterface, "param_counts">:$params,
      DenseI32ArrayAttr:$param_counts);
  let results = (outs Baton_Record:$result);
  let extraClassDeclaration = [{
    /// Whether the first expression, which has no name, is a record to copy.
    bool hasBase() { return getExpressions().size() > getNames().size(); }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def CallOp : Baton_Op<"call",
    [Baton_Trait<"RewritesPayload">, MemoryEffectsOpInterface, MatchOpInterface,
     DeclareOpInterfaceMethods<SymbolUserOpInterface>]> {
  let summary = "Calls a named sequence";
  let description = [{
    A short form of `transform.include` with `failures(propagate)`, which needs
    no type signature. Each argument is a handle, a param or an expression. The
    results are params, unless their types are given after an arrow.

    ```mlir
    %tile = transform.baton.call @choose_tile(%op, "%nest->lanes")
    %packed = transform.baton.call @baton_pack_if(%op, 1, 0, "%tile->loop") -> !transform.any_op
    ```

    The callee's arguments need not be marked `transform.readonly`. To call a
    sequence that consumes an argument, use `transform.include`.

    #### Return modes

    Passes its handles to the callee as they are, even if they are empty. Stops
    at the first failure in the callee, and propagates it. Fails definitely if
    the callee has no body or is already running.
  }];
  let arguments = (ins
      FlatSymbolRefAttr:$callee,
      StrArrayAttr:$expressions,
      VariadicOfVariadic<Transform_AnyHandleOrParamType, "param_counts">:$params,
      DenseI32ArrayAttr:$param_counts);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The number of the call argument that this operand belongs to. An
    /// argument that is an expression has an operand for each param in it.
    unsigned getArgumentNumber(unsigned operand);
  }];
}

#endif // BATON_TRANSFORMOPS_DEFINITIONOPS_TD
