// How the register tiles of a matmul or a convolution use the caches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  transform.named_sequence @baton_choose_blocking(%op: !op {transform.readonly}, %nest: !record {transform.readonly},
      %panel: !record {transform.readonly}, %tile: !record {transform.readonly}) -> !record {
    %strip = transform.baton.call @baton_describe_strip(%nest, %panel, %tile)
    // Otherwise a strip stays in cache while all rows pass by.
    %by_rows = transform.baton.choose "by_rows" for %op means "whether the loop over rows is outside that over strips"
        from "%tile->strips > 1 ? [0, 1] : 0" default "@baton_goes_by_rows(%nest, %panel, %tile)"
    %pack = transform.baton.choose "pack" for %op means "whether the panel is packed"
        from "cases(%strip->is_gathered: 1, %panel->exists and %panel->reuse > 1: [0, 1], else: 0)"
        default "%strip->is_gathered or"
                "%panel->exists and %tile->strips > 1 and not %by_rows and (%panel->repays_packing or %strip->is_crowded)"
    %depth = transform.baton.choose "depth" for %op means "the iterations in a block of the reduction, or 0 for all"
        from "[0, [d for d in @baton_depth_options"
             "     if d < %nest->sizes[%panel->depth_loop] and %panel->bytes > %nest->l1]]"
        default "@baton_block_depth(%nest, %panel, %tile, %strip)"
    %together = transform.baton.choose "together" for %op means "the strips that are packed at a time"
        from "%pack and not %by_rows ? min(@baton_packed_strips_options, %tile->strips) : 1"
        default "%pack and not %by_rows ? @baton_packed_strips(%nest, %panel, %tile, %strip) : 1"
    // Such as a transposed A.
    %by_columns = transform.baton.eval
        "[i for i in %nest->inputs if %nest->stride[i, %panel->column] == 0 and len(%nest->reductions) == 1"
        "    and %tile->strips > 1 and abs(%nest->stride[i, %panel->depth_loop]) >= @baton_long_column_stride][:1]"
    %turn = transform.baton.choose "turn" for %op means "whether an input that is read down its columns is transposed first"
        from "range(len(%by_columns) + 1)"
        default "len(%by_columns) > 0 and %tile->strips >= @baton_strips_that_repay_transposing and"
                "all(%nest->stride[%by_columns, %panel->depth_loop] % @baton_crowding_stride == 0)"
    %cache = transform.baton.record
        strip = %strip,
        depth = %depth,
        transposes = %turn,
        transposed_input = %by_columns,
        packs = %pack,
        // The columns that all rows pass by before the next are taken, or 0 for all.
        columns = "%by_rows ? 0 : %together * %tile->columns"
    transform.yield %cache : !record
  }

  transform.named_sequence @baton_describe_strip(%nest: !record {transform.readonly},
      %panel: !record {transform.readonly}, %tile: !record {transform.readonly}) -> !record {
    %strip = transform.baton.record
        bytes = "%panel->column_bytes * %tile->columns",
        bits_across = "%tile->columns * %nest->element_bits",
        is_contiguous = "%panel->stride[%panel->column] == 1",
        is_gathered = "%panel->exists and %panel->stride[%panel->column] > @baton_longest_shuffled_stride",
        is_thin = "%panel->is_far and bits_across <= @baton_thin_strip_bits and len(%nest->reductions) == 1 and"
                  "%panel->reuse > @baton_very_few_rows and %panel->reuse <= @baton_thin_strip_rows",
        // The lines of a thin strip fall in one set of L1 if its rows are whole pages apart.
        is_crowded = "is_thin and %panel->reuse > @baton_few_rows and"
                     "@baton_bytes(%nest, %panel->stride[%panel->depth_loop]) % @baton_page_bytes == 0",
        // One tile of rows keeps up with L3 on a wide strip, with no blocks and no prefetches.
        takes_one_pass = "%panel->reuse > @baton_very_few_rows and %panel->reuse <= min(%tile->rows, @baton_few_rows) and"
                         "bits_across >= @baton_wide_strip_bits and %nest->extents[%panel->column] != dynamic and"
                         "%panel->bytes <= @baton_panel_bytes_in_one_pass(%nest) and"
                         "@baton_terms(%nest) <= @baton_one_pass_terms"
    transform.yield %strip : !record
  }

  // A small panel stays in L1 whole, and then the results can be written row by row.
  transform.baton.function @baton_goes_by_rows(nest, panel, tile) =
      "let image_bytes = @baton_bytes(nest, panel->reuse * nest->sizes[panel->column])"
      "in cases(tile->strips == 1: false,"
      "         tile->is_narrow: image_bytes > @baton_image_bytes_by_strips(nest),"
      "         else: panel->bytes <= @baton_panel_bytes_in_l1(nest))"

  // The reduction goes in blocks where few rows read a far panel in place, and where a strip is too long for L2.
  transform.baton.function @baton_block_depth(nest, panel, tile, strip) =
      "let extent = nest->sizes[panel->depth_loop],"
      "    is_read_in_place = panel->is_far and tile->strips > 1 and strip->is_contiguous and not strip->takes_one_pass,"
      "    waits = strip->is_thin or panel->reuse <= @baton_few_rows or panel->bytes > @baton_panel_bytes_unblocked(nest),"
      "    is_too_long = strip->bytes > @baton_panel_bytes_in_l2(nest) and all(nest->extents[nest->reductions] != dynamic)"
      "in cases(is_read_in_place and waits: max(1, @in_place_terms(nest, panel, strip) * extent / @baton_terms(nest)),"
      "         is_too_long: ceildiv(extent, ceildiv(strip->bytes, @baton_block_bytes(nest))),"
      "         else: 0)"

  transform.baton.function private @in_place_terms(nest, panel, strip) =
      "let usual = @baton_in_place_depth[sum(panel->reuse > @baton_in_place_reuse)]"
      "in cases(strip->is_thin: @baton_thin_strip_depth,"
      "         panel->bytes <= @baton_panel_bytes_near_l2(nest): max(usual, @baton_near_panel_depth),"
      "         else: usual)"

  // Narrow strips are packed several at a time, as long as they stay in L2.
  transform.baton.function @baton_packed_strips(nest, panel, tile, strip) =
      "cases(not strip->is_contiguous: 1,"
      "      strip->is_crowded: min(@baton_crowded_strips, tile->strips),"
      "      panel->bytes <= nest->l2: 1,"
      "      else: clamp(min(@baton_packed_run_bits / strip->bits_across, @baton_block_bytes(nest) / strip->bytes),"
      "                  1, tile->strips))"
}
