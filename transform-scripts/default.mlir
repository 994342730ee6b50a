// The default CPU schedule.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Schedules every structured op in %module, and emits a remark for each that it cannot vectorize.
  transform.named_sequence @baton_default(%module: !op {transform.readonly}) {
    transform.baton.call @baton_normalize(%module)
    %ops = transform.structured.match interface{LinalgOp} in %module : (!op) -> !op
    %functions = transform.baton.get_parent %ops {isolated_from_above, deduplicate} : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      // Contractions go first, so that their epilogues are fused into them. The ops that remain, such as attention's
      // softmax, can then form chains of their own.
      transform.baton.call @schedule_reductions(%function, "true")
      transform.baton.call @schedule_reductions(%function, "false")
      %rest = transform.structured.match interface{LinalgOp} in %function : (!op) -> !op
      %reductions, %elementwise = transform.baton.filter %rest is "reduction"
      transform.baton.call @baton_schedule_elementwise(%elementwise)
    }

    %left = transform.structured.match interface{LinalgOp} in %module : (!op) -> !op
    transform.baton.remark "the default schedule cannot vectorize this op; it runs as scalar loops" at %left
    transform.baton.call @baton_finish(%module)
    transform.yield
  }

  // Tiles the chains of %function, and then schedules its reductions: only those with a contraction, or else the rest.
  transform.named_sequence private @schedule_reductions(%function: !op, %only_contractions: !int) {
    %roots = transform.baton.get_roots %function
    transform.foreach %roots : !op {
    ^bb0(%root: !op):
      transform.baton.call @baton_share_loops(%root, %only_contractions)
    }
    %ops = transform.structured.match interface{LinalgOp} in %function : (!op) -> !op
    %reductions = transform.baton.filter %ops is "reduction"
    transform.foreach %reductions : !op {
    ^bb0(%op: !op):
      %nest = transform.baton.call @baton_describe(%op)
      transform.baton.if "not %only_contractions or @baton_is_contraction(%nest)" {
        transform.baton.call @baton_schedule_reductions(%op)
      }
    }
    transform.yield
  }
}
