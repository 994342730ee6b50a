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
  let summary = "Gives a module's entry function a plain C signature";
  let description = [{
    Renames the entry function, and adds a wrapper with the original name. The
    wrapper takes a pointer for each argument, a pointer for each result, and an
    index for each dynamic extent of the arguments. It calls the entry and
    copies the results to the caller's buffers. All other functions become
    private.

    ```mlir
    transform.baton.export_c %module
    ```

    The module's `baton.entry` attribute gives the entry's name and original
    type. Without that attribute, the entry is the only public function. It may
    already have been bufferized or converted to the LLVM dialect. If
    bufferization has made it write to a tensor argument, the wrapper passes it
    a copy.

    #### Return modes

    All handles stay valid. A module that is already exported is left alone.
    Fails silenceably if a target is not a module, and definitely if there is no
    entry or C cannot pass its types.
  }];
}

def ComputeResultsInPlaceOp : Baton_ScopeOp<"compute_results_in_place"> {
  let summary = "Computes exported results directly in the caller's buffers";
  let description = [{
    Removes the final copy of each result. Run it after
    `transform.baton.export_c` and inlining. It traces a result back through
    inits, loops and reshapes to the `tensor.empty` or `memref.alloc` that it is
    computed in, and replaces that by the caller's buffer. If the result is an
    updated argument, the argument is first copied to that buffer.

    ```mlir
    transform.baton.compute_results_in_place %module
    ```

    The copy stays if the result may share a buffer with another result, or does
    not trace back to a single destination.

    #### Return modes

    Fails silenceably if a target is not isolated from above.
  }];
}

def BundleWritesOp : Baton_ScopeOp<"bundle_writes"> {
  let summary = "Hides long chains of writes from bufferization";
  let description = [{
    One-shot bufferization takes time that is cubic in the number of writes to
    one tensor, and an unrolled tile has many. This op keeps only the last write
    of each chain, and attaches the operands of the others to it. The payload is
    then incomplete, so run only bufferization before
    `transform.baton.unbundle_writes` restores them.

    ```mlir
    transform.baton.bundle_writes %module
    ```

    #### Return modes

    Always succeeds. The hidden writes are erased, and so are dropped from every
    handle that held them.
  }];
}

def UnbundleWritesOp : Baton_ScopeOp<"unbundle_writes"> {
  let summary = "Restores the writes that were hidden from bufferization";
  let description = [{
    Undoes `transform.baton.bundle_writes` after bufferization, by recreating
    the hidden writes on buffers.

    ```mlir
    transform.baton.unbundle_writes %module
    ```

    #### Return modes

    Always succeeds.
  }];
}

def SplitEmptiesOp : Baton_ScopeOp<"split_empties"> {
  let summary = "Duplicates empty and read-only tensors that have many uses";
  let description = [{
    Clones each `tensor.empty` until no clone has more than 16 uses. Consecutive
    uses share a clone. CSE makes all the kernels of a function share one
    `tensor.empty`, and bufferization takes time that is cubic in its uses.
    Constant tensors and `bufferization.to_tensor` ops that are not writable
    cost quadratic time, and are cloned too. No data is copied at run time.

    ```mlir
    transform.baton.split_empties %module
    ```

    #### Return modes

    Always succeeds.
  }];
}

def ReadKeptElementsOp : Baton_ScopeOp<"read_kept_elements"> {
  let summary =
      "Makes bufferization preserve inits that are only partly overwritten";
  let description = [{
    A structured op that writes only a diagonal or a column must preserve the
    rest of its init. Bufferization discards those elements unless the body
    reads the init, so this op adds a dummy read. It protects a vector write to
    part of a tensor in a similar way. Patterns would undo this, so run it
    directly before bufferization.

    ```mlir
    transform.baton.read_kept_elements %module
    ```

    It also copies a returned tensor that may be a constant, or may share its
    buffer with another result.

    #### Return modes

    Always succeeds.
  }];
}

def HoistInvariantsOp : Baton_ScopeOp<"hoist_invariants"> {
  let summary = "Hoists loop-invariant code";
  let description = [{
    Does what `transform.apply_licm` does, for every `scf.for` inside the
    targets, but does not speculate ops that can fault. A tensor read or an
    integer division is hoisted only from a loop that provably runs at least
    once. Otherwise the hoisted op could read out of bounds or divide by zero.

    ```mlir
    transform.baton.hoist_invariants %function
    ```

    #### Return modes

    All handles stay valid. Fails silenceably if a target is not isolated from
    above.
  }];
}

def LowerForallsOp : Baton_ScopeOp<"lower_foralls"> {
  let summary = "Lowers bufferized scf.forall loops to OpenMP or scf.for";
  let description = [{
    If the target machine's `threads` is more than 1, each outermost
    `scf.forall` inside the targets becomes an OpenMP loop on that many threads.
    Every other `scf.forall` becomes a nest of `scf.for`. Loops that still work
    on tensors are left alone.

    ```mlir
    transform.baton.lower_foralls %module
    ```

    #### Return modes

    The lowered loops are dropped from every handle that held them. Handles to
    the ops in their bodies stay valid. Fails silenceably if a target is not
    isolated from above.
  }];
}

