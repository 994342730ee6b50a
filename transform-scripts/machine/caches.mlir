// Constants about caches and memory.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

module attributes {transform.with_named_sequence} {
  // == The hardware

  // Bits. The size of a cache line, which is 64 bytes on most CPUs.
  transform.baton.constant @baton_cache_line_bits = 512

  // Bytes. Addresses that are a multiple of this apart map to the same set of L1, and so evict each other.
  transform.baton.constant @baton_page_bytes = 4096

  // == Which cache holds the panel

  // Bytes. A panel up to this size stays in L1. The other half is left for the other input and the results.
  transform.baton.function @baton_panel_bytes_in_l1(nest) = "nest->l1 / 2"

  // Bytes. A panel or a strip up to this size stays in L2. The other half is left for the other input and the results.
  transform.baton.function @baton_panel_bytes_in_l2(nest) = "nest->l2 / 2"

  // Bytes. The most that one cache block of the panel may take. It leaves room in L2 for the next block to arrive.
  transform.baton.function @baton_block_bytes(nest) = "nest->l2 / 3"

  // Bytes. Much of a panel up to this size is still in L2 from the kernel's previous call, so its blocks can be deeper.
  transform.baton.function @baton_panel_bytes_near_l2(nest) = "2 * nest->l2"

  // Bytes. A panel up to this size comes from L3 fast enough for many rows to read it in place, without blocking the
  // reduction.
  transform.baton.function @baton_panel_bytes_unblocked(nest) = "6 * nest->l2"

  // Bytes. A panel up to this size comes from L3 fast enough for a single row of register tiles, with neither blocking
  // nor prefetching.
  transform.baton.function @baton_panel_bytes_in_one_pass(nest) = "12 * nest->l2"

  // Bytes. A larger panel is assumed not to stay in L3, and to come from main memory.
  transform.baton.function @baton_panel_bytes_in_l3(nest) = "16 * nest->l2"

  // == Packing. The copy stalls on memory, whereas reading in place overlaps that wait with arithmetic.

  // Rows. A panel is worth packing if at least this many rows use each of its elements. With fewer, the copy costs more
  // than it saves.
  transform.baton.constant @baton_reuse_that_repays_packing = 96

  // Rows. The reuse at which a panel that comes from main memory is worth packing. It is higher than for a cached
  // panel, because the copy is slower.
  transform.baton.constant @baton_reuse_that_repays_packing_from_memory = 144

  // A factor on the panel's reuse when deciding whether to pack, if vectors are shorter than @baton_widest_vector_bits.
  // Each row's arithmetic then takes longer, so the copy is relatively cheaper.
  transform.baton.constant @baton_short_vector_reuse_factor = 3

  // Bits. Packing copies about this much of each row of a panel larger than L2 at a time, by taking several strips
  // together. Memory delivers shorter runs slowly.
  transform.baton.constant @baton_packed_run_bits = 2304

  // Strips. How many are packed together if all the rows of a strip map to one set of L1. Copying several at once
  // spreads the reads over more sets.
  transform.baton.constant @baton_crowded_strips = 4

  // Strips. The tuner's options for how many strips are packed together.
  transform.baton.constant @baton_packed_strips_options = "[1, 2, 4]"

  // Elements. An input whose stride along the reduction is at least this, such as a transposed A, misses the cache at
  // every step. It is a candidate for being transposed first.
  transform.baton.constant @baton_long_column_stride = 256

  // Elements. If an input's long stride along the reduction is a multiple of this, its cache lines also evict each
  // other. By default only such an input is transposed first.
  transform.baton.constant @baton_crowding_stride = 128

  // Strips. Each strip reads the whole of the other input, and transposing that input first pays if there are at least
  // this many.
  transform.baton.constant @baton_strips_that_repay_transposing = 4

  // == Reading a far panel: one that is larger than @baton_panel_bytes_in_l2, and is reused too little to repay
  // packing. The fewer rows reuse it, the closer to memory order it must be read.

  // Rows. These limits sort a far panel into five classes by its reuse: up to 2 rows, up to 4, and so on, and more than
  // the last. The class selects an entry of @baton_in_place_depth.
  transform.baton.constant @baton_in_place_reuse = "[2, 4, 8, 32]"

  // Terms in a block of the reduction over a far panel, for each class of @baton_in_place_reuse. Fewer rows do less
  // arithmetic to hide the misses, and so need shallower blocks.
  transform.baton.constant @baton_in_place_depth = "[8, 16, 64, 128, 256]"

  // Terms. The smallest block of the reduction for a panel up to @baton_panel_bytes_near_l2. Such a panel misses L2
  // less often, so it does not need shallower blocks.
  transform.baton.constant @baton_near_panel_depth = 64

  // Rows. With a reuse up to this, the kernel already reads the panel as fast as memory delivers it, so prefetching
  // would only add work.
  transform.baton.constant @baton_very_few_rows = 2

  // Rows. With a reuse up to this, there is too little arithmetic to hide the misses on a far panel. The reduction is
  // then blocked, unless one pass over a wide strip is fast enough.
  transform.baton.constant @baton_few_rows = 8

