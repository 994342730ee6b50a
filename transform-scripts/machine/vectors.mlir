// Constants about extents, vectors and registers.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The defaults were fitted to the kernels in benchmarks/. To change one, define it
// again in your script, or in a file that you pass with -I.

module attributes {transform.with_named_sequence} {
  // == Extents

  // Iterations. The extent that every decision assumes for a `?`. It is large, and a multiple of the usual tile widths.
  transform.baton.constant @baton_dynamic_extent = 768

  // Iterations. Decisions clamp each extent to this. A longer loop would not change them, and a product of several
  // extents could overflow.
  transform.baton.constant @baton_largest_extent = 65536

  // == Vectors

  // Bits. Narrower elements get no more lanes than elements of this width, because their arithmetic is mostly done at
  // this width.
  transform.baton.constant @baton_narrowest_lane_bits = 32

  // Bits. The thresholds for packing are set for vectors of this width. Shorter vectors take longer over the
  // arithmetic, so packing pays sooner.
  transform.baton.constant @baton_widest_vector_bits = 512

  // Elements. An operand with a stride up to this along the lanes is read with whole vector loads and shuffles. With a
  // longer stride, it is gathered or transposed.
  transform.baton.constant @baton_longest_shuffled_stride = 4

  // Vector registers. A machine with fewer, such as one with AVX2, is assumed to have no mask registers. It needs one
  // vector register for the mask of a ragged edge.
  transform.baton.constant @baton_fewest_registers_beside_masks = 17

  // Vector registers. The smallest tile needs an accumulator and two inputs. A target with fewer still gets that tile,
  // and spills.
  transform.baton.constant @baton_smallest_tile_registers = 3

  // == The register tile of a matmul or a convolution

  // Vectors. The widest register tile. A wider one would leave registers for too few rows.
  transform.baton.constant @baton_most_tile_vectors = 8

  // Rows. The tallest register tile. A taller one would save few loads, and make the code longer.
  transform.baton.constant @baton_most_tile_rows = 16

  // Rows. The tallest register tile if the number of rows is dynamic. Each row then needs an address register.
  transform.baton.constant @baton_most_dynamic_tile_rows = 8

  // Rows. The tallest register tile that gathers an input or scatters its result. Each such access takes a lot of code.
  transform.baton.constant @baton_most_gathering_tile_rows = 4

  // Iterations. A loop this long can supply the rows of a good register tile. Longer loops are no better, so the
  // innermost one that is long enough is taken.
  transform.baton.constant @baton_enough_rows = 6

  // Terms. If rows do not reuse the panel and the reduction is at least this long, each row is its own stream from
  // memory, and a tall tile gains nothing.
  transform.baton.constant @baton_long_stream = 32

  // Accumulators. A tile whose rows are separate long streams gets only about this many, which is just enough to keep
  // the FMA units busy.
  transform.baton.constant @baton_streaming_accumulators = 8

  // Rows. A ragged edge of dynamic height is computed in steps of this many. Small steps waste less work past the edge.
  transform.baton.constant @baton_edge_rows = 2

  // Vectors. A ragged edge of dynamic width is computed in steps of this many. Small steps waste less work past the
  // edge.
  transform.baton.constant @baton_edge_vectors = 2

  // == Unrolling a window

  // Iterations. A convolution's innermost window loop is fully unrolled up to this extent, because its overlapping
  // loads then fit in registers.
  transform.baton.constant @baton_unrolled_window = 4

  // Iterations. A depthwise convolution's innermost window loop is fully unrolled up to this extent, if the tile is one
  // vector wide. Such a tile has registers to spare for the overlapping loads.
  transform.baton.constant @baton_unrolled_depthwise_window = 8

  // Iterations. The tuner's options for the unroll factor of the innermost reduction loop.
  transform.baton.constant @baton_unroll_options = "[1, 2, 4]"

  // == Reductions across lanes

  // Results. A reduction across lanes usually computes this many together, so that they share the final horizontal sum
  // and the loads of any common input.
  transform.baton.constant @baton_results_at_once = 4

  // Results. The tuner's options for how many a reduction across lanes computes together.
  transform.baton.constant @baton_results_at_once_options = "[1, 2, 4, 8, 16]"

  // Vectors. A row to be summed is long from this size on. Long rows that share no input are summed one at a time,
  // which reads memory in order.
  transform.baton.constant @baton_long_row_vectors = 16

  // Results. How many are computed together if each sums a single vector. Half of the registers hold the sums, and half
  // the loads.
  transform.baton.function @baton_one_vector_rows(nest) = "max(nest->registers / 2, 1)"

  // Results. How many are computed together if their rows are long and share an input. The other registers are left for
  // partial sums.
  transform.baton.function @baton_long_sharing_rows(nest) = "max(nest->registers / 4, 1)"

  // Vector registers. A reduction across lanes with a 2-d tile of results keeps this many free for its loads.
  transform.baton.constant @baton_spare_registers = 4

  // Accumulators. A reduction across lanes adds partial sums until it has about this many, which hides the latency of
  // an addition.
  transform.baton.constant @baton_independent_sums = 8

  // Vectors of terms. Each partial sum must accumulate at least this many, or combining it with the others costs more
  // than it saves.
  transform.baton.constant @baton_vectors_per_partial_sum = 6

  // Accumulators. The tuner's options for the number of partial sums of each result.
  transform.baton.constant @baton_partial_sums_options = "[1, 2, 4, 8]"

  // == Elementwise ops

  // Vectors. An elementwise op computes this many in each step, so that they share the loop's overhead and hide each
  // other's latency.
  transform.baton.constant @baton_elementwise_vectors = 4

  // Vectors. The tuner's options for how many an elementwise op computes in each step.
  transform.baton.constant @baton_elementwise_vectors_options = "[1, 2, 4, 8]"

  // Vectors. The tuner's options for the width of one step of a transpose. They are small, because its square blocks
  // soon fill the registers.
  transform.baton.constant @baton_transposing_vectors_options = "[1, 2]"

  // == The final lowering

  // Bits. Lowering rejects a larger vector, because LLVM would take minutes to compile it. Tile before vectorizing.
  transform.baton.constant @baton_largest_vector_bits = 4194304
}
