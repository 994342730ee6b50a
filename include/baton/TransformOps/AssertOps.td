// Ops that check what a schedule has achieved.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_ASSERTOPS_TD
#define BATON_TRANSFORMOPS_ASSERTOPS_TD

include "baton/TransformOps/Base.td"

class Baton_AssertOp<string mnemonic, string what> : Baton_Op<mnemonic,
    [MemoryEffectsOpInterface, MatchOpInterface]> {
  let description = what # [{
    #### Return modes

    Reads its handle, and looks at each target and all that is inside it. Fails
    silenceably, with a note at the first offending op. An empty handle passes.
  }];
  let extraClassDeclaration = [{
    void getEffects(::baton::Effects &effects) {
      ::baton::getObservableEffects(*this, effects);
    }
  }];
}

def AssertVectorizedOp : Baton_AssertOp<"assert_vectorized", [{
    Checks that no linalg op, `tensor.pad` or `tensor.generate` is left, since
    lowering would turn it into scalar loops.

    ```mlir
    transform.baton.assert_vectorized %function
    ```
  }]> {
  let summary = "Checks that nothing is left unvectorized";
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def AssertNoAllocationOp : Baton_AssertOp<"assert_no_allocation", [{
    Checks that nothing allocates, here or in a function that is called from
    here. `allow_stack` lets `memref.alloca` pass. On tensors, it objects to the
    ops that make a new one, such as `tensor.empty`; the copies that
    bufferization adds can only be seen after it.

    ```mlir
    transform.baton.assert_no_allocation %loop {allow_stack}
    ```
  }]> {
  let summary = "Checks that nothing allocates";
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$allow_stack);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def AssertVectorBitsOp : Baton_AssertOp<"assert_vector_bits", [{
    Checks that no vector has more bits than the limit. A vector that is far
    larger than the register file costs much time to compile.

    ```mlir
    transform.baton.assert_vector_bits %function at_most "%registers * %vector_bits"
    ```
  }]> {
  let summary = "Checks that no vector is too large";
  let arguments = (ins TransformHandleTypeInterface:$target,
                       StrAttr:$limit,
                       Variadic<TransformParamTypeInterface>:$params);
  let assemblyFormat = [{
    custom<Handle>($target, type($target))
    `at_most` custom<Expression>($limit, $params, type($params)) attr-dict
  }];
  let hasVerifier = 1;
}

#endif // BATON_TRANSFORMOPS_ASSERTOPS_TD
