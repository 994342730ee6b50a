// The ops that take a scheduled payload to a function that C can call.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_EXPORTOPS_TD
#define BATON_TRANSFORMOPS_EXPORTOPS_TD

include "baton/TransformOps/Base.td"

class Baton_ScopeOp<string mnemonic>
    : Baton_Op<mnemonic, [MemoryEffectsOpInterface,
                          Baton_Trait<"RewritesPayload">]> {
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "custom<Handle>($target, type($target)) attr-dict";
}

def ExportCOp : Baton_ScopeOp<"export_c"> {
  let summary = "Gives a module's entry a plain C signature";
  let description = [{
    Adds a function with the entry's name that takes a pointer for each
    argument, a pointer for each result, and an index for each dynamic extent of
    the arguments. It calls the entry, which is renamed, and copies the results
    out. All other functions become private.

    The entry and its first type are those in the module's `baton.entry`
    attribute, or else those of its only public function. It may since have been
    bufferized or converted to the LLVM dialect. A tensor argument that
    bufferization writes to is copied first.

    #### Return modes

    Reads its handle; all handles stay valid. A module that is exported already
    is left alone. Fails silenceably on any other op than a module, and
    definitely if there is no entry or C cannot pass its types.
  }];
}

def ComputeResultsInPlaceOp : Baton_ScopeOp<"compute_results_in_place"> {
  let summary = "Computes exported results in the caller's buffers";
  let description = [{
    After `export_c` and inlining, follows each result back through
    destinations, loops and reshapes to the `tensor.empty` or `memref.alloc`
    that it starts from, and starts it from the caller's buffer instead. A
    result that starts from an argument starts from a copy in that buffer.

    A result is left to be copied if it may share a buffer with another, or if
    it has no one destination.

    #### Return modes

    Reads its handle. Fails silenceably if a target is not isolated from above.
  }];
}

def BundleWritesOp : Baton_ScopeOp<"bundle_writes"> {
  let summary = "Hides chains of writes from bufferization";
  let description = [{
    One-shot bufferization takes time cubic in the number of writes into one
    tensor, and an unrolled tile has many. This leaves only the last of each
    chain, which carries the operands of the others. Only bufferization may run
    before `transform.baton.unbundle_writes`.

    #### Return modes

    Reads its handle, and always succeeds. The hidden writes leave their handles.
  }];
}

def UnbundleWritesOp : Baton_ScopeOp<"unbundle_writes"> {
  let summary = "Restores the hidden writes, on buffers";
  let description = [{
    Undoes `transform.baton.bundle_writes`, after bufferization.

    #### Return modes

    Reads its handle, and always succeeds.
  }];
}

def SplitEmptiesOp : Baton_ScopeOp<"split_empties"> {
  let summary = "Copies the empty and read-only tensors that many ops share";
  let description = [{
    Leaves each `tensor.empty` 16 uses at most, which follow each other. CSE
    gives all the kernels of a function the same one, and bufferization takes
    time that is cubic in its uses. The same goes, quadratically, for a constant
    tensor and for a `bufferization.to_tensor` that is not writable. No data is
    copied.

    #### Return modes

    Reads its handle, and always succeeds.
  }];
}

def ReadKeptElementsOp : Baton_ScopeOp<"read_kept_elements"> {
  let summary = "Tells bufferization of the inits that are written only in part";
  let description = [{
    A structured op that writes a diagonal or a column keeps the rest of its
    init, which bufferization loses unless the body reads the init. This adds an
    idle read to such bodies, and does the like for a vector that is written to
    part of a tensor. Apply no patterns between it and bufferization.

    #### Return modes

    Reads its handle, and always succeeds.
  }];
}

def HoistInvariantsOp : Baton_ScopeOp<"hoist_invariants"> {
  let summary = "Moves what does not change out of loops";
  let description = [{
    Like `transform.apply_licm` on each `scf.for` inside the targets, but a read
    of a tensor, or an integer division, leaves only a loop that is sure to run.
    Before a loop that does not, it could be out of bounds, or by zero.

    #### Return modes

    Reads its handle, and all others stay valid. Fails silenceably if a target
    is not isolated from above.
  }];
}

