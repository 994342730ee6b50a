// Which loop of a reduction fills the vectors' lanes.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the loop to vectorize along. The default is the legal loop with the lowest cost per term.
  transform.named_sequence @baton_choose_lane_loop(
      %op: !op {transform.readonly}, %nest: !record {transform.readonly}) -> !int {
    %legal = transform.baton.get_vector_loops %op
    %costs = transform.baton.eval "@costs(%nest, %nest->sizes, %legal)"
    %loop = transform.baton.choose "lane_loop" for %op means "the loop that fills the lanes"
        from "%legal[where(100 * %costs <= @baton_costliest_lane_loop_percent * min(%costs))]"
        default "%legal[argmin(%costs)]"
    transform.yield %loop : !int
  }

  // Gives tile sizes that split off a result's last few columns, or an empty list. Leftover columns cost as much as a
  // whole vector, so it can pay to vectorize them along another loop.
  transform.named_sequence @baton_choose_column_split(
      %op: !op {transform.readonly}, %nest: !record {transform.readonly}) -> !int {
    %column = transform.baton.eval
        "[l for l in %nest->loops if %nest->stride[-1, l] == 1 and %nest->extents[l] == %nest->sizes[l]"
        "                            and %nest->sizes[l] > %nest->lanes and %nest->sizes[l] % %nest->lanes > 0][:1]"
    %sizes = transform.baton.if "len(%column) > 0" -> !int {
      %legal = transform.baton.get_vector_loops %op
      %split = transform.baton.record
          width = "%nest->sizes[%column]",
          leftover = "width % %nest->lanes",
          kept = "width - leftover",
          costs = "@costs(%nest, %nest->sizes, %legal)",
          percent = "100 * (@part_cost(%nest, %column, kept, %legal) + @part_cost(%nest, %column, leftover, %legal))"
                    "/ (width * min(costs))",
          keeps_vectors = "kept > %nest->lanes or %legal[argmin(costs)] == %column",
          one_column = "replace(%nest->sizes, %column, 1)",
          has_rows = "product(one_column[%nest->parallel]) >= @baton_fewest_leftover_rows",
          // After a split the other input is read twice, so it must stay in L2.
          stays_cached = "@baton_bytes(%nest, product(one_column)) <= %nest->l2",
          pays = "percent <= @baton_leftover_split_percent and keeps_vectors and has_rows and stays_cached"
      %apart = transform.baton.choose "apart" for %op means "the last columns that are split off and scheduled apart"
          from "%split->percent < 100 ? [0, %split->leftover] : 0"
          default "%split->pays ? %split->leftover : 0"
      %cut = transform.baton.eval "%apart > 0 ? {%column: %split->kept} : []"
      transform.yield %cut : !int
    }
    transform.yield %sizes : !int
  }

  // The cost of one term if `loop` is the lane loop, on the scale of @baton_term_cost. It includes the waste of lanes
  // that stay empty.
  transform.baton.function @baton_lane_loop_cost(nest, sizes, loop) =
      "let vectors = ceildiv(sizes[loop], nest->lanes),"
      "    terms = product(sizes[nest->reductions]),"
      "    reading = sum([@read_cost(nest, sizes, loop, input) for input in nest->inputs]),"
      "    writing = cases("
      "        loop in nest->reductions:"
      "            @baton_lane_sum_penalty + @baton_lane_sum_cost * sizes[loop] / terms / vectors,"
      "        nest->stride[-1, loop] == 1: 0,"
      "        else: @baton_transposed_write_cost / terms)"
      "in (@baton_term_cost + reading + writing) * vectors * nest->lanes / sizes[loop]"

  // The extra cost per term of reading `input` if it is not contiguous along `loop`.
  transform.baton.function private @read_cost(nest, sizes, loop, input) =
      "let stride = abs(nest->stride[input, loop]),"
      "    reusing = @baton_loops_reusing(nest, input, nest->parallel)"
      "in cases(stride <= 1: 0,"
      "         stride <= @baton_longest_shuffled_stride: @baton_shuffled_read_cost * stride,"
      "         else: @baton_transposed_read_cost / product(sizes[reusing]))"

  transform.baton.function private @costs(nest, sizes, loops) =
      "[@baton_lane_loop_cost(nest, sizes, l) for l in loops]"

  // The cost of `width` columns, with the best lane loop for that width.
  transform.baton.function private @part_cost(nest, column, width, loops) =
      "width * min(@costs(nest, replace(nest->sizes, column, width), loops))"
}
