// Outer loops: those that threads divide, and those that several stages share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  // Tile counts that divide one of the %allowed loops of %op among the target's
  // threads. All are 0 if %op is too small, or has a thread to itself already.
  transform.named_sequence @baton_thread_counts(
      %op: !op {transform.readonly}, %allowed: !int {transform.readonly}) -> !int {
    %threads, %extents, %written = transform.baton.query threads, max_extents, strides(-1) of %op
    %counts = transform.baton.if "%threads > 1 and len(%allowed) > 0" -> !int {
      %outer = transform.baton.get_parent %op {op_name = "scf.forall", allow_empty_results} : (!op) -> !op
      %nested = transform.baton.query count of %outer
      %stages, %own, %shared, %work = transform.baton.measure_group %op
      // In rough cycles: the busiest thread's share, what all must read, and the
      // cost of writing in short runs. A dynamic batch is often 1.
      %cost = transform.baton.eval
          "[let n = %extents[l] != dynamic ? %extents[l] : l == 0 and len(%extents) > 3 ? 1 : 512,"
          "     total = max(%work) / 16, each = n / %threads"
          " in (each == 0 ? 4 * total : total / n * (each + n % %threads) + 8 * total / max(each * %written[l], 1))"
          "    + %shared[l] / 16 for l in %allowed]"
      %loop = transform.baton.choose "thread_loop" for %op from "%nested ? -1 : [-1, %allowed]"
          default "%nested or max(%work) < 100000 ? -1 : %allowed[argmin(%cost)]"
      %split = transform.baton.eval "%threads * (range(len(%extents)) == %loop)"
      transform.yield %split : !int
    }
    transform.yield %counts : !int
  }

  // Where %root ends a chain of stages that each need whole rows, as in softmax,
  // normalization and attention, runs them all on one block of rows at a time.
  // If %heavy, does so only for a chain that holds a contraction.
  transform.named_sequence @baton_share_loops(
      %root: !op {transform.readonly}, %heavy: !int {transform.readonly}) {
    %stages, %own, %shared, %work = transform.baton.measure_group %root
    %extents, %kinds, %strides, %lanes, %l1, %l2 =
        transform.baton.query max_extents, iterators, strides(-1), lanes, l1, l2 of %root
    // One reduction that every loop gathers is an op with its epilogue, no chain.
    %loops = transform.baton.eval
        "let most = max([0, %stages]) in most < 2 and all(%stages == most) ? [] :"
        "where((%stages == most) * (1 - %kinds) * (%own > 0))"
    transform.baton.if "len(%loops) > 0" {
      %row, %outer = transform.baton.eval "%loops[-1]",
          "product([%extents[l] == dynamic ? 512 : max(%extents[l], 1) for l in %loops[:-1]])"
      // The bytes of one row, and of what all the rows of a block read.
      %row_bytes, %common = transform.baton.eval "max(1, %own[%row] / %outer)",
          "min(%shared[%loops]) + (%shared[%row] - min(%shared[%loops])) / %outer"
      %contracts = transform.baton.eval "%common > 8 * %row_bytes"
      transform.baton.if "%contracts == %heavy" {
        %block = transform.baton.if %contracts -> !int {
          // Enough rows to repay packing, in equal blocks that stay in L2.
          %rows = transform.baton.choose "block" for %root from "[32, 48, 64, 96, 128, 192, 256, 512]"
              default "let most = clamp(%l2 / 4 / %row_bytes, 96, max(96, %common / %row_bytes)),"
                      "    n = %extents[%row] in n < 1 ? roundup(most, 12) : ceildiv(n, ceildiv(n, most))"
          transform.yield %rows : !int
        } else {
          // Rows that stay in L1, or several vectors of them where they lie side by side.
          %rows = transform.baton.choose "group" for %root from "[1, 2, 4, 8, 16, 32, 64]"
              default "%strides[%row] == 1 and len(%extents) > len(%loops) and not any(%kinds) ? 4 * %lanes :"
                      "pow2floor(clamp(%l1 / 4 / %row_bytes, 1, 16))"
          transform.yield %rows : !int
        }
        %counts = transform.include @baton_thread_counts failures(propagate) (%root, %loops)
            : (!op, !int) -> !int
        %shares = transform.baton.tile %root sizes %counts counts producers parallel
        %blocks = transform.baton.tile %shares
            sizes "[l == %row ? %block : l in %loops for l in range(len(%extents))]" producers
      }
    }
    transform.yield
  }
}
