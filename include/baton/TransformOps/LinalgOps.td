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
    location and discardable attributes. A target that is already a
    `linalg.generic` is returned unchanged.

    ```mlir
    %generics = transform.baton.generalize_map %maps : (!transform.any_op) -> !transform.any_op
    ```

    Run it before bufferization, which in MLIR 22 miscompiles a map whose body
    reads its init.

    #### Return modes

    The handle may be empty, and may have repeated or nested ops in any order.
    The result has one generic for each entry, in the same order. Handles to a
    map follow it to its generic, and handles to the ops in its body stay valid.

    Fails silenceably, with the payload unchanged, if a target is any other kind
    of op.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$generics);
  let assemblyFormat =
      "$target attr-dict `:` functional-type(operands, results)";
}

def ApplyGeneralizeMapPatternsOp : Baton_TrackedPatternsOp<"generalize_map"> {
  let summary = "Rewrites every linalg.map as linalg.generic";
  let description = [{
    The pattern form of `transform.baton.generalize_map`. It has the same effect
    on handles.
  }];
}

def ApplyGeneralizePatternsOp : Baton_TrackedPatternsOp<"generalize"> {
  let summary = "Rewrites named linalg ops as linalg.generic";
  let description = [{
    Applies to `tensor.generate`, and to every structured op except
    `linalg.fill`. The generic takes over the structured op's attributes and
    handles.
  }];
}

def ApplyElementwiseToLinalgPatternsOp
    : Baton_PatternsOp<"elementwise_to_linalg"> {
  let summary = "Rewrites arithmetic on whole tensors as linalg.generic";
  let description = [{
    These are the patterns of upstream's `-convert-elementwise-to-linalg` pass.
  }];
}

def ApplyDecomposePadPatternsOp : Baton_PatternsOp<"decompose_pad"> {
  let summary =
      "Decomposes tensor.pad into writes of the border and the source";
  let description = [{
    A negative padding amount crops, as it does in PyTorch. If the padding value
    is not a constant, the pad's body runs only for the border elements. A
    `nofold` pad becomes a copy even if it adds no padding.
  }];
}

def ApplyDecomposePackPatternsOp : Baton_PatternsOp<"decompose_pack"> {
  let summary = "Decomposes linalg.pack and linalg.unpack";
  let description = [{
    Rewrites them as pads, reshapes, transposes and slices. An op whose tile
    sizes are not constants is left alone.
  }];
}

#endif // BATON_TRANSFORMOPS_LINALGOPS_TD
