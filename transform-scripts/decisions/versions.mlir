// Whether an op with a dynamic extent is compiled in several versions.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the `loop` whose dynamic extent to branch on at run time, and the upper `limits` of all versions but the
  // last. A matmul needs different schedules for very few, some and many rows. A depthwise convolution needs another
  // one if its batch stays in cache.
  transform.named_sequence @baton_choose_versions(%nest: !record {transform.readonly}) -> !record {
    %versions = transform.baton.record
        has_panel = "len(%nest->inputs) == 2 and any(%nest->stride[1, %nest->reductions] != 0)",
        rows = "has_panel ? @baton_loops_reusing(%nest, 1, %nest->parallel) : []",
        dynamic_loops = "where(%nest->max_extents == dynamic)",
        has_dynamic_rows = "len(rows) == 1 and rows in dynamic_loops",
        is_depthwise = "len(rows) > 1 and all(%nest->stride[0, %nest->parallel] != 0)",
        loop = "has_dynamic_rows ? rows : 0",
        limits = "cases(has_dynamic_rows: [@baton_small_version_rows, @baton_medium_version_rows],"
                 "      is_depthwise and equal(dynamic_loops, [0]): @baton_small_version_images,"
                 "      else: [])"
    transform.yield %versions : !record
  }
}
