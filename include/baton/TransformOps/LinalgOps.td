// Ops that change the form of Linalg ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_LINALGOPS_TD
#define BATON_TRANSFORMOPS_LINALGOPS_TD

include "baton/TransformOps/TrackedPatterns.td"

def GeneralizeMapOp : Baton_Op<"generalize_map", [Baton_RewritesPayload]> {
  let summary = "Rewrites linalg.map as linalg.generic";
  let description = [{
    Replaces each `linalg.map` by a `linalg.generic` with the same body,
    location and discardable attributes. A `linalg.generic` passes through.

    ```mlir
    %generics = transform.baton.generalize_map %maps
        : (!transform.any_op) -> !transform.any_op
    ```

    Do this before bufferizing: MLIR 22 loses the read in a map whose body reads
    its init.

    #### Return modes

    Reads `target`, which may be empty, and may list ops repeatedly or nested,
    in any order. The result has one generic for each entry, in the same order.
    Handles to a map follow it, and handles into its body stay valid.

    Fails silenceably, with the payload unchanged, if a target is any other op.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$generics);
  let assemblyFormat =
      "$target attr-dict `:` functional-type(operands, results)";
}

def ApplyGeneralizeMapPatternsOp : Baton_TrackedPatternsOp<"generalize_map"> {
  let summary = "Generalizes every linalg.map in scope";
  let description = [{
    The rewrite of `transform.baton.generalize_map`, with its effect on handles.
  }];
}

def ApplyGeneralizePatternsOp : Baton_TrackedPatternsOp<"generalize"> {
  let summary = "Rewrites named Linalg ops as linalg.generic";
  let description = [{
    Applies to every structured op but `linalg.fill`, and to `tensor.generate`.
    A structured op's attributes and handles go to its generic.
  }];
}

def ApplyElementwiseToLinalgPatternsOp
    : Baton_PatternsOp<"elementwise_to_linalg"> {
  let summary = "Rewrites arithmetic on whole tensors as linalg.generic";
  let description = [{
    The patterns of upstream's `-convert-elementwise-to-linalg`.
  }];
}

def ApplyDecomposePadPatternsOp : Baton_PatternsOp<"decompose_pad"> {
  let summary = "Turns a pad into the writes of its border and its source";
  let description = [{
    A negative amount removes elements, as in PyTorch. A body that is no constant
    runs for the border only. A `nofold` pad stays a copy even if it adds nothing.
  }];
}

def ApplyDecomposePackPatternsOp : Baton_PatternsOp<"decompose_pack"> {
  let summary = "Turns packs and unpacks into pads, reshapes and transposes";
  let description = [{
    A pack whose tile sizes are not constants is left alone.
  }];
}

#endif // BATON_TRANSFORMOPS_LINALGOPS_TD
