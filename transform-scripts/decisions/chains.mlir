// Which stages share a loop over blocks of rows, and how large a block is.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>
!record = !transform.any_param

module attributes {transform.with_named_sequence} {
  // Gives the `chain` record. Its `loops` are those that all the stages up to %root can share, and the last is the loop
  // over rows. If %root does not end a chain, `loops` is empty and the fields about sizes are absent.
  transform.named_sequence @baton_find_chain(
      %root: !op {transform.readonly}, %nest: !record {transform.readonly}) -> !record {
    %stages, %own_bytes, %shared_bytes, %work = transform.baton.measure_group %root assuming "@baton_dynamic_extent"
    %found = transform.baton.record
        most = "max([0, %stages])",
        // A single reduction that fuses along every loop is just an op with its epilogue, and not a chain.
        is_chain = "most > 1 or any(%stages != most)",
        loops = "[l for l in %nest->parallel if is_chain and %stages[l] == most and %own_bytes[l] > 0]"
    %chain = transform.baton.if "len(%found->loops) > 0" -> !record {
      %measured = transform.baton.record %found with
          row = "%found->loops[-1]",
          batches = "product([n == dynamic ? @baton_dynamic_extent : max(n, 1)"
                    "         for n in %nest->max_extents[%found->loops[:-1]]])",
          row_bytes = "max(1, %own_bytes[row] / batches)",
          // The data that all the rows of a block share: the weights, and one batch of the other shared operands.
          weight_bytes = "min(%shared_bytes[%found->loops])",
          common_bytes = "weight_bytes + (%shared_bytes[row] - weight_bytes) / batches",
          has_contraction = "common_bytes > @baton_contraction_sharing_factor * row_bytes"
      transform.yield %measured : !record
    } else {
      transform.yield %found : !record
    }
    transform.yield %chain : !record
  }

  // Gives the number of rows in one block of the chain.
  transform.named_sequence @baton_choose_chain_rows(%root: !op {transform.readonly},
      %nest: !record {transform.readonly}, %chain: !record {transform.readonly}) -> !int {
    %rows = transform.baton.if "%chain->has_contraction" -> !int {
      %block = transform.baton.choose "block" for %root means "the rows in a block of a chain with a contraction"
          from "@baton_block_rows_options" default "@baton_block_rows(%nest, %chain)"
      transform.yield %block : !int
    } else {
      %group = transform.baton.choose "group" for %root means "the rows in a block of a chain"
          from "@baton_group_rows_options" default "@baton_group_rows(%nest, %chain)"
      transform.yield %group : !int
    }
    transform.yield %rows : !int
  }

  // The default rows in a block of a chain with a contraction: enough for packing to pay, in equal blocks that stay in
  // L2.
  transform.baton.function @baton_block_rows(nest, chain) =
      "let most = clamp(@baton_chain_bytes_in_l2(nest) / chain->row_bytes, @baton_fewest_block_rows,"
      "                 max(@baton_fewest_block_rows, chain->common_bytes / chain->row_bytes)),"
      "    extent = nest->max_extents[chain->row]"
      "in extent < 1 ? roundup(most, @baton_block_rows_multiple) : ceildiv(extent, ceildiv(extent, most))"

  // The default rows in a block of a chain without a contraction: as many as stay in L1. If the rows are adjacent in
  // memory, they fill the lanes instead, and a block is one step of an elementwise op.
  transform.baton.function @baton_group_rows(nest, chain) =
      "let side_by_side = nest->stride[-1, chain->row] == 1 and len(nest->loops) > len(chain->loops)"
      "                   and len(nest->reductions) == 0,"
      "    may_be_short = any([nest->max_extents[l] == dynamic for l in nest->loops if l not in chain->loops]),"
      "    fewest = may_be_short ? @baton_fewest_dynamic_group_rows : 1"
      "in side_by_side ? @baton_elementwise_vectors * nest->lanes :"
      "   pow2floor(clamp(@baton_chain_bytes_in_l1(nest) / chain->row_bytes, fewest, @baton_most_group_rows))"
}
