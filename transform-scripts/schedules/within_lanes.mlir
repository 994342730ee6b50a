// Reductions whose lanes each hold a result: matmuls, convolutions, pooling.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The register tile is some rows by some vectors of columns. The panel is the
// input that moves with the columns; all rows read the same one.

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Vectorizes %op along its parallel loop %lane. %sizes are its extents, with a
  // guess for each dynamic one.
  transform.named_sequence @baton_reduce_within_lanes(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %lane: !int {transform.readonly},
      %lanes: !int {transform.readonly}) {
    %extents, %kinds, %strides, %inputs, %bits, %l1, %l2 =
        transform.baton.query extents, iterators, strides, inputs, element_bits, l1, l2 of %op
    %n = transform.baton.eval "len(%sizes)"
    %loops, %others, %moving = transform.baton.eval "range(%n)",
        "[l for l in where(1 - %kinds) if l != %lane]",
        "[i for i in range(%inputs) if %strides[i * %n + %lane] != 0]"
    %panel = transform.baton.eval
        "len(%moving) == 0 ? %inputs : %moving[argmax([product([%sizes[l] for l in %others"
        "                                               if %strides[i * %n + l] == 0]) for i in %moving])]"
    %steps = transform.baton.eval "%strides[%panel * %n + %loops]"
    %reusing, %batch = transform.baton.eval "[l for l in %others if %steps[l] == 0]",
                                            "[l for l in %others if %steps[l] != 0]"
    // Rows: the innermost loop of some length, if possible one that reuses the panel.
    %row = transform.baton.eval
        "let some = len(%reusing) > 0 ? %reusing : %others in"
        "len(some) == 0 ? [] : some[argmax([min(%sizes[l], 6) * %n + l for l in some])]"
    %uses, %depth = transform.baton.eval "product(%sizes[%reusing])", "product(%sizes[where(%kinds)])"
    // What a load of the panel costs, against an eighth of a sum: more if each
    // row of tiles fetches it from afar.
    %panel_bytes = transform.baton.eval "%depth * %sizes[%lane] * max(%bits / 8, 1)"
    %repays = transform.baton.eval "%uses >= 96"
    %fetch, %gathers = transform.baton.eval "%panel_bytes > %l2 / 2 and not %repays ? 6 : 1",
        "any([i != %panel and abs(%strides[i * %n + %lane]) > 4 for i in %moving])"
    %rows, %vectors = transform.include @choose_register_tile failures(propagate)
        (%op, %sizes, %lane, %lanes, %row, %fetch, %gathers)
        : (!op, !int, !int, !int, !int, !int, !int) -> (!int, !int)
    %columns = transform.baton.eval "min(%vectors * %lanes, %sizes[%lane])"
    %strip_bytes = transform.baton.eval "%depth * %columns * max(%bits / 8, 1)"

    // A strip of the panel stays in cache while all rows pass by. A panel that
    // fits whole stays too, and then the results are written row by row.
    %by_rows = transform.baton.choose "by_rows" for %op from "%columns < %sizes[%lane] ? [0, 1] : 0"
        default "%columns < %sizes[%lane] and %panel_bytes <= %l1 / 2"
    %pack = transform.baton.choose "pack" for %op from "%panel < %inputs and %uses > 1 ? [0, 1] : 0"
        default "%panel < %inputs and (abs(%steps[%lane]) > 4 or"
                "%columns < %sizes[%lane] and not %by_rows and %repays)"
    // Reduce in blocks where a strip is too long for L2, or where few rows use a
    // large panel, which is then best read in the order of its memory.
    %deep = transform.baton.eval "where(%kinds)[argmax(abs(%steps[where(%kinds)]))]"
    %step_bytes = transform.baton.eval "max(%strip_bytes / %sizes[%deep], 1)"
    %block = transform.baton.choose "depth" for %op
        from "[0, [d for d in [8, 16, 32, 64, 128, 256, 512, 1024] if d < %sizes[%deep] and %panel_bytes > %l1]]"
        default "%uses <= %rows and %panel_bytes > %l2 / 2 and %columns < %sizes[%lane] and abs(%steps[%lane]) == 1"
                "  ? min(%sizes[%deep], %uses > 2 ? 16 : 8) :"
                "%strip_bytes > %l2 / 2 and all(%extents[where(%kinds)] != dynamic)"
                "  ? ceildiv(%sizes[%deep], ceildiv(%sizes[%deep], max(1, %l2 / 3 / %step_bytes))) : 0"
    %inner = transform.baton.eval "where(%kinds)[-1]"
    %unroll = transform.baton.choose "unroll" for %op from "[1, 2, 4, min(%sizes[%inner], 8)]"
        default "%sizes[%inner] <= 4 and len(%moving) < 2 ? %sizes[%inner] : 1"
    %ahead = transform.baton.choose "prefetch" for %op
        from "%panel < %inputs and %panel_bytes > %l1 ? [0, 1, 2, 4] : 0"
        default "%panel == %inputs or %panel_bytes <= %l2 / 2 or %uses <= 2 ? 0 : %uses <= %rows ? 2 : 1"
    %stream = transform.baton.choose "stream" for %op from "len(%row) > 0 ? [0, 1, 2, 3] : 0" default 0
    %prefetches = transform.baton.eval
        "[%ahead and not %pack ? [%panel, %ahead * %columns * (%loops == %lane)] : [],"
        " %stream % 2 ? [%inputs, %rows * (%loops == %row)] : [],"
        " %stream / 2 ? [[i, %rows * (%loops == %row)] for i in %moving if i != %panel] : []]"

    %batches = transform.baton.tile %op sizes "[l in [-1, %batch] and not l in [-1, %row] for l in %loops]" fuse
    %blocks = transform.baton.tile %batches sizes "%block * (%loops == %deep)"
    %strips = transform.baton.tile %blocks sizes "%columns * (%loops == %lane) * (1 - %by_rows)" fuse
    %ready = transform.baton.if %pack -> !op {
      %here = transform.baton.select %strips at "[]"
      %packed = transform.include @baton_pack failures(propagate) (%strips, %panel, %lane, %here)
          : (!op, !int, !int, !op) -> !op
      transform.yield %packed : !op
    } else {
      transform.yield %strips : !op
    }
    %tiles = transform.baton.tile %ready
        sizes "replace(1 - %kinds, [%lane, %row], [%columns, %rows][:1 + len(%row)])"
        order "[[l for l in %others if not l in [-1, %row]], %row, %lane]" fuse
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      // An edge of unknown size goes in smaller steps, which waste less.
      %own = transform.baton.query extents of %tile
      %pieces = transform.baton.tile %tile
          sizes "(%own == dynamic) * (1 - %kinds) * (%loops == %lane ? 2 * %lanes : 2)" masked fuse
      transform.baton.vectorize %pieces along %lane lanes %lanes unroll "%unroll * (%loops == %inner)"
          prefetch %prefetches fuse
    }
    transform.yield
  }

  // The tile that covers the rows and columns in the fewest cycles. One step of
  // a tile is bound by its sums, by its loads, or by the latency of one sum.
  transform.named_sequence private @choose_register_tile(%op: !op {transform.readonly},
      %sizes: !int {transform.readonly}, %lane: !int {transform.readonly},
      %lanes: !int {transform.readonly}, %row: !int {transform.readonly},
      %fetch: !int {transform.readonly}, %gathers: !int {transform.readonly}) -> (!int, !int) {
    %extents, %registers = transform.baton.query extents, registers of %op
    %height, %width = transform.baton.eval "product(%sizes[%row])", "ceildiv(%sizes[%lane], %lanes)"
    // Gathering takes much code. A dynamic width is likely a round one, and each
    // dynamic row takes an address register.
    %widths, %most = transform.baton.eval
        "[v for v in range(1, min(%width, %gathers ? 1 : 8) + 1)"
        " if %extents[%lane] != dynamic or %fetch > 1 or v == pow2floor(v)]",
        "min(%height, %gathers ? 4 : any(%extents[%row] == dynamic) ? 8 : 16)"
    %tall, %wide = transform.baton.eval
        "[[r for r in range(1, %most + 1) if (r + 1) * v < %registers] for v in %widths]",
        "[[v for r in range(1, %most + 1) if (r + 1) * v < %registers] for v in %widths]"
    %costs = transform.baton.eval
        "[let r = %tall[i], v = %wide[i],"
        "     rs = [r, r, %height % r, %height % r], vs = [v, %width % v, v, %width % v],"
        "     across = [%width / v, 1, %width / v, 1], down = [%height / r, %height / r, 1, 1]"
        " in sum((rs * vs > 0) * across * down * (8 * max(rs * vs, rs + vs, 8) + rs + %fetch * vs + 2))"
        " for i in range(len(%tall))]"
    %good = transform.baton.eval "where(4 * %costs <= 5 * min(%costs))"
    %vectors = transform.baton.choose "vectors" for %op from "unique(%wide[%good])" default "%wide[argmin(%costs)]"
    %fitting = transform.baton.eval "[i for i in %good if %wide[i] == %vectors]"
    %rows = transform.baton.choose "rows" for %op from "%tall[%fitting]"
        default "%tall[%fitting[argmin(%costs[%fitting])]]"
    transform.yield %rows, %vectors : !int, !int
  }
}
