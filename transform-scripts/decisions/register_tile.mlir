// The tile of results that stays in registers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the `tile` record: the `rows`, `vectors` and `columns` of the register tile, and the number of `strips`. The
  // default covers the result in the fewest cycles. Ties go to fewer vectors, and then to fewer rows.
  transform.named_sequence @baton_choose_register_tile(%op: !op {transform.readonly},
      %nest: !record {transform.readonly}, %panel: !record {transform.readonly}) -> !record {
    %tiles = transform.baton.call @list_tiles(%nest, %panel)
    %ranking = transform.baton.record
        narrow = "@narrow_strip_vectors(%nest, %panel)",
        allowed = "where(%tiles->vectors <= narrow or narrow == 0)",
        best = "allowed[argmin(%tiles->costs[allowed])]",
        good = "where(100 * %tiles->costs <= @baton_costliest_tile_percent * %tiles->costs[best])"
    %vectors = transform.baton.choose "vectors" for %op means "the vectors across the register tile"
        from "unique(%tiles->vectors[%ranking->good])" default "%tiles->vectors[%ranking->best]"
        allowing "%tiles->vectors"
    // The good tiles of that width, or all of them if a user has fixed a poor width.
    %fitting = transform.baton.eval "let wide = where(%tiles->vectors == %vectors),"
        "    good = [t for t in %ranking->good if %tiles->vectors[t] == %vectors] in len(good) > 0 ? good : wide"
    %rows = transform.baton.choose "rows" for %op means "the rows of the register tile"
        from "%tiles->rows[%fitting]" default "%tiles->rows[%fitting[argmin(%tiles->costs[%fitting])]]"
        allowing "%tiles->rows"
    %tile = transform.baton.record
        rows = %rows,
        vectors = %vectors,
        columns = "min(vectors * %nest->lanes, %nest->sizes[%panel->column])",
        strips = "ceildiv(%nest->sizes[%panel->column], vectors * %nest->lanes)",
        is_narrow = "%ranking->narrow > 0"
    transform.yield %tile : !record
  }

  // The `rows`, `vectors` and `costs` of every tile that fits in the registers.
  transform.named_sequence private @list_tiles(%nest: !record, %panel: !record) -> !record {
    %tiles = transform.baton.record
        height = "product(%nest->sizes[%panel->row])",
        width = "ceildiv(%nest->sizes[%panel->column], %nest->lanes)",
        gathers = "@gathers(%nest, %panel)",
        streams = "%panel->reuse == 1 and @baton_terms(%nest) >= @baton_long_stream",
        most_rows = "min(height, @baton_most_tile_rows,"
                    "    streams ? ceildiv(@baton_streaming_accumulators, width) : height,"
                    "    cases(gathers: @baton_most_gathering_tile_rows,"
                    "          any(%nest->extents[%panel->row] == dynamic): @baton_most_dynamic_tile_rows,"
                    "          else: height))",
        most_vectors = "gathers ? 1 : min(width, @baton_most_tile_vectors)",
        // A dynamic width is likely to be a round number, which a power of 2 divides.
        takes_any_width = "%nest->extents[%panel->column] != dynamic or %panel->is_far",
        widths = "[v for v in range(1, most_vectors + 1) if takes_any_width or v == pow2floor(v)]",
        needs_mask = "%nest->registers < @baton_fewest_registers_beside_masks and"
                     "%nest->extents[%panel->column] % %nest->lanes != 0",
        registers = "max(%nest->registers - needs_mask, @baton_smallest_tile_registers)",
        rows = "[r for v in widths for r in range(1, most_rows + 1) if @registers(r, v) <= registers]",
        vectors = "[v for v in widths for r in range(1, most_rows + 1) if @registers(r, v) <= registers]",
        costs = "[@baton_tile_cost(%panel, height, width, rows[t], vectors[t]) for t in range(len(rows))]"
    transform.yield %tiles : !record
  }

  // The vector registers that a tile needs: its accumulators, one row of the strip, and one broadcast element of the
  // other input.
  transform.baton.function private @registers(rows, vectors) = "rows * vectors + vectors + 1"

  // The cost, in sixteenths of a cycle, of one step of the reduction over a result of `height` rows by `width` vectors.
  // It adds up the full tiles, the right edge, the bottom edge and the corner.
  transform.baton.function @baton_tile_cost(panel, height, width, rows, vectors) =
      "let down = height / rows, across = width / vectors, bottom = height % rows, right = width % vectors"
      "in down * across * @step_cost(panel, rows, vectors) + down * @step_cost(panel, rows, right)"
      "   + across * @step_cost(panel, bottom, vectors) + @step_cost(panel, bottom, right)"

  // The cost of one step of one tile, which is limited by FMA throughput, load throughput or FMA latency.
  transform.baton.function private @step_cost(panel, rows, vectors) =
      "let fmas = rows * vectors in fmas == 0 ? 0 :"
      "max(fmas * @baton_fma_cost, (rows + vectors) * @baton_load_cost, @baton_fma_latency,"
      "    (fmas + @baton_accumulators_that_hide_latency) * @baton_fma_cost / 2)"
      "+ rows * @baton_load_overhead + vectors * (panel->is_far ? @baton_far_load_overhead : @baton_load_overhead)"
      "+ @baton_loop_overhead"

  // Whether an input besides the panel must be gathered, or the result scattered.
  transform.baton.function private @gathers(nest, panel) =
      "any([abs(nest->stride[i, panel->column]) > @baton_longest_shuffled_stride"
      "     for i in panel->varying_inputs if i != panel->input])"
      "or not any(nest->stride[nest->outputs[0], [panel->column, panel->row]] == 1)"

  // In a depthwise convolution, the image varies along the columns too. This gives the width in vectors of a strip of
  // the image that stays in L1 from one row to the next. It is 0 if there is none, and for other ops.
  transform.baton.function private @narrow_strip_vectors(nest, panel) =
      "let is_depthwise = len(panel->varying_inputs) == 2 and panel->reuse > 1 and len(panel->row) > 0,"
      "    is_plain = nest->element_bits >= @baton_narrowest_lane_bits and nest->extents[panel->column] != dynamic,"
      "    pitch_bits = abs(sum(nest->stride[panel->varying_inputs, panel->row])) * nest->element_bits,"
      "    crowding = gcd(pitch_bits / @baton_cache_line_bits, @baton_image_sets),"
      "    lines = cases(crowding <= @baton_crowding_for_one_line: 1,"
      "                  crowding <= @baton_crowding_for_two_lines: 2,"
      "                  else: 0)"
      "in is_depthwise and is_plain ? lines * max(1, @baton_cache_line_bits / (nest->lanes * nest->element_bits)) : 0"

  // Gives a plan for a ragged tile of dynamic size. Its dynamic `loops` are tiled again in small `steps`, which waste
  // less work. But each step over the rows would read a far panel again, so in that case the tile `stays_whole`, and is
  // compiled in two versions: for up to `half_height` rows, and for more.
  transform.named_sequence @baton_choose_edge(%edge: !op {transform.readonly},
      %nest: !record {transform.readonly}, %panel: !record {transform.readonly},
      %tile: !record {transform.readonly}) -> !record {
    %extents = transform.baton.query extents of %edge
    %plan = transform.baton.record
        loops = "[l for l in %nest->parallel if %extents[l] == dynamic]",
        steps = "[l == %panel->column ? @baton_edge_vectors * %nest->lanes : @baton_edge_rows for l in loops]",
        stays_whole = "%panel->is_far and %tile->rows > @baton_edge_rows and"
                      "any(%panel->row in loops) and %panel->column not in loops",
        half_height = "ceildiv(%tile->rows, 2)"
    transform.yield %plan : !record
  }
}
