// Reductions whose lanes each hold a result: matmuls, convolutions, pooling.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The register tile is some rows by some vectors of columns. The panel is the
// input that moves with the columns and that the most rows share: a matmul's B,
// a convolution's filter. A strip is as much of it as one tile reads.

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Vectorizes %op along its parallel loop %lane. %sizes are its extents, with a
  // guess for each dynamic one.
  transform.named_sequence @baton_reduce_within_lanes(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %lane: !int {transform.readonly}, %lanes: !int {transform.readonly}) {
    %extents, %kinds, %strides, %inputs, %bits, %l1, %l2 =
        transform.baton.query extents, iterators, strides, inputs, element_bits, l1, l2 of %op
    %n, %loops, %reductions = transform.baton.eval "len(%sizes)", "range(len(%sizes))", "where(%kinds)"
    %others, %moving = transform.baton.eval "[l for l in where(1 - %kinds) if l != %lane]",
        "[i for i in range(%inputs) if %strides[i * %n + %lane] != 0]"
    %panel, %row = transform.include @find_panel_and_rows failures(propagate) (%sizes, %strides, %others, %moving)
        : (!int, !int, !int, !int) -> (!int, !int)
    %steps, %has_panel = transform.baton.eval "abs(%strides[%panel * %n + %loops])", "len(%moving) > 0"
    %uses, %column_bytes = transform.baton.eval "product([%sizes[l] for l in %others if %steps[l] == 0])",
        "%has_panel * product(%sizes[%reductions]) * max(%bits / 8, 1)"
    %panel_bytes = transform.baton.eval "%column_bytes * %sizes[%lane]"
    // Copying waits for memory, where reading in place overlaps it with the sums.
    // Narrower vectors make the sums take longer, and the copy matter less.
    %repays_copy = transform.baton.eval
        "%uses * (%lanes * max(%bits, 32) < 512 ? 3 : 1) >= (%panel_bytes > 16 * %l2 ? 144 : 96)"

    %far, %gathers = transform.baton.eval "%panel_bytes > %l2 / 2 and not %repays_copy",
        "any([i != %panel and abs(%strides[i * %n + %lane]) > 4 for i in %moving]) or"
        " not any(%strides[%inputs * %n + [%lane, %row]] == 1)"
    // In a depthwise convolution the image moves with the columns too. It stays in
    // L1 from row to row in a strip of a cache line or two, unless its pitch maps
    // so narrow a strip to a few sets of the cache. %narrow is that width, or 0.
    %narrow = transform.baton.eval
        "len(%moving) != 2 or %uses == 1 or len(%row) == 0 or %bits < 32 or %extents[%lane] == dynamic ? 0 :"
        "let pitch = abs(sum(%strides[%moving * %n + %row])) * %bits / 512, crowding = gcd(pitch, 16)"
        " in (crowding <= 2 ? 1 : crowding <= 8 ? 2 : 0) * max(1, 512 / (%lanes * %bits))"
    // Rows that each stream through a panel of their own, as in a batch of
    // matrix-vector products, gain nothing from each other.
    %streams = transform.baton.eval "%uses == 1 and product(%sizes[%reductions]) >= 32"
    %rows, %vectors = transform.include @choose_register_tile failures(propagate)
        (%op, %sizes, %lane, %lanes, %row, %far, %gathers, %narrow, %streams)
        : (!op, !int, !int, !int, !int, !int, !int, !int, !int) -> (!int, !int)
    %columns, %strips = transform.baton.eval "min(%vectors * %lanes, %sizes[%lane])",
        "ceildiv(%sizes[%lane], %vectors * %lanes)"

    // A strip stays in cache while all rows pass by. A small panel stays whole,
    // and then the results can be written row by row.
    %by_rows = transform.baton.choose "by_rows" for %op from "%strips > 1 ? [0, 1] : 0"
        default "%strips > 1 and (%narrow ? %uses * %sizes[%lane] * %bits / 8 > 4 * %l2 : %panel_bytes <= %l1 / 2)"
    // A strip of a cache line or so is too thin to read far down at a time.
    %thin = transform.baton.eval "%far and %uses > 2 and %uses <= 32 and %columns * %bits <= 768 and len(%reductions) == 1"
    %deep = transform.baton.eval "%reductions[argmax(%steps[%reductions])]"
    // Its lines then fall in one set of L1 if the pitch is whole pages.
    %crowded = transform.baton.eval "%thin and %uses > 8 and %steps[%deep] * %bits / 8 % 4096 == 0"
    %pack = transform.baton.choose "pack" for %op from "not %has_panel ? 0 : %steps[%lane] > 4 ? 1 : range(1 + (%uses > 1))"
        default "%has_panel and (%steps[%lane] > 4 or %strips > 1 and not %by_rows and (%repays_copy or %crowded))"
    // One tile of rows keeps up with L3 on a wide strip, with no help.
    %in_one_go = transform.baton.eval "%uses > 2 and %uses <= min(%rows, 8) and %columns * %bits >= 1536 and"
        " %panel_bytes <= 12 * %l2 and product(%sizes[%reductions]) <= 1536 and %extents[%lane] != dynamic"
    // Reduce in blocks where a strip is too long for L2, and where few rows read a
    // far panel in place: the fewer, the closer to the order of its memory.
    %depth = transform.baton.choose "depth" for %op
        from "[0, [d for d in [8, 16, 32, 64, 128, 256, 512, 1024] if d < %sizes[%deep] and %panel_bytes > %l1]]"
        default "%far and %strips > 1 and %steps[%lane] == 1 and not %in_one_go"
                "     and (%thin or %uses <= 8 or %panel_bytes > 6 * %l2)"
                "  ? max(1, (%thin ? 16 : %uses > 32 ? 256 : %uses > 8 ? 128 :"
                "            %uses > 4 or %panel_bytes <= 2 * %l2 ? 64 : %uses > 2 ? 16 : 8)"
                "           * %sizes[%deep] / product(%sizes[%reductions])) :"
                "%column_bytes * %columns > %l2 / 2 and all(%extents[%reductions] != dynamic)"
                "  ? ceildiv(%sizes[%deep], ceildiv(%column_bytes * %columns, %l2 / 3)) : 0"
    // Narrow strips are copied several at a time, as memory is slow to give short runs.
    %together = transform.baton.choose "together" for %op from "%pack and not %by_rows ? min([1, 2, 4], %strips) : 1"
        default "not %pack or %by_rows or %steps[%lane] != 1 ? 1 : %crowded ? min(4, %strips) : %panel_bytes <= %l2 ? 1 :"
                "clamp(min(2304 / (%columns * %bits), %l2 / 3 / (%column_bytes * %columns)), 1, %strips)"
    // An input that the rows read down its columns, as in a transposed A, misses
    // the cache at every step. It is turned once, for all strips.
    %upright = transform.baton.eval
        "[i for i in range(%inputs) if %strides[i * %n + %lane] == 0 and len(%reductions) == 1 and %strips > 1"
        "                              and abs(%strides[i * %n + %deep]) >= 256][:1]"
    %turn = transform.baton.choose "turn" for %op from "range(len(%upright) + 1)"
        default "len(%upright) > 0 and %strips >= 4 and all(%strides[%upright * %n + %deep] % 128 == 0)"

    %batches = transform.baton.tile %op
        sizes "[l in %others and %steps[l] != 0 and l not in %row for l in %loops]" fuse
    %blocks = transform.baton.tile %batches sizes "%depth * (%loops == %deep)"
    %turned = transform.include @baton_pack_if failures(propagate) (%blocks, %turn, %upright, %deep)
        : (!op, !int, !int, !int) -> !op
    %stripes = transform.baton.tile %turned sizes "%together * %columns * (%loops == %lane) * (1 - %by_rows)" fuse
    %packed = transform.include @baton_pack_if failures(propagate) (%stripes, %pack, %panel, %lane)
        : (!op, !int, !int, !int) -> !op
    %tiles = transform.baton.tile %packed
        sizes "replace(1 - %kinds, [%lane, %row], [%columns, %rows][:1 + len(%row)])"
        order "[[l for l in %others if l not in %row], %row, %lane]" fuse

    // A short window is unrolled, where its overlapping loads fit in registers.
    %inner = transform.baton.eval "%reductions[-1]"
    %unroll = transform.baton.choose "unroll" for %tiles from "[1, 2, 4, min(%sizes[%inner], 8)]"
        default "%sizes[%inner] <= (len(%moving) > 1 ? 8 * (%vectors == 1) : 4 * (%uses > 1)) ? %sizes[%inner] : 1"
    // How many strips ahead to fetch an unpacked panel, and whether to fetch the
    // next tile's results (1), its other inputs (2), or both.
    %ahead = transform.baton.choose "prefetch" for %tiles from "%panel_bytes > %l1 and not %pack ? [0, 1, 2, 4] : 0"
        default "not %far or %pack or %uses <= 2 or %in_one_go ? 0 : %thin ? 4 : %uses <= %rows ? 2 : 1"
    %stream = transform.baton.choose "stream" for %tiles
        from "len(%row) == 0 ? 0 : range(len(%moving) > 1 ? 4 : 2)" default 0
    %prefetches = transform.baton.eval
        "[%ahead ? [%panel, %ahead * %columns * (%loops == %lane)] : [],"
        " %stream % 2 ? [%inputs, %rows * (%loops == %row)] : [],"
        " %stream / 2 ? [[i, %rows * (%loops == %row)] for i in %moving if i != %panel] : []]"
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      %pieces = transform.include @cut_edge failures(propagate) (%tile, %lane, %lanes, %row, %rows, %far)
          : (!op, !int, !int, !int, !int, !int) -> !op
      transform.baton.vectorize %pieces along %lane lanes %lanes unroll "%unroll * (%loops == %inner)"
          prefetch %prefetches fuse
    }
    transform.yield
  }

  // An edge of unknown size goes in smaller steps, which waste less. But each
  // step over rows would read a %far panel again, so there the edge is one tile,
  // of half the height or of all.
  transform.named_sequence private @cut_edge(%tile: !op {transform.readonly},
      %lane: !int {transform.readonly}, %lanes: !int {transform.readonly}, %row: !int {transform.readonly},
      %rows: !int {transform.readonly}, %far: !int {transform.readonly}) -> !op {
    %extents, %kinds = transform.baton.query extents, iterators of %tile
    %unknown, %loops = transform.baton.eval "(%extents == dynamic) * (1 - %kinds)", "range(len(%extents))"
    %pieces = transform.baton.if "%far and %rows > 2 and any(%unknown[%row]) and not %unknown[%lane]" -> !op {
      %low, %high = transform.baton.specialize %tile loop %row at_most "ceildiv(%rows, 2)"
      %both = transform.merge_handles %low, %high : !op
      transform.yield %both : !op
    } else {
      %steps = transform.baton.tile %tile sizes "%unknown * (%loops == %lane ? 2 * %lanes : 2)" masked fuse
      transform.yield %steps : !op
    }
    transform.yield %pieces : !op
  }

  // The panel among the %moving inputs, and the loop over rows among the %others:
  // the innermost of some length, if possible one that reuses the panel.
  transform.named_sequence private @find_panel_and_rows(
      %sizes: !int {transform.readonly}, %strides: !int {transform.readonly},
      %others: !int {transform.readonly}, %moving: !int {transform.readonly}) -> (!int, !int) {
    %n = transform.baton.eval "len(%sizes)"
    %panel = transform.baton.eval "len(%moving) == 0 ? 0 :"
        "%moving[argmax([product([%sizes[l] for l in %others if %strides[i * %n + l] == 0]) for i in %moving])]"
    %row = transform.baton.eval
        "let reusing = [l for l in %others if %strides[%panel * %n + l] == 0],"
        "    some = len(reusing) > 0 ? reusing : %others"
        " in len(some) == 0 ? [] : some[argmax([min(%sizes[l], 6) * %n + l for l in some])]"
    transform.yield %panel, %row : !int, !int
  }

  // The rows and vectors of the tile that covers the result in the fewest cycles,
  // by default no wider than %narrow if that is not 0.
  transform.named_sequence private @choose_register_tile(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %lane: !int {transform.readonly}, %lanes: !int {transform.readonly},
      %row: !int {transform.readonly}, %far: !int {transform.readonly},
      %gathers: !int {transform.readonly}, %narrow: !int {transform.readonly},
      %streams: !int {transform.readonly}) -> (!int, !int) {
    %extents, %registers = transform.baton.query extents, registers of %op
    %height, %width = transform.baton.eval "product(%sizes[%row])", "ceildiv(%sizes[%lane], %lanes)"
    // Gathering or scattering takes much code. A dynamic width is likely a round
    // one, and each dynamic row takes an address register.
    %widths, %heights = transform.baton.eval
        "[v for v in range(1, min(%width, %gathers ? 1 : 8) + 1)"
        " if %extents[%lane] != dynamic or %far or v == pow2floor(v)]",
        "range(1, min(%height, %streams ? ceildiv(8, %width) : 16,"
        "             %gathers ? 4 : any(%extents[%row] == dynamic) ? 8 : 16) + 1)"
    // A machine with few vector registers keeps a mask in one of them.
    %free = transform.baton.eval "max(%registers - (%registers <= 16 and %extents[%lane] % %lanes != 0), 3)"
    %tall, %wide = transform.baton.eval
        "[[r for r in %heights if (r + 1) * v < %free] for v in %widths]",
        "[[v for r in %heights if (r + 1) * v < %free] for v in %widths]"
    // For the full tiles and the three kinds of edge: a step is bound by its sums,
    // its loads or the latency of one sum, which it takes a dozen to hide in full.
    // Loads cost a little besides, and more from a far panel.
    %costs = transform.baton.eval
        "[let r = %tall[i], v = %wide[i],"
        "     rs = [r, r, %height % r, %height % r], vs = [v, %width % v, v, %width % v],"
        "     across = [%width / v, 1, %width / v, 1], down = [%height / r, %height / r, 1, 1]"
        " in sum((rs * vs > 0) * across * down * (4 * max(2 * rs * vs, 2 * (rs + vs), 12 + rs * vs, 16)"
        "                                          + rs + (%far ? 6 : 1) * vs + 2))"
        " for i in range(len(%tall))]"
    %best = transform.baton.eval "argmin(%costs + max(%costs) * (%narrow > 0) * (%wide > %narrow))"
    %good = transform.baton.eval "where(4 * %costs <= 5 * %costs[%best])"
    %vectors = transform.baton.choose "vectors" for %op from "unique(%wide[%good])" default "%wide[%best]"
    %fitting = transform.baton.eval "[i for i in %good if %wide[i] == %vectors]"
    %rows = transform.baton.choose "rows" for %op from "%tall[%fitting]"
        default "%tall[%fitting[argmin(%costs[%fitting])]]"
    transform.yield %rows, %vectors : !int, !int
  }
}
