// The scripts that scale.py times. It renames one at a time to be the entry.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @nothing(%module: !op {transform.readonly}) {
    transform.yield
  }

  transform.named_sequence private @schedule(%matmuls: !op {transform.consumed}) {
    %blocks, %outer:2 = transform.structured.tile_using_for %matmuls tile_sizes [8, 32] : (!op) -> (!op, !op, !op)
    %tiles, %inner:3 = transform.structured.tile_using_for %blocks tile_sizes [4, 16, 1] : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %tiles : !op
    transform.yield
  }

  // Each op consumes a handle that holds something of every kernel.
  transform.named_sequence @all_at_once(%module: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
    transform.include @schedule failures(propagate) (%matmuls) : (!op) -> ()
    transform.yield
  }

  // Each op consumes a little, while a handle to every kernel is live.
  transform.named_sequence @one_by_one(%module: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      %matmul = transform.structured.match ops{["linalg.matmul"]} in %function : (!op) -> !op
      transform.include @schedule failures(propagate) (%matmul) : (!op) -> ()
    }
    transform.yield
  }

  // One cheap step for each pair of kernels.
  transform.named_sequence @many_steps(%module: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
    transform.foreach %matmuls : !op {
    ^bb0(%round: !op):
      transform.foreach %matmuls : !op {
      ^bb0(%matmul: !op):
        transform.match.operation_name %matmul ["linalg.matmul"] : !op
      }
    }
    transform.yield
  }

  // In a chain of additions, the first operand has a producer and the second has none.
  transform.named_sequence private @first_producer(%op: !op {transform.readonly}) -> !op {
    %producer = transform.get_producer_of_operand %op[0] : (!op) -> !op
    transform.yield %producer : !op
  }

  transform.named_sequence private @second_producer(%op: !op {transform.readonly}) -> !op {
    %producer = transform.get_producer_of_operand %op[1] : (!op) -> !op
    transform.yield %producer : !op
  }

  transform.named_sequence @matches_succeed(%module: !op {transform.readonly}) {
    %found = transform.collect_matching @first_producer in %module : (!op) -> !op
    transform.yield
  }

  transform.named_sequence @matches_fail(%module: !op {transform.readonly}) {
    %found = transform.collect_matching @second_producer in %module : (!op) -> !op
    transform.yield
  }
}
