// Ops that compute with params, and act on the results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_PARAMOPS_TD
#define BATON_TRANSFORMOPS_PARAMOPS_TD

include "baton/TransformOps/Base.td"

def EvalOp : Baton_Op<"eval", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Evaluates expressions over params";
  let description = [{
    Gives one `!transform.param<i64>` for each expression.

    ```mlir
    %rows, %columns = transform.baton.eval "min(%extents[0], 6)", "4 * %lanes"
    ```

    #### Return modes

    Fails silenceably on overflow, division by zero, a bad index, or lists of
    different lengths.
  }];

  let arguments = (ins
      StrArrayAttr:$expressions,
      VariadicOfVariadic<TransformParamTypeInterface, "param_counts">:$params,
      DenseI32ArrayAttr:$param_counts);
  let results = (outs Variadic<Baton_Integers>:$results);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def RequireOp : Baton_Op<"require",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, MatchOpInterface]> {
  let summary = "States a constraint on params";
  let description = [{
    ```mlir
    transform.baton.require "%rows * %columns / %lanes <= 28"
        else "the accumulators must fit in registers"
    ```

    #### Return modes

    Fails silenceably if any element of the condition is zero. The message has
    the constraint and the values of its params.
  }];

  let arguments = (ins StrAttr:$condition,
                       Variadic<TransformParamTypeInterface>:$params,
                       OptionalAttr<StrAttr>:$message);
  let assemblyFormat = [{
    custom<Expression>($condition, $params, type($params))
    (`else` $message^)? attr-dict
  }];
  let hasVerifier = 1;
}

def IfOp : Baton_Op<"if",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, MatchOpInterface,
     NoRegionArguments,
     SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary = "Runs one of two regions, depending on an expression";
  let description = [{
    Runs the first region if the condition, one integer, is not zero, and
    otherwise the second. The results, handles or params, are what that region
    yields. Without an `else` region, they are empty if the condition is zero.
    The regions may use and consume the handles of the enclosing scope.

    ```mlir
    %loop = transform.baton.if "%rows > 1" -> !transform.any_op {
      ...
      transform.yield %inner : !transform.any_op
    } else {
      transform.yield %outer : !transform.any_op
    }
    ```

    `else if "condition" { ... }` adds a branch, with the same result types.

    #### Return modes

    Stops at the first failure in the region, and passes it on.
  }];

  let arguments = (ins StrAttr:$condition,
                       Variadic<TransformParamTypeInterface>:$params);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region SizedRegion<1>:$then_region,
                        MaxSizedRegion<1>:$else_region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def BindOp : Baton_Op<"bind",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, MatchOpInterface,
     NoRegionArguments,
     SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary = "Runs a transform op with attributes computed from params";
  let description = [{
    Sets attributes of the one op in its region, verifies that op, runs it, and
    puts its attributes back. The results are that op's, unless the region ends
    in a `transform.yield` of its own.

    ```mlir
    transform.baton.bind factor = "%k * 2" {
      transform.loop.unroll %loop {factor = 1} : !transform.any_op
    }
    ```

    An attribute may be an integer, an enumeration stored as one, a boolean, a
    unit (present unless 0), or an array or dense array of integers or booleans.
    `sizes` also finds an attribute that is named `static_sizes`.

    #### Return modes

    Fails silenceably, before anything is consumed, if the op is invalid with
    these values. Otherwise it has the effects and failures of that op.
  }];

  let arguments = (ins
      StrArrayAttr:$names,
      StrArrayAttr:$expressions,
      VariadicOfVariadic<TransformParamTypeInterface, "param_counts">:$params,
      DenseI32ArrayAttr:$param_counts);
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
}

def RemarkOp : Baton_Op<"remark",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>, MatchOpInterface]> {
  let summary = "Tells the user something about payload ops";
  let description = [{
    Emits a remark at the location of each target, without printing the op.

    ```mlir
    transform.baton.remark "no schedule recognizes this op" at %op
    ```

    #### Return modes

    Reads its handle, and always succeeds.
  }];

  let arguments = (ins StrAttr:$message, TransformHandleTypeInterface:$target);
  let assemblyFormat =
      "$message `at` custom<Handle>($target, type($target)) attr-dict";
}

#endif // BATON_TRANSFORMOPS_PARAMOPS_TD
