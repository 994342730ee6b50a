// The costs by which the default schedule compares its options.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

module attributes {transform.with_named_sequence} {
  // == Which loop fills the lanes. Each is a share of the cost of one term.

  // The unit: one term whose operands are contiguous along the lanes, or the same in all of them.
  transform.baton.constant @baton_term_cost = 1000

  // For each element of a short stride: that many vectors are loaded and shuffled.
  transform.baton.constant @baton_shuffled_read_cost = 1500

  // For transposing an input. It is paid once, and shared by all the terms that use the element.
  transform.baton.constant @baton_transposed_read_cost = 8000

  // For transposing a result. It is shared by all the terms of that result.
  transform.baton.constant @baton_transposed_write_cost = 12000

  // For adding up the lanes of a vector. It is shared likewise.
  transform.baton.constant @baton_lane_sum_cost = 8000

  // Breaks a near tie in favour of a result in each lane, which fuses its epilogue better.
  transform.baton.constant @baton_lane_sum_penalty = 100

  // Percent of the least cost. The tuner is offered the loops up to this.
  transform.baton.constant @baton_costliest_lane_loop_percent = 200

  // == One step of a register tile's reduction, in sixteenths of a cycle

  // A core starts two FMAs in a cycle.
  transform.baton.constant @baton_fma_cost = 8

  // It starts two loads too.
  transform.baton.constant @baton_load_cost = 8

  // An FMA takes four cycles, and the next step needs its result.
  transform.baton.constant @baton_fma_latency = 64

  // Accumulators. In theory eight hide that latency; in practice it takes a dozen.
  transform.baton.constant @baton_accumulators_that_hide_latency = 12

  // What a load costs even where FMAs are the limit.
  transform.baton.constant @baton_load_overhead = 1

  // The same for a vector of a panel that is read in place from beyond L2.
  transform.baton.constant @baton_far_load_overhead = 6

  // The loop's own instructions.
  transform.baton.constant @baton_loop_overhead = 2

  // Percent of the least cost. The tuner is offered the tiles up to this.
  transform.baton.constant @baton_costliest_tile_percent = 125

  // == Splitting off a result's last columns

  // Percent of the cost without a split. A smaller gain is lost to the extra code.
  transform.baton.constant @baton_leftover_split_percent = 96

  // Rows. With fewer, the columns that are split off cannot fill a vector either.
  transform.baton.constant @baton_fewest_leftover_rows = 16

  // == Threads

  // Points of the iteration space. A smaller op is done before the threads would have started.
  transform.baton.constant @baton_least_threaded_work = 100000

  // Points that one thread does in a cycle, roughly.
  transform.baton.constant @baton_points_per_cycle = 16

  // Bytes that it reads in a cycle of an operand that every thread needs whole.
  transform.baton.constant @baton_shared_bytes_per_cycle = 16

  // Times the whole work: the cost of a loop that is too short to give each thread an iteration.
  transform.baton.constant @baton_idle_threads_factor = 4

  // Elements. Threads that write runs this short share cache lines, which doubles the op's time.
  transform.baton.constant @baton_short_run_elements = 8

  // Loops. In an op with more, a dynamic first loop is a batch, which is often 1.
  transform.baton.constant @baton_most_loops_without_batch = 3
}
