// The default CPU schedule.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Schedules every structured op in %module, and remarks on any that it cannot.
  transform.named_sequence @baton_default(%module: !op {transform.readonly}) {
    transform.include @baton_normalize failures(propagate) (%module) : (!op) -> ()
    %functions = transform.structured.match interface{LinalgOp} in %module : (!op) -> !op
    %owners = transform.baton.get_parent %functions {isolated_from_above, deduplicate} : (!op) -> !op
    transform.foreach %owners : !op {
    ^bb0(%function: !op):
      // Contractions go first, so that they keep their epilogues. What they
      // leave, such as attention's softmax, then shares loops of its own.
      %passes = transform.baton.eval "[1, 0]"
      transform.foreach %passes : !int {
      ^bb0(%heavy: !int):
        transform.include @schedule_reductions failures(propagate) (%function, %heavy) : (!op, !int) -> ()
      }
      %rest = transform.structured.match interface{LinalgOp} in %function : (!op) -> !op
      %reductions, %elementwise = transform.baton.filter %rest is "reduction"
      transform.include @baton_schedule_elementwise failures(propagate) (%elementwise) : (!op) -> ()
    }

    %left = transform.structured.match interface{LinalgOp} in %module : (!op) -> !op
    transform.baton.remark "the default schedule cannot vectorize this op; it runs as scalar loops" at %left
    transform.include @baton_finish failures(propagate) (%module) : (!op) -> ()
    transform.yield
  }

  // Schedules the contractions in %function if %heavy, and else all reductions.
  transform.named_sequence private @schedule_reductions(
      %function: !op {transform.readonly}, %heavy: !int {transform.readonly}) {
    %roots = transform.baton.get_roots %function
    transform.foreach %roots : !op {
    ^bb0(%root: !op):
      transform.include @baton_share_loops failures(propagate) (%root, %heavy) : (!op, !int) -> ()
    }
    %ops = transform.structured.match interface{LinalgOp} in %function : (!op) -> !op
    %reductions = transform.baton.filter %ops is "reduction"
    transform.foreach %reductions : !op {
    ^bb0(%op: !op):
      %kinds, %strides, %inputs = transform.baton.query iterators, strides, inputs of %op
      // A contraction reduces over two inputs or more.
      %due = transform.baton.filter %op where
          "let n = len(%kinds) in not %heavy or "
          "sum([any(%strides[i * n + where(%kinds)] != 0) for i in range(%inputs)]) > 1"
      transform.include @baton_schedule_reductions failures(propagate) (%due) : (!op) -> ()
    }
    transform.yield
  }
}
