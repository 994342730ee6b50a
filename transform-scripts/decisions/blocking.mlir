// How the register tiles of a matmul or a convolution use the caches.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the `cache` record: the `depth` of a block of the reduction, the `columns` in a block of the panel, whether
  // the schedule `packs` the panel, and whether it `transposes` another input first.
  transform.named_sequence @baton_choose_blocking(%op: !op {transform.readonly}, %nest: !record {transform.readonly},
      %panel: !record {transform.readonly}, %tile: !record {transform.readonly}) -> !record {
    %strip = transform.baton.call @baton_describe_strip(%nest, %panel, %tile)
    // With the loop over strips outside, a strip stays in cache while all the rows use it.
    %by_rows = transform.baton.choose "by_rows" for %op means "whether the loop over rows is outside that over strips"
        from "%tile->strips > 1 ? [0, 1] : 0" default "@baton_goes_by_rows(%nest, %panel, %tile)"
    %pack = transform.baton.choose "pack" for %op means "whether the panel is packed"
        from "cases(%strip->is_gathered: 1, %panel->exists and %panel->reuse > 1: [0, 1], else: 0)"
        default "%strip->is_gathered or"
                "%panel->exists and %tile->strips > 1 and not %by_rows and"
                "(%panel->repays_packing or %strip->is_crowded)"
    %depth = transform.baton.choose "depth" for %op means "the iterations in a block of the reduction, or 0 for all"
        from "[0, [d for d in @baton_depth_options"
             "     if d < %nest->sizes[%panel->depth_loop] and %panel->bytes > %nest->l1]]"
        default "@baton_block_depth(%nest, %panel, %tile, %strip)"
        allowing "range(%nest->sizes[%panel->depth_loop] + 1)"
    %together = transform.baton.choose "together" for %op means "the strips that are packed at a time"
        from "%pack and not %by_rows ? min(@baton_packed_strips_options, %tile->strips) : 1"
        default "%pack and not %by_rows ? @baton_packed_strips(%nest, %panel, %tile, %strip) : 1"
    // An input that is read with a long stride along the reduction, such as a transposed A.
    %by_columns = transform.baton.eval
        "[i for i in %nest->inputs if %nest->stride[i, %panel->column] == 0 and len(%nest->reductions) == 1"
        "    and %tile->strips > 1 and abs(%nest->stride[i, %panel->depth_loop]) >= @baton_long_column_stride][:1]"
    %turn = transform.baton.choose "turn" for %op
        means "whether an input that is read down its columns is transposed first"
        from "range(len(%by_columns) + 1)"
        default "len(%by_columns) > 0 and %tile->strips >= @baton_strips_that_repay_transposing and"
                "all(%nest->stride[%by_columns, %panel->depth_loop] % @baton_crowding_stride == 0)"
    %cache = transform.baton.record
        strip = %strip,
        depth = %depth,
        transposes = %turn,
        transposed_input = %by_columns,
        packs = %pack,
        // The columns in one block of the panel, which all the rows use before the next block. 0 means all.
        columns = "%by_rows ? 0 : %together * %tile->columns"
    transform.yield %cache : !record
  }

  // Gives the `strip` record: the size of the part of the panel that one register tile reads, and how it behaves in the
  // cache.
  transform.named_sequence @baton_describe_strip(%nest: !record {transform.readonly},
      %panel: !record {transform.readonly}, %tile: !record {transform.readonly}) -> !record {
    %strip = transform.baton.record
        bytes = "%panel->column_bytes * %tile->columns",
        bits_across = "%tile->columns * %nest->element_bits",
        is_contiguous = "%panel->stride[%panel->column] == 1",
        is_gathered = "%panel->exists and %panel->stride[%panel->column] > @baton_longest_shuffled_stride",
        is_thin = "%panel->is_far and bits_across <= @baton_thin_strip_bits and len(%nest->reductions) == 1 and"
                  "%panel->reuse > @baton_very_few_rows and %panel->reuse <= @baton_thin_strip_rows",
        // If the panel's rows are whole pages apart, all the cache lines of a thin strip map to one set of L1.
        is_crowded = "is_thin and %panel->reuse > @baton_few_rows and"
                     "@baton_bytes(%nest, %panel->stride[%panel->depth_loop]) % @baton_page_bytes == 0",
        // If all the rows fit in one tile and the strip is wide, the hardware prefetcher is enough, so neither blocking
        // nor software prefetching is needed.
        takes_one_pass = "%panel->reuse > @baton_very_few_rows and"
                         "%panel->reuse <= min(%tile->rows, @baton_few_rows) and"
                         "bits_across >= @baton_wide_strip_bits and %nest->extents[%panel->column] != dynamic and"
                         "%panel->bytes <= @baton_panel_bytes_in_one_pass(%nest) and"
                         "@baton_terms(%nest) <= @baton_one_pass_terms"
    transform.yield %strip : !record
  }

  // Whether the loop over rows goes outside the loop over strips. If the whole panel stays in L1, that order costs
  // nothing, and writes the results row by row. A depthwise convolution uses it for a large image.
  transform.baton.function @baton_goes_by_rows(nest, panel, tile) =
      "let image_bytes = @baton_bytes(nest, panel->reuse * nest->sizes[panel->column])"
      "in cases(tile->strips == 1: false,"
      "         tile->is_narrow: image_bytes > @baton_image_bytes_by_strips(nest),"
      "         else: panel->bytes <= @baton_panel_bytes_in_l1(nest))"

  // The iterations of the depth loop in one block of the reduction, or 0 for no blocking. Blocks are used if reading a
  // far panel in place would stall on memory, or if a strip is too large for L2.
  transform.baton.function @baton_block_depth(nest, panel, tile, strip) =
      "let extent = nest->sizes[panel->depth_loop],"
      "    is_read_in_place = panel->is_far and tile->strips > 1 and strip->is_contiguous"
      "                       and not strip->takes_one_pass,"
      "    waits = strip->is_thin or panel->reuse <= @baton_few_rows"
      "            or panel->bytes > @baton_panel_bytes_unblocked(nest),"
      "    is_too_long = strip->bytes > @baton_panel_bytes_in_l2(nest)"
      "                  and all(nest->extents[nest->reductions] != dynamic)"
      "in cases(is_read_in_place and waits: max(1, @in_place_terms(nest, panel, strip) * extent / @baton_terms(nest)),"
      "         is_too_long: ceildiv(extent, ceildiv(strip->bytes, @baton_block_bytes(nest))),"
      "         else: 0)"

  // The terms in one block of the reduction, for a far panel that is read in place.
  transform.baton.function private @in_place_terms(nest, panel, strip) =
      "let usual = @baton_in_place_depth[sum(panel->reuse > @baton_in_place_reuse)]"
      "in cases(strip->is_thin: @baton_thin_strip_depth,"
      "         panel->bytes <= @baton_panel_bytes_near_l2(nest): max(usual, @baton_near_panel_depth),"
      "         else: usual)"

  // How many strips to pack together. Narrow strips are packed several at a time, as long as the copy stays in L2.
  transform.baton.function @baton_packed_strips(nest, panel, tile, strip) =
      "cases(not strip->is_contiguous: 1,"
      "      strip->is_crowded: min(@baton_crowded_strips, tile->strips),"
      "      panel->bytes <= nest->l2: 1,"
      "      else: clamp(min(@baton_packed_run_bits / strip->bits_across, @baton_block_bytes(nest) / strip->bytes),"
      "                  1, tile->strips))"
}
