// Ops that compute with params, and act on the results.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_PARAMOPS_TD
#define BATON_TRANSFORMOPS_PARAMOPS_TD

include "baton/TransformOps/Base.td"

def EvalOp : Baton_Op<"eval", [Baton_ReadsPayload, MatchOpInterface]> {
  let summary = "Evaluates expressions";
  let description = [{
    Gives one `!transform.param<i64>` for each
    [expression](params.md#expressions).

    ```mlir
    %rows, %columns = transform.baton.eval "min(%extents[0], 6)", "4 * %lanes"
    ```

    #### Return modes

    Fails silenceably if an expression cannot be evaluated, for example because
    of an overflow, a division by zero, an index that is out of range, or lists
    of different lengths.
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
  let summary = "Checks a condition on params";
  let description = [{
    Stops the script unless the condition holds. The tuner skips a candidate
    that fails this check. The message after `else` is optional.

    ```mlir
    transform.baton.require "%rows * %columns / %lanes <= 28"
        else "the accumulators must fit in registers"
    ```

    #### Return modes

    Fails silenceably if any element of the condition is 0, so an empty list
    passes. The error shows the condition and the values of its params.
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
  let summary = "Runs one of two regions, depending on a condition";
  let description = [{
    Runs the first region if the condition is not 0, and otherwise the `else`
    region. The results are the handles or params that the region yields. If the
    condition is 0 and there is no `else` region, they are empty.

    ```mlir
    %chosen = transform.baton.if "%rows > 1" -> !transform.any_op {
      transform.yield %inner : !transform.any_op
    } else {
      transform.yield %outer : !transform.any_op
    }
    ```

    `else if "condition" { ... }` adds a branch with the same result types. The
    regions may use and consume the handles of the enclosing scope.

    #### Return modes

    Fails silenceably unless the condition is exactly one integer. Stops at the
    first failure in the region, and propagates it.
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
  let summary =
      "Runs a transform op with attributes that are computed from params";
  let description = [{
    Lets an op that takes only constant attributes use computed values. The
    region holds that one op. `bind` sets its attributes, verifies it, runs it,
    and then restores the attributes. The results are those of the op, unless
    the region ends in an explicit `transform.yield`.

    ```mlir
    transform.baton.bind factor = "%k * 2" {
      transform.loop.unroll %loop {factor = 1} : !transform.any_op
    }
    ```

    An attribute may be an integer, an enum that is stored as an integer, a
    boolean, a unit attribute (present unless the value is 0), or an array or
    dense array of integers or booleans. The prefix `static_` may be left out,
    so `sizes` also sets `static_sizes`.

    #### Return modes

    Fails silenceably, before any handle is consumed, if the op is invalid with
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
  let summary = "Emits a remark at payload ops";
  let description = [{
    Emits the message as a remark at the location of each target. It does not
    print the op.

    ```mlir
    transform.baton.remark "no schedule recognizes this op" at %op
    ```

    #### Return modes

    Always succeeds. There is one remark for each entry of the handle, and so
    none for an empty handle.
  }];

  let arguments = (ins StrAttr:$message, TransformHandleTypeInterface:$target);
  let assemblyFormat =
      "$message `at` custom<Handle>($target, type($target)) attr-dict";
}

#endif // BATON_TRANSFORMOPS_PARAMOPS_TD
