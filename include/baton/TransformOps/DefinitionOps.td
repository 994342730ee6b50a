// Ops that give names to numbers, formulas and groups of values, and that call
// sequences.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_DEFINITIONOPS_TD
#define BATON_TRANSFORMOPS_DEFINITIONOPS_TD

include "baton/TransformOps/Base.td"
include "mlir/IR/SymbolInterfaces.td"

// They stand beside sequences, and do nothing if they are run.
class Baton_DefinitionOp<string mnemonic>
    : Baton_Op<mnemonic, [Baton_ReadsPayload, Symbol]> {
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def ConstantOp : Baton_DefinitionOp<"constant"> {
  let summary = "Names a number or a list";
  let description = [{
    Stands beside the sequences of a module. Any expression can then use the
    value as `@name`.

    ```mlir
    transform.baton.constant @tile_rows = 6
    transform.baton.constant private @widths = "[8, 16, 32]"
    ```

    Constants are linked as sequences are. So a public one in a script, or in a
    file given with `-I`, overrides the library's of the same name.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility, StrAttr:$body);
}

def FunctionOp : Baton_DefinitionOp<"function"> {
  let summary = "Names a formula";
  let description = [{
    Stands beside the sequences of a module. Any expression can then call it as
    `@name(arguments)`. An argument, or the result, may be a record.

    ```mlir
    transform.baton.function @vectors_for(columns, lanes) = "ceildiv(columns, lanes)"
    ```

    Functions are linked and overridden as constants are.
  }];
  let arguments = (ins SymbolNameAttr:$sym_name,
                       OptionalAttr<StrAttr>:$sym_visibility,
                       StrArrayAttr:$parameters, StrAttr:$body);
}

def RecordOp : Baton_Op<"record", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Groups values under names";
  let description = [{
    Gives one `!transform.any_param` that has a field for each expression. An
    expression can use the fields before it by their bare names. Other ops read a
    field as `%record->name`.

    ```mlir
    %tile = transform.baton.record rows = 6, columns = "2 * %lanes", sums = "rows * columns"
    transform.baton.require "%tile->sums <= 96"
    %taller = transform.baton.record %tile with rows = 8
    ```

    With `%record with`, it starts from a copy of that record's fields.

    #### Return modes

    Fails silenceably where `transform.baton.eval` would.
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
  let summary = "Runs a sequence";
  let description = [{
    A short form of `transform.include` that propagates failures. An argument is
    a handle, a param or an expression. Results are params unless their types
    follow an arrow.

    ```mlir
    %tile = transform.baton.call @choose_tile(%op, "%nest->lanes")
    %packed = transform.baton.call @baton_pack_if(%op, 1, 0, "%tile->loop") -> !transform.any_op
    ```

    The sequence's arguments need no `transform.readonly`.

    #### Return modes

    Reads its handles; a sequence that consumes one needs `transform.include`.
    Stops at the first failure in the sequence, and passes it on.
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
    /// Which argument the operand at this position is, or is used in.
    unsigned getArgumentNumber(unsigned operand);
  }];
}

#endif // BATON_TRANSFORMOPS_DEFINITIONOPS_TD
