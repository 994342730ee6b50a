// Constants about caches and memory.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

module attributes {transform.with_named_sequence} {
  // == The hardware

  // Bits in a cache line.
  transform.baton.constant @baton_cache_line_bits = 512

  // Bytes. Addresses this far apart fall in the same set of L1.
  transform.baton.constant @baton_page_bytes = 4096

  // == Where the panel lives

  // Bytes. A panel this small stays in L1 beside the rows and the results.
  transform.baton.function @baton_panel_bytes_in_l1(nest) = "nest->l1 / 2"

  // Bytes. A panel or a strip this small stays in L2 beside them.
  transform.baton.function @baton_panel_bytes_in_l2(nest) = "nest->l2 / 2"

  // Bytes. What a block of strips may take of L2, with room for the next to arrive.
  transform.baton.function @baton_block_bytes(nest) = "nest->l2 / 3"

  // Bytes. Much of a panel this small is still in L2 on the next call.
  transform.baton.function @baton_panel_bytes_near_l2(nest) = "2 * nest->l2"

  // Bytes. Many rows read a panel this small in place from L3, with no blocking.
  transform.baton.function @baton_panel_bytes_unblocked(nest) = "6 * nest->l2"

  // Bytes. One tile of rows keeps up with L3 on a panel this small, with no help.
  transform.baton.function @baton_panel_bytes_in_one_pass(nest) = "12 * nest->l2"

  // Bytes. A larger panel comes from memory.
  transform.baton.function @baton_panel_bytes_in_l3(nest) = "16 * nest->l2"

  // == Packing. A copy waits for memory, where reading in place overlaps that wait with arithmetic.

  // Rows that use each element of the panel.
  transform.baton.constant @baton_reuse_that_repays_packing = 96

  // The same, for a panel that comes from memory.
  transform.baton.constant @baton_reuse_that_repays_packing_from_memory = 144

  // With short vectors, one row counts as this many, as its arithmetic takes longer.
  transform.baton.constant @baton_short_vector_reuse_factor = 3

  // Bits of one of the panel's rows that are copied at a time. Memory is slow to give shorter runs.
  transform.baton.constant @baton_packed_run_bits = 2304

  // Strips that are copied at a time where their lines would fall in one set of L1.
  transform.baton.constant @baton_crowded_strips = 4

  // Strips that are copied at a time, for the tuner.
  transform.baton.constant @baton_packed_strips_options = "[1, 2, 4]"

  // Elements. An input that the rows read at this stride misses the cache at every step.
  transform.baton.constant @baton_long_column_stride = 256

  // Elements. At a multiple of this stride, its lines also evict each other, so it is transposed first.
  transform.baton.constant @baton_crowding_stride = 128

  // Strips that read the transposed copy.
  transform.baton.constant @baton_strips_that_repay_transposing = 4

  // == Reading a far panel in place. The fewer the rows, the closer to the order of its memory it must be read.

  // Rows that use each element of the panel: up to each of these, and then any more.
  transform.baton.constant @baton_in_place_reuse = "[2, 4, 8, 32]"

  // Terms in a block of the reduction, for each of those five.
  transform.baton.constant @baton_in_place_depth = "[8, 16, 64, 128, 256]"

  // Terms. The least for a panel that is near L2.
  transform.baton.constant @baton_near_panel_depth = 64

  // Rows. So few read the panel as fast as it comes, and prefetching only adds work.
  transform.baton.constant @baton_very_few_rows = 2

  // Rows. So few need blocks on any far panel, unless they take it in one pass.
  transform.baton.constant @baton_few_rows = 8

  // Bits across. A strip of a cache line or so is too thin to read far down at a time.
  transform.baton.constant @baton_thin_strip_bits = 768

  // Rows. With more, there is enough arithmetic to hide that.
  transform.baton.constant @baton_thin_strip_rows = 32

  // Terms in a block of such a strip.
  transform.baton.constant @baton_thin_strip_depth = 16

  // Bits across. The hardware prefetches a strip of three cache lines or more by itself.
  transform.baton.constant @baton_wide_strip_bits = 1536

  // Terms. It does so down a reduction of up to this many.
  transform.baton.constant @baton_one_pass_terms = 1536

  // Terms in a block of the reduction, for the tuner.
  transform.baton.constant @baton_depth_options = "[8, 16, 32, 64, 128, 256, 512, 1024]"

  // Strips. How far ahead a thin strip is prefetched; other panels are one strip ahead.
  transform.baton.constant @baton_thin_strips_ahead = 4

  // Strips. The same where one tile of rows uses each strip, and so passes it sooner.
  transform.baton.constant @baton_one_tile_strips_ahead = 2

  // The same, for the tuner.
  transform.baton.constant @baton_strips_ahead_options = "[0, 1, 2, 4]"

  // == Depthwise convolutions. The image stays in L1 from row to row in a strip of a cache line or two.

  // Sets of L1. A row's pitch in cache lines shares a factor with this, by which it crowds them.
  transform.baton.constant @baton_image_sets = 16

  // The most crowding at which a strip of one line stays in L1.
  transform.baton.constant @baton_crowding_for_one_line = 2

  // The same for two lines. With more, no narrow strip does.
  transform.baton.constant @baton_crowding_for_two_lines = 8

  // Bytes. A larger image is taken row by row, so that it comes from memory once.
  transform.baton.function @baton_image_bytes_by_strips(nest) = "4 * nest->l2"

  // == Versions for a dynamic number of rows

  // Rows. Up to this many, a matmul is bound by reading its panel.
  transform.baton.constant @baton_few_rows_version = 4

  // Rows. Up to this many, packing the panel does not pay.
  transform.baton.constant @baton_some_rows_version = 48

  // Images. A depthwise convolution's batch up to this may stay in cache.
  transform.baton.constant @baton_small_batch_version = 2

  // == Chains of stages that share a loop over rows

  // A chain has a contraction if all its rows read this many times the bytes that one row owns.
  transform.baton.constant @baton_contraction_sharing_factor = 8

  // Bytes of one operand in a block of such a chain. Several operands must stay in L2.
  transform.baton.function @baton_chain_bytes_in_l2(nest) = "nest->l2 / 4"

  // Rows. A dynamic number of rows goes in blocks that tiles of 4, 6 or 12 rows all divide.
  transform.baton.constant @baton_block_rows_multiple = 12

  // Rows in such a block, for the tuner.
  transform.baton.constant @baton_block_rows_options = "[32, 48, 64, 96, 128, 192, 256, 512]"

  // Rows in such a block: enough to repay packing.
  transform.baton.constant @baton_fewest_block_rows = 96

  // Bytes of one operand in a block of any other chain. Several operands must stay in L1.
  transform.baton.function @baton_chain_bytes_in_l1(nest) = "nest->l1 / 4"

  // Rows in such a block. More would save no further overhead.
  transform.baton.constant @baton_most_group_rows = 16

  // The same, for the tuner.
  transform.baton.constant @baton_group_rows_options = "[1, 2, 4, 8, 16, 32, 64]"
}