def PlaceBuffersOp : Baton_ScopeOp<"place_buffers"> {
  let summary =
      "Hoists temporary buffers, puts them on the stack or heap, and frees them";
  let description = [{
    Hoists each `memref.alloc` and `memref.alloca` out of sequential loops, at
    most to the top of its function or OpenMP thread. A dynamic size with a
    constant upper bound is treated as that bound. All buffers are aligned to 64
    bytes.

    ```mlir
    transform.baton.place_buffers %module {buffer_limit = 4096}
    ```

    Buffers of at most `buffer_limit` bytes (default 65,536) go on the stack,
    smallest first, up to a total of `frame_limit` bytes (default 262,144). The
    others go on the heap, and are freed after their last use.

    A buffer that is yielded or returned is not moved. If the payload does not
    free it, `bufferization.dealloc` ops are added.

    #### Return modes

    All ops inside a target are dropped from every handle that held them. Fails
    silenceably if a target is not isolated from above. Fails definitely if a
    buffer is carried around a loop that is made of unstructured branches.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>,
                        "65536">:$buffer_limit,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>,
                        "262144">:$frame_limit);
}

def OutlineKernelsOp : Baton_ScopeOp<"outline_kernels"> {
  let summary =
      "Moves the loop nests of a long function into functions of their own";
  let description = [{
    LLVM's compile time is quadratic in the number of loops in a function. So if
    a block has more than `limit` kernels (default 16), this op outlines each
    one and replaces it by a call. It looks at the blocks of each `func.func`,
    and of the `scf.for`, `scf.if` and `scf.while` ops in it. A kernel here is a
    loop nest with the code that leads up to it, or a long stretch of code
    outside any loop. Identical kernels, such as the repeated layers of a model,
    share one function.

    ```mlir
    transform.baton.outline_kernels %module
    ```

    Each new function is private and is never inlined. It gets its own copies of
    constants and views, and takes over the stack buffers that only it uses.
    Arguments that are known not to overlap are marked `llvm.noalias`.

    Run it after `transform.baton.place_buffers`. An op is not moved if it calls
    a function, or allocates or frees a buffer that other code uses.

    #### Return modes

    The outlined ops are dropped from every handle that held them. Fails
    silenceably if a target is not a module.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>,
                        "16">:$limit);
}

def MergeBuffersOp : Baton_ScopeOp<"merge_buffers"> {
  let summary = "Merges a function's heap temporaries into one allocation";
  let description = [{
    glibc gives the memory of many freed buffers back to the system, so that
    each call of a model would fault it in again. It keeps the memory of one
    large buffer, up to 32 MiB. This op replaces a function's temporaries by
    views of one such buffer. Those that are never live together share memory.

    ```mlir
    transform.baton.merge_buffers %module {limit = 1048576}
    ```

    It takes each `memref.alloc` that has a static shape, is freed in its own
    block, and is otherwise only passed to calls. So run it after
    `transform.baton.outline_kernels`. A buffer that would end past `limit`
    bytes (default 31 MiB) keeps its own allocation.

    #### Return modes

    The merged allocations and deallocations are dropped from every handle that
    held them. Fails silenceably if a target is not isolated from above.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
      DefaultValuedAttr<ConfinedAttr<I64Attr, [IntNonNegative]>,
                        "32505856">:$limit);
}

def ApplyPipelineOp : Baton_ScopeOp<"apply_pipeline"> {
  let summary = "Runs a pass pipeline without consuming the handle";
  let description = [{
    Runs a pass pipeline, written as for `mlir-opt`, on each target. The target
    is verified once, after the last pass. Adjacent string literals are joined,
    so a pipeline can span lines.

    ```mlir
    transform.baton.apply_pipeline "cse, func.func(lower-affine)" to %module
    ```

    #### Return modes

    The target's handle stays valid. Passes do not report what they replace, so
    all ops and values inside a target are dropped from every handle that held
    them. The handle may be empty. A repeated target is processed once, and a
    target that is nested in another is skipped.

    Fails silenceably if a target is not isolated from above, or contains this
    op. Fails definitely if the pipeline is malformed, a pass fails, the result
    does not verify, or the patterns exceed the [rewrite limit](limits.md).
  }];
  let arguments = (ins StrAttr:$pipeline, TransformHandleTypeInterface:$target);
  let assemblyFormat = [{
    custom<Pipeline>($pipeline) `to` custom<Handle>($target, type($target))
    attr-dict
  }];
}

def HideOperandsOp : Baton_ScopeOp<"hide_operands"> {
  let summary = "Keeps later passes from folding the given ops";
  let description = [{
    Most passes fold every op that they visit, and some upstream folds are
    [wrong](soundness.md). This op routes each scalar or vector operand of the
    targets through an opaque identity op, which no fold or pattern can see
    through. `transform.baton.reveal_operands` removes the identities.

    ```mlir
    transform.baton.hide_operands %ops
    ```

    #### Return modes

    Always succeeds. It affects the targets themselves, and not the ops inside
    them.
  }];
}

def RevealOperandsOp : Baton_ScopeOp<"reveal_operands"> {
  let summary = "Removes the identity ops that hid operands";
  let description = [{
    Undoes `transform.baton.hide_operands` inside the targets. Run it after the
    conversion to LLVM. It also does the work of `-reconcile-unrealized-casts`.

    ```mlir
    transform.baton.reveal_operands %module
    ```

    #### Return modes

    All ops inside a target are dropped from every handle that held them. Fails
    silenceably if a target is not isolated from above.
  }];
}

def ApplyExpandArithmeticPatternsOp : Baton_PatternsOp<"expand_arithmetic"> {
  let summary =
      "Expands the arithmetic that upstream lowers or simplifies wrongly";
  let description = [{
    Rewrites ops such as `arith.truncf` with a rounding mode, `math.clampf`,
    `math.isinf`, and affine maps that divide by a non-constant, in terms of
    simpler ops. [Soundness](soundness.md) has the full list.
  }];
}

def ApplyExpandVectorsPatternsOp : Baton_PatternsOp<"expand_vectors"> {
  let summary = "Expands the vector ops that upstream lowers wrongly";
  let description = [{
    Rewrites them in terms of simpler ops. Most are masked ops, such as a masked
    maximum, contraction or gather. If they are applied together with upstream's
    patterns, these take priority.
  }];
}

def ApplyExpandAccessesPatternsOp : Baton_PatternsOp<"expand_accesses"> {
  let summary = "Expands the buffer accesses that upstream lowers wrongly";
  let description = [{
    A vector transfer of sub-byte elements such as `i1` becomes scalar accesses.
    A gather from a strided buffer reads a dense copy instead. A subview that
    drops only some of its unit dimensions gets explicit strides.
  }];
}

def ApplyExpandControlFlowPatternsOp : Baton_PatternsOp<"expand_control_flow"> {
  let summary = "Expands the control flow that upstream lowers wrongly";
  let description = [{
    A loop over a narrow integer type gets a 64-bit induction variable, which
    cannot wrap around. An `scf.index_switch` is rewritten so that all the bits
    of its argument are compared, and not only the low 32.
  }];
}

def ApplyRoundSharedProductsPatternsOp
    : Baton_PatternsOp<"round_shared_products"> {
  let summary = "Keeps shared products from being contracted into FMAs";
  let description = [{
    An FMA does not round its product, so a product that is contracted in one
    place and not in another has two different values. That matters if the
    product is a structured op's result, or if several elements add or subtract
    it, as they do a row's mean. These patterns put a fence after each such
    product, which stops LLVM from contracting it. Apply them after
    bufferization.
  }];
}

def ApplyLowerCopiesPatternsOp : Baton_PatternsOp<"lower_copies"> {
  let summary = "Splits strided copies into contiguous ones";
  let description = [{
    Turns each non-contiguous `memref.copy` into loops around contiguous copies,
    or around scalar loads and stores. The copies that remain lower to `memcpy`,
    so the kernel does not need MLIR's runtime library.
  }];
}

def ApplyDecomposeSoftmaxPatternsOp : Baton_PatternsOp<"decompose_softmax"> {
  let summary = "Decomposes linalg.softmax into linalg.generic ops";
  let description = [{
    Accepts a softmax on tensors or on buffers. The new ops are on tensors in
    both cases, so bufferization must follow.
  }];
}

def ApplyLowerExpansionsPatternsOp : Baton_PatternsOp<"lower_expansions"> {
  let summary = "Lowers dynamic memref.expand_shape to explicit strides";
  let description = [{
    Turns each `memref.expand_shape` with a dynamic result into a
    `memref.reinterpret_cast`. This avoids a crash of `-expand-strided-metadata`
    on a dimension that is split into two dynamic ones.
  }];
}

def ApplySplatToFillPatternsOp : Baton_PatternsOp<"splat_to_fill"> {
  let summary = "Rewrites tensor.splat as linalg.fill";
  let description = [{
    Unlike a `tensor.splat`, a `linalg.fill` can be fused and vectorized.
  }];
}

def ApplyCallLibmPatternsOp : Baton_PatternsOp<"call_libm"> {
  let summary = "Turns the listed math ops into calls to libm";
  let description = [{
    Apply these patterns to a module, because they add function declarations to
    it. An op on vectors becomes one call for each element. An op that has no
    libm function is left alone.

    ```mlir
    transform.apply_patterns.baton.call_libm ["math.expm1"]
    ```
  }];
  let arguments = (ins StrArrayAttr:$names);
  let assemblyFormat = "$names attr-dict";
}

#endif // BATON_TRANSFORMOPS_EXPORTOPS_TD