  // Bits. A strip up to this wide is thin: it uses only a cache line or so of each row of a far panel. It needs shallow
  // blocks and an earlier prefetch.
  transform.baton.constant @baton_thin_strip_bits = 768

  // Rows. A strip is treated as thin only up to this reuse. With more rows, there is enough arithmetic to hide its
  // cache misses.
  transform.baton.constant @baton_thin_strip_rows = 32

  // Terms in a block of the reduction, for a thin strip of a far panel. A shallow block reads the panel nearly in
  // memory order.
  transform.baton.constant @baton_thin_strip_depth = 16

  // Bits. The hardware prefetcher follows a strip that is at least this wide (three cache lines), so a few rows can
  // read it in one pass, with neither blocking nor prefetching.
  transform.baton.constant @baton_wide_strip_bits = 1536

  // Terms. The longest reduction that reads a wide strip in one pass. The hardware prefetcher is not relied on for
  // longer ones.
  transform.baton.constant @baton_one_pass_terms = 1536

  // Terms. The tuner's options for the size of a block of the reduction.
  transform.baton.constant @baton_depth_options = "[8, 16, 32, 64, 128, 256, 512, 1024]"

  // Strips. The prefetch distance for a thin strip of a far panel. The usual distance is one strip, but a thin strip is
  // finished too soon for that.
  transform.baton.constant @baton_thin_strips_ahead = 4

  // Strips. The prefetch distance for a far panel if all the rows fit in one register tile. Each strip is then read
  // only once, and is finished too soon for the usual distance of one.
  transform.baton.constant @baton_one_tile_strips_ahead = 2

  // Strips. The tuner's options for how far ahead the panel is prefetched. 0 turns prefetching off.
  transform.baton.constant @baton_strips_ahead_options = "[0, 1, 2, 4]"

  // == Depthwise convolutions. A strip of the image that is a cache line or two wide stays in L1 from row to row.

  // Sets of L1. An image's crowding is the gcd of this number and the image's row pitch in cache lines. The higher the
  // crowding, the fewer sets its rows map to.
  transform.baton.constant @baton_image_sets = 16

  // Crowding, as defined at @baton_image_sets. Up to this, the image's rows are spread over enough sets of L1 for a
  // strip that is one cache line wide.
  transform.baton.constant @baton_crowding_for_one_line = 2

  // Crowding, as defined at @baton_image_sets. Up to this, a strip that is two cache lines wide stays in L1. Beyond it
  // no narrow strip does, so the tile's width is not restricted.
  transform.baton.constant @baton_crowding_for_two_lines = 8

  // Bytes. A depthwise convolution goes through an image up to this size strip by strip. It goes through a larger one
  // row by row, so that the image is read from memory only once.
  transform.baton.function @baton_image_bytes_by_strips(nest) = "4 * nest->l2"

  // == Versions for a dynamic number of rows

  // Rows. A matmul with a dynamic number of rows gets a version for up to this many, where its speed is limited by
  // reading the panel.
  transform.baton.constant @baton_small_version_rows = 4

  // Rows. A matmul with a dynamic number of rows gets a second version for up to this many, where packing the panel
  // does not yet pay.
  transform.baton.constant @baton_medium_version_rows = 48

  // Images. A depthwise convolution with a dynamic batch gets a version for up to this many, which may stay in cache.
  transform.baton.constant @baton_small_version_images = 2

  // == Chains of stages that share a loop over rows

  // A ratio of bytes. A chain is assumed to contain a contraction if the data that all its rows share, such as weights,
  // is more than this many times the data of one row.
  transform.baton.constant @baton_contraction_sharing_factor = 8

  // Bytes. The most that one operand may take in a block of a chain with a contraction. Several operands must stay in
  // L2 together.
  transform.baton.function @baton_chain_bytes_in_l2(nest) = "nest->l2 / 4"

  // Rows. If a chain with a contraction has a dynamic number of rows, its block is rounded up to a multiple of this, so
  // that register tiles of 4, 6 or 12 rows divide it.
  transform.baton.constant @baton_block_rows_multiple = 12

  // Rows. The tuner's options for the block of a chain with a contraction.
  transform.baton.constant @baton_block_rows_options = "[32, 48, 64, 96, 128, 192, 256, 512]"

  // Rows. The block size that a chain with a contraction aims for even if its rows are long. It is enough reuse for
  // packing to pay.
  transform.baton.constant @baton_fewest_block_rows = 96

  // Bytes. The most that one operand may take in a block of a chain without a contraction. Several operands must stay
  // in L1 together.
  transform.baton.function @baton_chain_bytes_in_l1(nest) = "nest->l1 / 4"

  // Rows. The largest block of a chain without a contraction. A larger one would save no more loop overhead.
  transform.baton.constant @baton_most_group_rows = 16

  // Rows. The smallest such block where the rows' length is dynamic. They may turn out to be short, and it then takes
  // several at once to hide the latency of their sums.
  transform.baton.constant @baton_fewest_dynamic_group_rows = 4

  // Rows. The tuner's options for the block of a chain without a contraction.
  transform.baton.constant @baton_group_rows_options = "[1, 2, 4, 8, 16, 32, 64]"
}
