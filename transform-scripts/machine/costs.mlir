// The costs by which the default schedule compares its options.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

module attributes {transform.with_named_sequence} {
  // == Choosing the lane loop. Costs are relative, in units of which a plain term takes @baton_term_cost.

  // Cost units. This defines the scale: the cost of one term whose operands are all contiguous or broadcast along the
  // lanes.
  transform.baton.constant @baton_term_cost = 1000

  // Cost units per term, for each element of an input's short stride along the lanes. A stride of n needs n vector
  // loads, and shuffles to combine them.
  transform.baton.constant @baton_shuffled_read_cost = 1500

  // Cost units for transposing one element of an input that has a long stride along the lanes. It is paid once, so it
  // is divided among the terms that use the element.
  transform.baton.constant @baton_transposed_read_cost = 8000

  // Cost units for transposing one result that is not contiguous along the lanes. It is paid once, so it is divided
  // among the terms of that result.
  transform.baton.constant @baton_transposed_write_cost = 12000

  // Cost units for the horizontal sum that ends a reduction across lanes. It is paid once for each result, so it is
  // divided among the vectors of terms in that result.
  transform.baton.constant @baton_lane_sum_cost = 8000

  // Cost units per term of a reduction across lanes. It breaks a near tie in favour of a parallel lane loop, which
  // fuses its epilogue better.
  transform.baton.constant @baton_lane_sum_penalty = 100

  // Percent of the cheapest lane loop's cost. The tuner is offered only the loops up to this, as costlier ones are
  // unlikely to win.
  transform.baton.constant @baton_costliest_lane_loop_percent = 200

  // == Choosing the register tile, by the time of one step of its reduction

  // Sixteenths of a cycle for each FMA, because a core issues two FMAs per cycle.
  transform.baton.constant @baton_fma_cost = 8

  // Sixteenths of a cycle for each load, because a core issues two loads per cycle.
  transform.baton.constant @baton_load_cost = 8

  // Sixteenths of a cycle. An FMA takes four cycles and the next step needs its result, so no step is faster than this.
  transform.baton.constant @baton_fma_latency = 64

  // Accumulators. A tile with fewer is charged for stalls on FMA latency. In theory eight would hide it, but in
  // practice it takes a dozen.
  transform.baton.constant @baton_accumulators_that_hide_latency = 12

  // Sixteenths of a cycle that each load adds to a step, even if FMAs are the bottleneck. It favours tiles that load
  // less.
  transform.baton.constant @baton_load_overhead = 1

  // Sixteenths of a cycle that each vector load from a far panel adds to a step. It is more than for other loads,
  // because the data comes from beyond L2.
  transform.baton.constant @baton_far_load_overhead = 6

  // Sixteenths of a cycle in each step, for the loop's own increment and branch.
  transform.baton.constant @baton_loop_overhead = 2

  // Percent of the default register tile's cost. The tuner is offered only the tiles up to this, as costlier ones are
  // unlikely to win.
  transform.baton.constant @baton_costliest_tile_percent = 125

  // == Splitting off a result's last columns

  // Percent of the cost without a split. Leftover columns are split off only if the cost falls to this, because the
  // extra code cancels a smaller gain.
  transform.baton.constant @baton_leftover_split_percent = 96

  // Rows. Leftover columns are split off only if there are at least this many rows. With fewer, they could not fill a
  // vector along the rows either.
  transform.baton.constant @baton_fewest_leftover_rows = 16

  // == Threads

  // Iterations, over all of an op's loops. A smaller op stays on one thread, because it would finish before the others
  // had started.
  transform.baton.constant @baton_least_threaded_work = 100000

  // Iterations per cycle. A rough speed of one thread, which converts an op's work into cycles.
  transform.baton.constant @baton_points_per_cycle = 16

  // Bytes per cycle. How fast a thread reads an operand that every thread needs in full. That time does not shrink with
  // more threads.
  transform.baton.constant @baton_shared_bytes_per_cycle = 16

  // A factor on the op's single-threaded time. It is the cost of a loop with fewer iterations than there are threads,
  // and is high so that any other loop is preferred.
  transform.baton.constant @baton_idle_threads_factor = 4

  // Elements. Threads that write short runs of the result share cache lines. Runs of this length are charged the op's
  // whole single-threaded time, and longer runs proportionally less.
  transform.baton.constant @baton_short_run_elements = 8

  // Loops. In an op with more loops than a matmul, a dynamic first loop is assumed to be a batch. A batch is often 1,
  // so the threads avoid that loop.
  transform.baton.constant @baton_most_loops_without_batch = 3
}
