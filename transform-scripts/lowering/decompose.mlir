// Reduces a payload to the ops that schedules and bufferization deal with.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  // Inlines calls, and decomposes the ops that cannot be bufferized or lowered to loops directly. Public functions are
  // kept. The reference kernel goes through this too, so nothing is folded.
  transform.named_sequence @baton_decompose(%module: !op {transform.readonly}) {
    transform.baton.apply_pipeline "inline{default-pipeline=''}, symbol-dce" to %module
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.elementwise_to_linalg
      transform.apply_patterns.baton.expand_arithmetic
      transform.apply_patterns.baton.expand_vectors
      transform.apply_patterns.baton.expand_accesses
      transform.apply_patterns.baton.expand_control_flow
      transform.apply_patterns.baton.decompose_softmax
      transform.apply_patterns.baton.decompose_pack
      transform.apply_patterns.baton.decompose_pad
      transform.apply_patterns.tensor.decompose_concat
      // Bufferization loses a map's reads of its init.
      transform.apply_patterns.baton.generalize_map
    } {no_fold}
    %packs = transform.structured.match ops{["linalg.pack", "linalg.unpack"]} in %module : (!op) -> !op
    %count = transform.baton.query count of %packs
    transform.baton.require "%count == 0" else "the tile sizes of a pack must be constants"
    transform.yield
  }
}