def LowerForallsOp : Baton_ScopeOp<"lower_foralls"> {
  let summary = "Turns bufferized foralls into sequential or OpenMP loops";
  let description = [{
    If the target machine has several `threads`, each outermost `scf.forall`
    inside the targets becomes an OpenMP loop on that many. Every other one
    becomes a nest of `scf.for`. A forall on tensors is left alone.

    #### Return modes

    Reads its handle; the foralls leave theirs, and handles into their bodies
    stay valid. Fails silenceably if a target is not isolated from above.
  }];
}

def PlaceBuffersOp : Baton_ScopeOp<"place_buffers"> {
  let summary = "Hoists temporary buffers, picks stack or heap, and frees them";
  let description = [{
    Hoists each `memref.alloc` and `memref.alloca` out of sequential loops, as
    far as its function or its OpenMP thread. A dynamic size with a constant
    bound counts as that bound. Buffers of at most `buffer_limit` bytes go on
    the stack, smallest first, until they take `frame_limit` bytes; the others
    go on the heap and are freed after their last use. All are aligned to 64
    bytes.

    A buffer that is yielded or returned stays where it is. Unless the payload
    frees it, `bufferization.dealloc` ops are added that do.

    #### Return modes

    Reads its handle; all ops inside a target leave theirs. Fails silenceably
    if a target is not isolated from above, and definitely if a buffer travels round
    a loop made of branches.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>,
                        "65536">:$buffer_limit,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>,
                        "262144">:$frame_limit);
}

def OutlineKernelsOp : Baton_ScopeOp<"outline_kernels"> {
  let summary = "Gives each loop nest of a long function a function of its own";
  let description = [{
    LLVM's time is quadratic in the loops of one function. Where a block of a
    `func.func`, or of the `scf.for`, `scf.if` and `scf.while` ops in one, has
    more than `limit` kernels, this replaces each by a call. A kernel is a loop
    nest with the code that leads up to it, or a long run of code that is in no
    loop. Equal kernels, such as a model's repeated layers, share one function.

    A new function is private and is never inlined. It has its own constants,
    its own views, and the stack buffers that only it uses. Its arguments are
    marked `llvm.noalias` where they are known not to overlap.

    Use it after `place_buffers`. An op that calls a function, or that frees or
    makes a buffer which others use, stays where it is.

    #### Return modes

    Reads its handle; the ops that move leave theirs. Fails silenceably if a
    target is not a module.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>,
                        "16">:$limit);
}

def ApplyPipelineOp : Baton_ScopeOp<"apply_pipeline"> {
  let summary = "Runs a pass pipeline without consuming the handle";
  let description = [{
    Runs `pipeline`, in `mlir-opt`'s syntax, on each target, and verifies the
    target once, at the end. Adjacent string literals are joined.

    ```mlir
    transform.baton.apply_pipeline "cse, func.func(lower-affine)" to %module
    ```

    #### Return modes

    Reads its handle, which stays valid. Passes do not say what they replace, so
    all ops and values inside a target leave their handles; a target inside
    another is skipped. Fails silenceably if a target is not isolated from
    above or holds this op, and definitely if the pipeline is malformed, a
    pass fails, or its patterns pass the [limit](limits.md).
  }];
  let arguments = (ins StrAttr:$pipeline, TransformHandleTypeInterface:$target);
  let assemblyFormat = [{
    custom<Pipeline>($pipeline) `to` custom<Handle>($target, type($target))
    attr-dict
  }];
}

def HideOperandsOp : Baton_ScopeOp<"hide_operands"> {
  let summary = "Keeps passes from folding the given ops";
  let description = [{
    Most passes fold the ops that they meet, and some folds are
    [wrong](soundness.md). This passes each scalar or vector operand of the targets
    through an identity that no fold or pattern sees through, until
    `transform.baton.reveal_operands`.

    #### Return modes

    Reads its handle, which may be empty, and always succeeds.
  }];
}

def RevealOperandsOp : Baton_ScopeOp<"reveal_operands"> {
  let summary = "Removes the identities of hide_operands, after the conversions";
  let description = [{
    Also does the work of `-reconcile-unrealized-casts`.

    #### Return modes

    Reads its handle; all ops inside a target leave theirs. Fails silenceably if
    a target is not isolated from above.
  }];
}

def ApplyExpandArithmeticPatternsOp : Baton_PatternsOp<"expand_arithmetic"> {
  let summary = "Spells out the arithmetic that upstream gets wrong";
  let description = [{
    Among it are `arith.truncf` with a rounding mode, `math.clampf`, `math.isinf`,
    and affine maps that divide by a value. [Soundness](soundness.md) has the list.
  }];
}

def ApplyExpandVectorsPatternsOp : Baton_PatternsOp<"expand_vectors"> {
  let summary = "Spells out the vector ops that upstream lowers wrongly";
  let description = [{
    Most are masked: a maximum, a contraction, a gather. These patterns go before
    upstream's own, where one set has both.
  }];
}

def ApplyExpandAccessesPatternsOp : Baton_PatternsOp<"expand_accesses"> {
  let summary = "Spells out the accesses to buffers that upstream lowers wrongly";
  let description = [{
    A transfer of elements such as `i1` goes element by element, a gather from a
    strided buffer reads a dense copy, and a subview that drops only some of its
    unit dimensions gets explicit strides.
  }];
}

def ApplyExpandControlFlowPatternsOp : Baton_PatternsOp<"expand_control_flow"> {
  let summary = "Spells out the control flow that upstream lowers wrongly";
  let description = [{
    A loop over a narrow integer gets a variable of 64 bits, which cannot wrap, and
    an `scf.index_switch` compares all the bits of its argument.
  }];
}

def ApplyRoundSharedProductsPatternsOp
    : Baton_PatternsOp<"round_shared_products"> {
  let summary = "Keeps the products that others share from being contracted";
  let description = [{
    A product that is a structured op's result, or that several of its elements
    add or subtract, such as a row's mean, must be the same number for all. This
    follows it with a fence that LLVM does not contract to FMA across. Use it after
    bufferization.
  }];
}

def ApplyLowerCopiesPatternsOp : Baton_PatternsOp<"lower_copies"> {
  let summary = "Splits strided copies into contiguous ones";
  let description = [{
    Turns each `memref.copy` that is not contiguous into loops around copies of
    its contiguous runs, or around loads and stores. What is left converts to
    `memcpy`, and needs no runtime library.
  }];
}

def ApplyDecomposeSoftmaxPatternsOp : Baton_PatternsOp<"decompose_softmax"> {
  let summary = "Turns a softmax on tensors or on buffers into generics";
  let description = [{
    The generics are on tensors either way, so bufferization must follow.
  }];
}

def ApplyLowerExpansionsPatternsOp : Baton_PatternsOp<"lower_expansions"> {
  let summary = "Spells out the strides of dynamic expansions";
  let description = [{
    Turns each `memref.expand_shape` with a dynamic result into a
    `memref.reinterpret_cast`. `-expand-strided-metadata` crashes on a dimension
    that is split into two dynamic ones.
  }];
}

def ApplySplatToFillPatternsOp : Baton_PatternsOp<"splat_to_fill"> {
  let summary = "Turns splats into fills";
  let description = [{
    Unlike a `tensor.splat`, a `linalg.fill` can be fused and vectorized.
  }];
}

def ApplyCallLibmPatternsOp : Baton_PatternsOp<"call_libm"> {
  let summary = "Turns the named math ops into calls to libm";
  let description = [{
    Applies to a module, to which it adds the declarations. Vectors are taken
    apart. An op that libm has no function for is left alone.

    ```mlir
    transform.apply_patterns.baton.call_libm ["math.expm1"]
    ```
  }];
  let arguments = (ins StrArrayAttr:$names);
  let assemblyFormat = "$names attr-dict";
}

#endif // BATON_TRANSFORMOPS_EXPORTOPS_TD
