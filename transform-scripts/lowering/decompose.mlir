// Reduces a payload to the ops that schedules and bufferization deal with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Inlines calls, and takes apart the ops that neither bufferize nor become
  // loops as they are. Public functions stay.
  transform.named_sequence @baton_decompose(%module: !op {transform.readonly}) {
    transform.baton.apply_pipeline "inline{default-pipeline=''}, symbol-dce,"
        "convert-elementwise-to-linalg" to %module

    %packs = transform.structured.match ops{["linalg.pack"]} in %module
        : (!op) -> !transform.op<"linalg.pack">
    %pad, %expand, %transpose = transform.structured.lower_pack %packs
        {lowerPadLikeWithInsertSlice = false}
        : (!transform.op<"linalg.pack">)
        -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
            !transform.op<"linalg.transpose">)
    %unpacks = transform.structured.match ops{["linalg.unpack"]} in %module
        : (!op) -> !transform.op<"linalg.unpack">
    %unpacked:4 = transform.structured.lower_unpack %unpacks
        {lowerUnpadLikeWithExtractSlice = false}
        : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
            !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    // A `nofold` pad packs its source, so its copy must outlive the cleanups.
    %pads = transform.structured.match ops{["tensor.pad"]} attributes {nofold} in %module : (!op) -> !op
    %copies = transform.structured.rewrite_in_destination_passing_style %pads : (!op) -> !op
    transform.apply_patterns to %module {
      transform.apply_patterns.baton.decompose_softmax
      transform.apply_patterns.linalg.decompose_pad
      transform.apply_patterns.tensor.decompose_concat
      // Bufferization loses a map's reads of its init.
      transform.apply_patterns.baton.generalize_map
    } : !op
    transform.yield
  }
}
