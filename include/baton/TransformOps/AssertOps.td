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

    Checks each target and all the ops inside it. Fails silenceably, with a note
    at the first offending op. An empty handle passes, and repeated or nested
    targets make no difference.
  }];
  let extraClassDeclaration = [{
    void getEffects(::baton::Effects &effects) {
      ::baton::getObservableEffects(*this, effects);
    }
  }];
}

def AssertVectorizedOp : Baton_AssertOp<"assert_vectorized", [{
    Checks that no linalg op, `tensor.pad` or `tensor.generate` is left.
    Lowering would turn any of them into scalar loops.

    ```mlir
    transform.baton.assert_vectorized %function
    ```
  }]> {
  let summary = "Checks that everything has been vectorized";
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def AssertNoAllocationOp : Baton_AssertOp<"assert_no_allocation", [{
    Checks that neither the targets nor the functions that they call allocate
    memory. With `allow_stack`, `memref.alloca` is accepted.

    ```mlir
    transform.baton.assert_no_allocation %loop {allow_stack}
    ```

    Before bufferization, it rejects the ops that create a new tensor, such as
    `tensor.empty`. To catch the copies that bufferization inserts, run it after
    bufferization.
  }]> {
  let summary = "Checks that nothing allocates memory";
  let arguments = (ins TransformHandleTypeInterface:$target,
                       UnitAttr:$allow_stack);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def AssertVectorBitsOp : Baton_AssertOp<"assert_vector_bits", [{
    Checks that no vector has more bits than the limit. A vector that is far
    larger than the register file takes a long time to compile.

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
