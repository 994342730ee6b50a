// Which loop the threads divide.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Gives a tile count for each loop of %op, which divides one of the %allowed loops among the target's threads. All
  // are 0 if %op is too small, or is already inside an scf.forall. The list is empty if the target has one thread.
  transform.named_sequence @baton_thread_counts(
      %op: !op {transform.readonly}, %allowed: !int {transform.readonly}) -> !int {
    %threads = transform.baton.query threads of %op
    %counts = transform.baton.if "%threads > 1 and len(%allowed) > 0" -> !int {
      %nest = transform.baton.call @baton_describe(%op)
      %forall = transform.baton.get_parent %op {op_name = "scf.forall", allow_empty_results} : (!op) -> !op
      %has_thread = transform.baton.query count of %forall
      %reductions, %own_bytes, %shared_bytes, %work = transform.baton.measure_group %op assuming "@baton_dynamic_extent"
      %costs = transform.baton.eval
          "[@baton_threaded_cycles(%nest, l, max(%work), %shared_bytes[l]) for l in %allowed]"
      %loop = transform.baton.choose "thread_loop" for %op means "the loop that the threads divide, or -1 for none"
          from "%has_thread ? -1 : [-1, %allowed]"
          default "%has_thread or max(%work) < @baton_least_threaded_work ? -1 : %allowed[argmin(%costs)]"
      %divided = transform.baton.eval "%nest->loops == %loop ? %threads : 0"
      transform.yield %divided : !int
    }
    transform.yield %counts : !int
  }

  // The estimated cycles if the threads divide `loop`: the busiest thread's share, plus the false sharing from writing
  // short runs, plus the time to read the operands that every thread needs.
  transform.baton.function @baton_threaded_cycles(nest, loop, work, shared_bytes) =
      "let extent = cases(nest->max_extents[loop] != dynamic: nest->max_extents[loop],"
      "                   loop == 0 and len(nest->loops) > @baton_most_loops_without_batch: 1,"
      "                   else: @baton_dynamic_extent),"
      "    cycles = work / @baton_points_per_cycle,"
      "    each = extent / nest->threads,"
      "    run = max(each * nest->stride[-1, loop], 1),"
      "    computing = each == 0 ? @baton_idle_threads_factor * cycles :"
      "                cycles / extent * (each + extent % nest->threads) + @baton_short_run_elements * cycles / run"
      "in computing + shared_bytes / @baton_shared_bytes_per_cycle"
}
