// Constants about extents, vectors and registers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The defaults were fitted to the kernels in benchmarks/. To change one, define it
// again in your script, or in a file that you pass with -I.

module attributes {transform.with_named_sequence} {
  // == Extents

  // Iterations. What every decision takes an extent of `?` for: large, and a multiple of every tile
  // width.
  transform.baton.constant @baton_dynamic_extent = 768

  // Iterations. A longer loop changes no decision, and the product of several could overflow.
  transform.baton.constant @baton_largest_extent = 65536

  // == Vectors

  // Bits. Narrower elements are mostly widened to this for their arithmetic, so they get no more lanes.
  transform.baton.constant @baton_narrowest_lane_bits = 32

  // Bits. A machine with shorter vectors takes longer over its arithmetic, so copies cost it less.
  transform.baton.constant @baton_widest_vector_bits = 512

  // Elements. An operand with a stride up to this is loaded whole and shuffled. With a longer one it is
  // gathered or transposed.
  transform.baton.constant @baton_longest_shuffled_stride = 4

  // Vector registers. A machine with fewer has no mask registers, and keeps the mask of a ragged edge in
  // a vector.
  transform.baton.constant @baton_fewest_registers_without_mask = 17

  // Vector registers: an accumulator and two inputs. A target with fewer spills.
  transform.baton.constant @baton_smallest_tile_registers = 3

  // == The register tile of a matmul or a convolution

  // Vectors across the tile. A wider one leaves registers for too few rows.
  transform.baton.constant @baton_most_tile_vectors = 8

  // Rows in the tile. More would save few loads, and lengthen the code.
  transform.baton.constant @baton_most_tile_rows = 16

  // Rows, if their number is dynamic. Each then takes an address register.
  transform.baton.constant @baton_most_dynamic_tile_rows = 8

  // Rows, if the tile gathers or scatters. Each such access takes much code.
  transform.baton.constant @baton_most_gathering_tile_rows = 4

  // Iterations. Any loop this long can supply the rows of a tile, so the innermost such loop does.
  transform.baton.constant @baton_enough_rows = 6

  // Terms. Rows that share nothing, and each read this many, gain nothing from being in one tile.
  transform.baton.constant @baton_long_stream = 32

  // Vectors of sums. Such rows get just enough to keep the FMA units busy.
  transform.baton.constant @baton_streaming_accumulators = 8

  // Rows. An edge of unknown size goes in small steps, which waste less.
  transform.baton.constant @baton_edge_rows = 2

  // Vectors across such a step.
  transform.baton.constant @baton_edge_vectors = 2

  // == Unrolling a window

  // Steps. A convolution's window up to this wide is unrolled, as its overlapping loads fit in registers.
  transform.baton.constant @baton_unrolled_window = 4

  // Steps. The same for a depthwise convolution whose tile is one vector wide.
  transform.baton.constant @baton_unrolled_depthwise_window = 8

  // Steps in one trip of the innermost reduction, for the tuner.
  transform.baton.constant @baton_unroll_options = "[1, 2, 4]"

  // == Sums across the lanes

  // Results that are summed side by side, so that they share their last steps and any common input.
  transform.baton.constant @baton_results_at_once = 4

  // The same, for the tuner.
  transform.baton.constant @baton_results_at_once_options = "[1, 2, 4, 8, 16]"

  // Vectors. Rows this long that share nothing are best read one after the other.
  transform.baton.constant @baton_long_row_vectors = 16

  // Results at once, if each row is one vector. Half of the registers hold sums, and half the loads.
  transform.baton.function @baton_one_vector_rows(nest) = "max(nest->registers / 2, 1)"

  // Results at once, if the rows are long and share an input. The other registers hold partial sums.
  transform.baton.function @baton_long_sharing_rows(nest) = "max(nest->registers / 4, 1)"

  // Vector registers that a tile of such sums leaves for its loads.
  transform.baton.constant @baton_spare_registers = 4

  // Vectors of partial sums that hide the latency of one addition.
  transform.baton.constant @baton_independent_sums = 8

  // Vectors. A partial sum of fewer terms does not repay adding it to the others.
  transform.baton.constant @baton_vectors_per_partial_sum = 6

  // Vectors of partial sums for each result, for the tuner.
  transform.baton.constant @baton_partial_sums_options = "[1, 2, 4, 8]"

  // == Elementwise ops

  // Vectors in one step, which share the loop's overhead and hide each other's latency.
  transform.baton.constant @baton_elementwise_vectors = 4

  // The same, for the tuner.
  transform.baton.constant @baton_elementwise_vectors_options = "[1, 2, 4, 8]"

  // The same for a transpose, whose square blocks fill the registers sooner.
  transform.baton.constant @baton_transposing_vectors_options = "[1, 2]"

  // == The final lowering

  // Bits in one vector. LLVM would take minutes over a larger one: tile before vectorizing.
  transform.baton.constant @baton_largest_vector_bits = 4194304
}
