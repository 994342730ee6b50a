// Copies of operands: packed for the cache, or padded to a full tile.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Packs input %operand of %ops so that it is contiguous along loop %along, and vectorizes the copy. The copy is made
  // once per iteration of the innermost of %loops around each op. Gives the ops, which now read the copy.
  transform.named_sequence @baton_pack(
      %ops: !op {transform.readonly}, %operand: !int {transform.readonly},
      %along: !int {transform.readonly}, %loops: !op {transform.readonly}) -> !op {
    %lanes = transform.baton.call @baton_count_lanes(%ops)
    %packed, %copies = transform.baton.pack %ops operand %operand along %along
        align "max([1, %lanes])" at %loops
    transform.baton.call @baton_schedule_elementwise(%copies)
    transform.yield %packed : !op
  }

  // If %wanted is not 0, packs as @baton_pack does, just before each op. Gives the ops in either case.
  transform.named_sequence @baton_pack_if(
      %ops: !op {transform.readonly}, %wanted: !int {transform.readonly},
      %operand: !int {transform.readonly}, %along: !int {transform.readonly}) -> !op {
    %result = transform.baton.if %wanted -> !op {
      %no_loops = transform.baton.select %ops at "[]"
      %packed = transform.baton.call @baton_pack(%ops, %operand, %along, %no_loops) -> !op
      transform.yield %packed : !op
    } else {
      transform.yield %ops : !op
    }
    transform.yield %result : !op
  }

  // Tiles contractions on tensors, and gives tiles that all have the full static %sizes. Ragged tiles work on copies
  // that are padded with zeros.
  transform.named_sequence @baton_tile_padded(
      %ops: !op {transform.readonly}, %sizes: !int {transform.readonly}) -> !op {
    %contractions, %others = transform.baton.filter %ops is "contraction"
    %unfit = transform.baton.query count of %others
    transform.baton.require "%unfit == 0" else "padding with zeros is right only for contractions"
    %tiles = transform.baton.tile %ops sizes %sizes
    %cut = transform.baton.eval "where(%sizes)"
    %all = transform.foreach %tiles : !op -> !op {
    ^bb0(%tile: !op):
      %extents = transform.baton.query extents of %tile
      %full = transform.baton.if "all(%extents[%cut] == %sizes[%cut])" -> !op {
        transform.yield %tile : !op
      } else {
        %padded, %pads, %copy = transform.baton.bind padding_dimensions = %cut, pad_to_multiple_of = "%sizes[%cut]" {
          transform.structured.pad %tile pad_to_multiple_of [1] {padding_dimensions = [0], copy_back_op = "none"}
              : (!op) -> (!op, !op, !op)
        }
        %inserts = transform.structured.rewrite_in_destination_passing_style %pads : (!op) -> !op
        %fills = transform.get_producer_of_operand %inserts[1] : (!op) -> !op
        transform.baton.call @baton_schedule_elementwise(%fills)
        transform.yield %padded : !op
      }
      transform.yield %full : !op
    }
    transform.yield %all : !op
  }
}
