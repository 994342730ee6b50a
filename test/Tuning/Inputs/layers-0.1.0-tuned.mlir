// Tuned by Baton 0.1.0 (LLVM 22.1.8) for @layers on x86-64-v2: 2.388 us with the defaults.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    transform.baton.fix_choices {
      "by_rows@generic.0" = 1,
      "by_rows@generic.5" = 1,
      "depth@generic.0" = 0,
      "depth@generic.5" = 0,
      "fetch@generic.0" = 0,
      "fetch@generic.2" = 2,
      "fetch@generic.4" = 0,
      "group@generic.4" = 4,
      "lane_loop@generic.0" = 2,
      "lane_loop@generic.1" = 1,
      "lane_loop@generic.3" = 1,
      "lane_loop@generic.5" = 1,
      "pack@generic.0" = 1,
      "pack@generic.5" = 0,
      "partials@generic.1" = 1,
      "partials@generic.3" = 1,
      "prefetch@generic.0" = 0,
      "prefetch@generic.5" = 0,
      "results@generic.1" = 2,
      "results@generic.3" = 4,
      "rows@generic.0" = 5,
      "rows@generic.5" = 4,
      "rows@generic.5.2" = 4,
      "stream@generic.0" = 0,
      "stream@generic.5" = 0,
      "together@generic.0" = 1,
      "together@generic.5" = 1,
      "turn@generic.0" = 0,
      "turn@generic.5" = 0,
      "unroll@generic.0" = 4,
      "unroll@generic.5" = 2,
      "vectors@generic.0" = 2,
      "vectors@generic.5" = 3,
      "vectors@generic.5.2" = 3,
      "width@generic.0" = 4,
      "width@generic.2" = 2,
      "width@generic.4" = 4
    }
    %0 = transform.param.constant {cores = 2 : i64, cpu = "x86-64-v2", features = "+cmov,+crc32,+cx16,+cx8,+fxsr,+mmx,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87", l1 = 32768 : i64, l2 = 262144 : i64, l3 = 8388608 : i64, registers = 16 : i64, threads = 1 : i64, triple = "x86_64-pc-linux-gnu", vector_bits = 128 : i64} -> !transform.any_param
    transform.annotate %arg0 "baton.target" = %0 : !transform.any_op, !transform.any_param
    transform.include @baton_default failures(propagate) (%arg0) : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence private @baton_default(%arg0: !transform.any_op {transform.readonly}) {
    transform.include @baton_normalize failures(propagate) (%arg0) : (!transform.any_op) -> ()
    %0 = transform.structured.match interface{LinalgOp} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.baton.get_parent %0 {deduplicate, isolated_from_above} : (!transform.any_op) -> !transform.any_op
    transform.foreach %1 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %3 = transform.baton.eval "[1, 0]"
      transform.foreach %3 : !transform.param<i64> {
      ^bb0(%arg2: !transform.param<i64>):
        transform.include @schedule_reductions failures(propagate) (%arg1, %arg2) : (!transform.any_op, !transform.param<i64>) -> ()
      }
      %4 = transform.structured.match interface{LinalgOp} in %arg1 : (!transform.any_op) -> !transform.any_op
      %kept, %rest = transform.baton.filter %4 is "reduction"
      transform.include @baton_schedule_elementwise failures(propagate) (%rest) : (!transform.any_op) -> ()
    }
    %2 = transform.structured.match interface{LinalgOp} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.baton.remark "the default schedule cannot vectorize this op; it runs as scalar loops" at %2
    transform.include @baton_finish failures(propagate) (%arg0) : (!transform.any_op) -> ()
    transform.yield 
  }
  transform.named_sequence private @baton_normalize(%arg0: !transform.any_op {transform.readonly}) {
    transform.include @baton_decompose failures(propagate) (%arg0) : (!transform.any_op) -> ()
    transform.include @remark_on_scalar_loops failures(propagate) (%arg0) : (!transform.any_op) -> ()
    %0 = transform.structured.match ops{["tensor.generate"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.rewrite_in_destination_passing_style %0 : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.match ops{["linalg.map"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %3 = transform.baton.generalize_map %2 : (!transform.any_op) -> !transform.any_op
    %4 = transform.structured.match interface{LinalgOp} in %arg0 : (!transform.any_op) -> !transform.any_op
    %kept, %rest = transform.baton.filter %4 named ["linalg.generic", "linalg.fill"]
    %5 = transform.structured.generalize %rest : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.baton.splat_to_fill
      transform.apply_patterns.baton.drop_unit_loops
      transform.apply_patterns.baton.canonicalization
    } : !transform.any_op
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.baton.fuse_elementwise
      transform.apply_patterns.linalg.erase_unnecessary_inputs
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence private @schedule_reductions(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}) {
    %0 = transform.baton.get_roots %arg0
    transform.foreach %0 : !transform.any_op {
    ^bb0(%arg2: !transform.any_op):
      transform.include @baton_share_loops failures(propagate) (%arg2, %arg1) : (!transform.any_op, !transform.param<i64>) -> ()
    }
    %1 = transform.structured.match interface{LinalgOp} in %arg0 : (!transform.any_op) -> !transform.any_op
    %kept = transform.baton.filter %1 is "reduction"
    transform.foreach %kept : !transform.any_op {
    ^bb0(%arg2: !transform.any_op):
      %2:3 = transform.baton.query iterators, strides, inputs of %arg2
      %kept_0 = transform.baton.filter %arg2 where "let n = len(%2#0) in not %arg1 or "
          "sum([any(%2#1[i * n + where(%2#0)] != 0) for i in range(%2#2)]) > 1"
      transform.include @baton_schedule_reductions failures(propagate) (%kept_0) : (!transform.any_op) -> ()
    }
    transform.yield 
  }
  transform.named_sequence private @baton_schedule_elementwise(%arg0: !transform.any_op {transform.readonly}) {
    transform.foreach %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.baton.get_vector_loops %arg1
      %1 = transform.baton.query max_extents of %arg1
      transform.baton.if "len(%0) > 0" {
        %2 = transform.baton.merge_loops %arg1
        transform.include @schedule failures(propagate) (%2) : (!transform.any_op) -> ()
      } else {
        %kept = transform.baton.filter %arg1 where "len(%1) == 0"
        transform.sequence %kept : !transform.any_op failures(suppress) {
        ^bb0(%arg2: !transform.any_op):
          transform.baton.vectorize %arg2 along "[]"
        }
      }
    }
    transform.yield 
  }
  transform.named_sequence private @baton_finish(%arg0: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.baton.polynomial_math
    } : !transform.any_op
    transform.baton.hoist_invariants %arg0
    transform.apply_cse to %arg0 : !transform.any_op
    transform.yield 
  }
  transform.named_sequence private @baton_decompose(%arg0: !transform.any_op {transform.readonly}) {
    transform.baton.apply_pipeline "inline{default-pipeline=''}, symbol-dce,convert-elementwise-to-linalg" to %arg0
    %0 = transform.structured.match ops{["linalg.pack"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.pack">
    %pad_op, %expand_shape_op, %transpose_op = transform.structured.lower_pack %0 {lowerPadLikeWithInsertSlice = false} : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    %1 = transform.structured.match ops{["linalg.unpack"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %empty_op, %transpose_op_0, %collapse_shape_op, %extract_slice_op = transform.structured.lower_unpack %1 {lowerUnpadLikeWithExtractSlice = false} : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    %2 = transform.structured.match ops{["tensor.pad"]} attributes {nofold} in %arg0 : (!transform.any_op) -> !transform.any_op
    %3 = transform.structured.rewrite_in_destination_passing_style %2 : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %arg0 {
      transform.apply_patterns.baton.decompose_softmax
      transform.apply_patterns.linalg.decompose_pad
      transform.apply_patterns.tensor.decompose_concat
      transform.apply_patterns.baton.generalize_map
    } : !transform.any_op
    transform.yield 
  }
  transform.named_sequence private @remark_on_scalar_loops(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["tensor.extract", "tensor.insert", "memref.load", "memref.store", "affine.load", "affine.store"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.baton.get_parent %0 {deduplicate} : (!transform.any_op) -> !transform.any_op
    %kept = transform.baton.filter %1 is "loop"
    transform.baton.remark "this loop is not a structured op; it runs as it is written" at %kept
    transform.yield 
  }
  transform.named_sequence private @baton_share_loops(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}) {
    %reductions, %private_bytes, %shared_bytes, %work = transform.baton.measure_group %arg0
    %0:6 = transform.baton.query max_extents, iterators, strides(-1), lanes, l1, l2 of %arg0
    %1 = transform.baton.eval "let most = max([0, %reductions]) in most < 2 and all(%reductions == most) ? [] :"
        "where((%reductions == most) * (1 - %0#1) * (%private_bytes > 0))"
    transform.baton.if "len(%1) > 0" {
      %2:2 = transform.baton.eval "%1[-1]", "product([%0#0[l] == dynamic ? 512 : max(%0#0[l], 1) for l in %1[:-1]])"
      %3:2 = transform.baton.eval "max(1, %private_bytes[%2#0] / %2#1)", "min(%shared_bytes[%1]) + (%shared_bytes[%2#0] - min(%shared_bytes[%1])) / %2#1"
      %4 = transform.baton.eval "%3#1 > 8 * %3#0"
      transform.baton.if "%4 == %arg1" {
        %5 = transform.baton.if %4 -> !transform.param<i64> {
          %7 = transform.baton.choose "block" for %arg0 from "[32, 48, 64, 96, 128, 192, 256, 512]" default "let most = clamp(%0#5 / 4 / %3#0, 96, max(96, %3#1 / %3#0)),"
              "    n = %0#0[%2#0] in n < 1 ? roundup(most, 12) : ceildiv(n, ceildiv(n, most))"
          transform.yield %7 : !transform.param<i64>
        } else {
          %7 = transform.baton.choose "group" for %arg0 from "[1, 2, 4, 8, 16, 32, 64]" default "%0#2[%2#0] == 1 and len(%0#0) > len(%1) and not any(%0#1) ? 4 * %0#3 :"
              "pow2floor(clamp(%0#4 / 4 / %3#0, 1, 16))"
          transform.yield %7 : !transform.param<i64>
        }
        %6 = transform.include @baton_thread_counts failures(propagate) (%arg0, %1) : (!transform.any_op, !transform.param<i64>) -> !transform.param<i64>
        %tiles = transform.baton.tile %arg0 sizes %6 counts producers parallel
        %tiles_0 = transform.baton.tile %tiles sizes "[l == %2#0 ? %5 : l in %1 for l in range(len(%0#0))]" producers
      }
    }
    transform.yield 
  }
  transform.named_sequence private @baton_schedule_reductions(%arg0: !transform.any_op {transform.readonly}) {
    transform.foreach %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %0 = transform.baton.get_vector_loops %arg1
      transform.baton.if "len(%0) > 0" {
        %1 = transform.baton.query iterators of %arg1
        %2 = transform.baton.eval "where(1 - %1)"
        %3 = transform.include @baton_thread_counts failures(propagate) (%arg1, %2) : (!transform.any_op, !transform.param<i64>) -> !transform.param<i64>
        %tiles = transform.baton.tile %arg1 sizes %3 counts fuse parallel
        transform.foreach %tiles : !transform.any_op {
        ^bb0(%arg2: !transform.any_op):
          %4 = transform.include @split_cases failures(propagate) (%arg2) : (!transform.any_op) -> !transform.any_op
          transform.foreach %4 : !transform.any_op {
          ^bb0(%arg3: !transform.any_op):
            %5 = transform.include @split_columns failures(propagate) (%arg3) : (!transform.any_op) -> !transform.any_op
            transform.foreach %5 : !transform.any_op {
            ^bb0(%arg4: !transform.any_op):
              transform.include @schedule_1 failures(propagate) (%arg4) : (!transform.any_op) -> ()
            }
          }
        }
      }
    }
    transform.yield 
  }
  transform.named_sequence private @schedule(%arg0: !transform.any_op {transform.readonly}) {
    %0:3 = transform.baton.query max_extents, strides, strides(-1) of %arg0
    %1 = transform.include @baton_count_lanes failures(propagate) (%arg0) : (!transform.any_op) -> !transform.param<i64>
    %2 = transform.baton.eval "range(len(%0#0))"
    %3 = transform.baton.eval "argmin([%0#0[l] == 1 ? 1000000000000000 : %0#2[l] for l in %2])"
    %4 = transform.baton.eval "let n = len(%2) in [[l for l in %2 if %0#1[i * n + l] == 1 and %0#0[l] != 1]"
        "                        for i in range(len(%0#1) / n) if %0#1[i * n + %3] > 4][:1]"
    %5 = transform.baton.choose "width" for %arg0 from "len(%4) > 0 ? [1, 2] : [1, 2, 4, 8]" default "len(%4) > 0 ? 1 : 4"
    %kept = transform.baton.filter %arg0 if {
    ^bb0(%arg1: !transform.any_op):
      %11 = transform.get_producer_of_operand %arg1[0] : (!transform.any_op) -> !transform.any_op
      transform.match.operation_name %11 ["tensor.extract_slice"] : !transform.any_op
    }
    %6 = transform.baton.query count of %kept
    %7 = transform.baton.query inputs of %arg0
    %8 = transform.baton.choose "fetch" for %arg0 from "%6 and len(%2) > 1 ? range(5) : 0" default "2 * (%6 and len(%2) > 1 and %7 > 1)"
    %9 = transform.baton.eval "let below = max(%0#0, 0) * (%2 == len(%2) - 2), beside = max(%0#0, 0) * (%2 == %3) in"
        "[%8 % 2 ? [%7, below] : [], %8 / 2 % 2 ? [0, below] : [], %8 / 4 ? [0, beside] : []]"
    %10 = transform.include @baton_thread_counts failures(propagate) (%arg0, %2) : (!transform.any_op, !transform.param<i64>) -> !transform.param<i64>
    %tiles = transform.baton.tile %arg0 sizes %10 counts parallel
    %tiles_0 = transform.baton.tile %tiles sizes "[l == %3 ? %5 * %1 : len(%4) > 0 and l in %4 ? %1 : 1 for l in %2]" order "[[l for l in %2 if %0#2[l] == stride] for stride in reverse(sort(unique(%0#2)))]"
    transform.foreach %tiles_0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      %11 = transform.baton.query extents of %arg1
      %tiles_1 = transform.baton.tile %arg1 sizes "(%11 == dynamic) * (%2 != %3)"
      transform.baton.vectorize %tiles_1 along %3 lanes %1 prefetch %9
    }
    transform.yield 
  }
  transform.named_sequence private @baton_thread_counts(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}) -> !transform.param<i64> {
    %0:3 = transform.baton.query threads, max_extents, strides(-1) of %arg0
    %1 = transform.baton.if "%0#0 > 1 and len(%arg1) > 0" -> !transform.param<i64> {
      %2 = transform.baton.get_parent %arg0 {allow_empty_results, op_name = "scf.forall"} : (!transform.any_op) -> !transform.any_op
      %3 = transform.baton.query count of %2
      %reductions, %private_bytes, %shared_bytes, %work = transform.baton.measure_group %arg0
      %4 = transform.baton.eval "[let n = %0#1[l] != dynamic ? %0#1[l] : l == 0 and len(%0#1) > 3 ? 1 : 512,"
          "     total = max(%work) / 16, each = n / %0#0"
          " in (each == 0 ? 4 * total : total / n * (each + n % %0#0) + 8 * total / max(each * %0#2[l], 1))"
          "    + %shared_bytes[l] / 16 for l in %arg1]"
      %5 = transform.baton.choose "thread_loop" for %arg0 from "%3 ? -1 : [-1, %arg1]" default "%3 or max(%work) < 100000 ? -1 : %arg1[argmin(%4)]"
      %6 = transform.baton.eval "%0#0 * (range(len(%0#1)) == %5)"
      transform.yield %6 : !transform.param<i64>
    }
    transform.yield %1 : !transform.param<i64>
  }
  transform.named_sequence private @split_cases(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %0:4 = transform.baton.query max_extents, iterators, strides, inputs of %arg0
    %1 = transform.baton.eval "let n = len(%0#1) in %0#3 != 2 or not any(%0#2[n + where(%0#1)] != 0) ? [] :"
        "where((1 - %0#1) * (%0#2[n:2 * n] == 0))"
    %2 = transform.baton.if "len(%1) == 1 and all(%0#0[%1] == dynamic)" -> !transform.any_op {
      %within, %beyond = transform.baton.specialize %arg0 loop %1 at_most 4
      %within_0, %beyond_1 = transform.baton.specialize %beyond loop %1 at_most 48
      %3 = transform.merge_handles %within, %within_0, %beyond_1 : !transform.any_op
      transform.yield %3 : !transform.any_op
    } else {
      %3 = transform.baton.eval "len(%1) > 1 and equal(where(%0#0 == dynamic), [0]) and"
          " all(%0#2[where(1 - %0#1)] != 0)"
      %4 = transform.baton.if %3 -> !transform.any_op {
        %within, %beyond = transform.baton.specialize %arg0 loop 0 at_most 2
        %5 = transform.merge_handles %within, %beyond : !transform.any_op
        transform.yield %5 : !transform.any_op
      } else {
        transform.yield %arg0 : !transform.any_op
      }
      transform.yield %4 : !transform.any_op
    }
    transform.yield %2 : !transform.any_op
  }
  transform.named_sequence private @split_columns(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %0:2 = transform.include @measure failures(propagate) (%arg0) : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>)
    %1:5 = transform.baton.query extents, iterators, strides(-1), element_bits, l2 of %arg0
    %2 = transform.baton.eval "where((%1#2 == 1) * (%1#0 == %0#0) * (%0#0 > %0#1) * (%0#0 % %0#1 > 0))[:1]"
    %3 = transform.baton.if "len(%2) > 0" -> !transform.any_op {
      %4:2 = transform.baton.eval "%0#0[%2] % %0#1", "%0#0[%2] / %0#1 * %0#1"
      %5:2 = transform.baton.eval "replace(%0#0, %2, %4#1)", "replace(%0#0, %2, %4#0)"
      %6:2 = transform.include @price_lane_loops failures(propagate) (%arg0, %0#0, %0#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
      %7:2 = transform.include @price_lane_loops failures(propagate) (%arg0, %5#0, %0#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
      %8:2 = transform.include @price_lane_loops failures(propagate) (%arg0, %5#1, %0#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
      %9 = transform.baton.eval "100 * (%4#1 * min(%7#1) + %4#0 * min(%8#1)) / (%0#0[%2] * min(%6#1))"
      %10 = transform.baton.choose "apart" for %arg0 from "%9 < 100 ? [0, %4#0] : 0" default "let others = replace(%0#0, %2, 1) in %9 <= 96 and"
          " (%4#1 > %0#1 or %6#0[argmin(%6#1)] == %2) and"
          " product(others[where(1 - %1#1)]) >= 16 and product(others) * %1#3 / 8 <= %1#4 ? %4#0 : 0"
      %tiles = transform.baton.tile %arg0 sizes "(%10 > 0) * %4#1 * (range(len(%0#0)) == %2)" fuse
      transform.yield %tiles : !transform.any_op
    } else {
      transform.yield %arg0 : !transform.any_op
    }
    transform.yield %3 : !transform.any_op
  }
  transform.named_sequence private @schedule_1(%arg0: !transform.any_op {transform.readonly}) {
    %0:2 = transform.include @measure failures(propagate) (%arg0) : (!transform.any_op) -> (!transform.param<i64>, !transform.param<i64>)
    %1:2 = transform.include @price_lane_loops failures(propagate) (%arg0, %0#0, %0#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
    %2 = transform.baton.choose "lane_loop" for %arg0 from "%1#0[where(%1#1 <= 2 * min(%1#1))]" default "%1#0[argmin(%1#1)]"
    %3 = transform.baton.query iterators of %arg0
    transform.baton.if "%3[%2]" {
      transform.include @baton_reduce_across_lanes failures(propagate) (%arg0, %0#0, %2, %0#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> ()
    } else {
      transform.include @baton_reduce_within_lanes failures(propagate) (%arg0, %0#0, %2, %0#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> ()
    }
    transform.yield 
  }
  transform.named_sequence private @baton_count_lanes(%arg0: !transform.any_op {transform.readonly}) -> !transform.param<i64> {
    %0:2 = transform.baton.query element_bits, vector_bits of %arg0
    %1 = transform.baton.eval "max(1, %0#1 / max(%0#0, 32))"
    transform.yield %1 : !transform.param<i64>
  }
  transform.named_sequence private @measure(%arg0: !transform.any_op {transform.readonly}) -> (!transform.param<i64>, !transform.param<i64>) {
    %0 = transform.baton.query max_extents of %arg0
    %1 = transform.baton.eval "[n == dynamic ? 768 : clamp(n, 1, 65536) for n in %0]"
    %2 = transform.include @baton_count_lanes failures(propagate) (%arg0) : (!transform.any_op) -> !transform.param<i64>
    transform.yield %1, %2 : !transform.param<i64>, !transform.param<i64>
  }
  transform.named_sequence private @price_lane_loops(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}) -> (!transform.param<i64>, !transform.param<i64>) {
    %0 = transform.baton.get_vector_loops %arg0
    %1:4 = transform.baton.query iterators, strides, strides(-1), inputs of %arg0
    %2 = transform.baton.eval "let n = len(%arg1), depth = product(%arg1[where(%1#0)]) in"
        "[let vectors = ceildiv(%arg1[l], %arg2),"
        "     reading = sum([let step = abs(%1#1[i * n + l]),"
        "                        uses = product([%arg1[p] for p in where(1 - %1#0)"
        "                                        if p != l and %1#1[i * n + p] == 0])"
        "                    in step <= 1 ? 0 : step <= 4 ? 1500 * step : 8000 / uses for i in range(%1#3)]),"
        "     writing = %1#0[l] ? 100 + 8000 * %arg1[l] / depth / vectors"
        "                         : %1#2[l] == 1 ? 0 : 12000 / depth"
        " in (1000 + reading + writing) * vectors * %arg2 / %arg1[l] for l in %0]"
    transform.yield %0, %2 : !transform.param<i64>, !transform.param<i64>
  }
  transform.named_sequence private @baton_reduce_across_lanes(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}) {
    %0:5 = transform.baton.query extents, iterators, strides, inputs, registers of %arg0
    %1 = transform.baton.eval "where((1 - %0#1) * (%arg1 > 1))"
    %2 = transform.baton.eval "let n = len(%arg1) in"
        "[l for l in %1 if any([%0#2[i * n + l] == 0 and %0#2[i * n + %arg2] != 0"
        "                          for i in range(%0#3)])]"
    %3 = transform.baton.eval "len(%2) > 0 ? %2[max(0, len(%2) - 2):] : %1[max(0, len(%1) - 1):]"
    %4 = transform.baton.eval "ceildiv(%arg1[%arg2], %arg3)"
    %5 = transform.baton.choose "results" for %arg0 from "len(%3) > 0 ? min([1, 2, 4, 8, 16], %arg1[%3[-1]]) : 1" default "len(%3) == 0 ? 1 : min(%arg1[%3[-1]], len(%3) > 1 ? 4 :"
        "%4 == 1 ? max(%0#4 / 2, 1) : %0#0[%arg2] == dynamic or %4 < 16 ? 4 :"
        "len(%2) > 0 ? max(%0#4 / 4, 1) : 1)"
    %6 = transform.baton.eval "len(%3) > 1 ? clamp((%0#4 - 4) / (%5 + 1), 1, %arg1[%3[0]]) : 1"
    %7 = transform.baton.choose "partials" for %arg0 from "[1, 2, 4, 8]" default "pow2floor(clamp(8 / (%5 * %6), 1, max(1, %4 / 6)))"
    %8 = transform.baton.eval "let n = len(%arg1) in [i for i in range(%0#3) if abs(%0#2[i * n + %arg2]) > 1 and"
        "                        any((1 - %0#1) * (%arg1 > 1) * (%0#2[i * n:i * n + n] == 0))][:1]"
    %9 = transform.baton.eval "len(%8)"
    %tiles = transform.baton.tile %arg0 sizes "[not %0#1[l] and l not in %3 for l in range(len(%arg1))]" fuse
    %10 = transform.include @baton_pack_if failures(propagate) (%tiles, %9, %8, %arg2) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %tiles_0 = transform.baton.tile %10 sizes "replace(1 - %0#1, %3, [%6, %5][2 - len(%3):])" fuse
    transform.baton.vectorize %tiles_0 along %arg2 lanes %arg3 unroll "%7 * (range(len(%arg1)) == %arg2)" fuse
    transform.yield 
  }
  transform.named_sequence private @baton_reduce_within_lanes(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}) {
    %0:7 = transform.baton.query extents, iterators, strides, inputs, element_bits, l1, l2 of %arg0
    %1:3 = transform.baton.eval "len(%arg1)", "range(len(%arg1))", "where(%0#1)"
    %2:2 = transform.baton.eval "[l for l in where(1 - %0#1) if l != %arg2]", "[i for i in range(%0#3) if %0#2[i * %1#0 + %arg2] != 0]"
    %3:2 = transform.include @find_panel_and_rows failures(propagate) (%arg1, %0#2, %2#0, %2#1) : (!transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
    %4:2 = transform.baton.eval "abs(%0#2[%3#0 * %1#0 + %1#1])", "len(%2#1) > 0"
    %5:2 = transform.baton.eval "product([%arg1[l] for l in %2#0 if %4#0[l] == 0])", "%4#1 * product(%arg1[%1#2]) * max(%0#4 / 8, 1)"
    %6 = transform.baton.eval "%5#1 * %arg1[%arg2]"
    %7 = transform.baton.eval "%5#0 * (%arg3 * max(%0#4, 32) < 512 ? 3 : 1) >= (%6 > 16 * %0#6 ? 144 : 96)"
    %8:2 = transform.baton.eval "%6 > %0#6 / 2 and not %7", "any([i != %3#0 and abs(%0#2[i * %1#0 + %arg2]) > 4 for i in %2#1]) or"
        " not any(%0#2[%0#3 * %1#0 + [%arg2, %3#1]] == 1)"
    %9 = transform.baton.eval "len(%2#1) != 2 or %5#0 == 1 or len(%3#1) == 0 or %0#4 < 32 or %0#0[%arg2] == dynamic ? 0 :"
        "let pitch = abs(sum(%0#2[%2#1 * %1#0 + %3#1])) * %0#4 / 512, crowding = gcd(pitch, 16)"
        " in (crowding <= 2 ? 1 : crowding <= 8 ? 2 : 0) * max(1, 512 / (%arg3 * %0#4))"
    %10 = transform.baton.eval "%5#0 == 1 and product(%arg1[%1#2]) >= 32"
    %11:2 = transform.include @choose_register_tile failures(propagate) (%arg0, %arg1, %arg2, %arg3, %3#1, %8#0, %8#1, %9, %10) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
    %12:2 = transform.baton.eval "min(%11#1 * %arg3, %arg1[%arg2])", "ceildiv(%arg1[%arg2], %11#1 * %arg3)"
    %13 = transform.baton.choose "by_rows" for %arg0 from "%12#1 > 1 ? [0, 1] : 0" default "%12#1 > 1 and (%9 ? %5#0 * %arg1[%arg2] * %0#4 / 8 > 4 * %0#6 : %6 <= %0#5 / 2)"
    %14 = transform.baton.eval "%8#0 and %5#0 > 2 and %5#0 <= 32 and %12#0 * %0#4 <= 768 and len(%1#2) == 1"
    %15 = transform.baton.eval "%1#2[argmax(%4#0[%1#2])]"
    %16 = transform.baton.eval "%14 and %5#0 > 8 and %4#0[%15] * %0#4 / 8 % 4096 == 0"
    %17 = transform.baton.choose "pack" for %arg0 from "not %4#1 ? 0 : %4#0[%arg2] > 4 ? 1 : range(1 + (%5#0 > 1))" default "%4#1 and (%4#0[%arg2] > 4 or %12#1 > 1 and not %13 and (%7 or %16))"
    %18 = transform.baton.eval "%5#0 > 2 and %5#0 <= min(%11#0, 8) and %12#0 * %0#4 >= 1536 and"
        " %6 <= 12 * %0#6 and product(%arg1[%1#2]) <= 1536 and %0#0[%arg2] != dynamic"
    %19 = transform.baton.choose "depth" for %arg0 from "[0, [d for d in [8, 16, 32, 64, 128, 256, 512, 1024] if d < %arg1[%15] and %6 > %0#5]]" default "%8#0 and %12#1 > 1 and %4#0[%arg2] == 1 and not %18"
        "     and (%14 or %5#0 <= 8 or %6 > 6 * %0#6)"
        "  ? max(1, (%14 ? 16 : %5#0 > 32 ? 256 : %5#0 > 8 ? 128 :"
        "            %5#0 > 4 or %6 <= 2 * %0#6 ? 64 : %5#0 > 2 ? 16 : 8)"
        "           * %arg1[%15] / product(%arg1[%1#2])) :"
        "%5#1 * %12#0 > %0#6 / 2 and all(%0#0[%1#2] != dynamic)"
        "  ? ceildiv(%arg1[%15], ceildiv(%5#1 * %12#0, %0#6 / 3)) : 0"
    %20 = transform.baton.choose "together" for %arg0 from "%17 and not %13 ? min([1, 2, 4], %12#1) : 1" default "not %17 or %13 or %4#0[%arg2] != 1 ? 1 : %16 ? min(4, %12#1) : %6 <= %0#6 ? 1 :"
        "clamp(min(2304 / (%12#0 * %0#4), %0#6 / 3 / (%5#1 * %12#0)), 1, %12#1)"
    %21 = transform.baton.eval "[i for i in range(%0#3) if %0#2[i * %1#0 + %arg2] == 0 and len(%1#2) == 1 and %12#1 > 1"
        "                              and abs(%0#2[i * %1#0 + %15]) >= 256][:1]"
    %22 = transform.baton.choose "turn" for %arg0 from "range(len(%21) + 1)" default "len(%21) > 0 and %12#1 >= 4 and all(%0#2[%21 * %1#0 + %15] % 128 == 0)"
    %tiles = transform.baton.tile %arg0 sizes "[l in %2#0 and %4#0[l] != 0 and l not in %3#1 for l in %1#1]" fuse
    %tiles_0 = transform.baton.tile %tiles sizes "%19 * (%1#1 == %15)"
    %23 = transform.include @baton_pack_if failures(propagate) (%tiles_0, %22, %21, %15) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %tiles_1 = transform.baton.tile %23 sizes "%20 * %12#0 * (%1#1 == %arg2) * (1 - %13)" fuse
    %24 = transform.include @baton_pack_if failures(propagate) (%tiles_1, %17, %3#0, %arg2) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %tiles_2 = transform.baton.tile %24 sizes "replace(1 - %0#1, [%arg2, %3#1], [%12#0, %11#0][:1 + len(%3#1)])" order "[[l for l in %2#0 if l not in %3#1], %3#1, %arg2]" fuse
    %25 = transform.baton.eval "%1#2[-1]"
    %26 = transform.baton.choose "unroll" for %tiles_2 from "[1, 2, 4, min(%arg1[%25], 8)]" default "%arg1[%25] <= (len(%2#1) > 1 ? 8 * (%11#1 == 1) : 4 * (%5#0 > 1)) ? %arg1[%25] : 1"
    %27 = transform.baton.choose "prefetch" for %tiles_2 from "%6 > %0#5 and not %17 ? [0, 1, 2, 4] : 0" default "not %8#0 or %17 or %5#0 <= 2 or %18 ? 0 : %14 ? 4 : %5#0 <= %11#0 ? 2 : 1"
    %28 = transform.baton.choose "stream" for %tiles_2 from "len(%3#1) == 0 ? 0 : range(len(%2#1) > 1 ? 4 : 2)" default 0
    %29 = transform.baton.eval "[%27 ? [%3#0, %27 * %12#0 * (%1#1 == %arg2)] : [],"
        " %28 % 2 ? [%0#3, %11#0 * (%1#1 == %3#1)] : [],"
        " %28 / 2 ? [[i, %11#0 * (%1#1 == %3#1)] for i in %2#1 if i != %3#0] : []]"
    transform.foreach %tiles_2 : !transform.any_op {
    ^bb0(%arg4: !transform.any_op):
      %30 = transform.include @cut_edge failures(propagate) (%arg4, %arg2, %arg3, %3#1, %11#0, %8#0) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
      transform.baton.vectorize %30 along %arg2 lanes %arg3 unroll "%26 * (%1#1 == %25)" prefetch %29 fuse
    }
    transform.yield 
  }
  transform.named_sequence private @baton_pack_if(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}) -> !transform.any_op {
    %0 = transform.baton.if %arg1 -> !transform.any_op {
      %1 = transform.baton.select %arg0 at "[]"
      %2 = transform.include @baton_pack failures(propagate) (%arg0, %arg2, %arg3, %1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.any_op) -> !transform.any_op
      transform.yield %2 : !transform.any_op
    } else {
      transform.yield %arg0 : !transform.any_op
    }
    transform.yield %0 : !transform.any_op
  }
  transform.named_sequence private @find_panel_and_rows(%arg0: !transform.param<i64> {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}) -> (!transform.param<i64>, !transform.param<i64>) {
    %0 = transform.baton.eval "len(%arg0)"
    %1 = transform.baton.eval "len(%arg3) == 0 ? 0 :"
        "%arg3[argmax([product([%arg0[l] for l in %arg2 if %arg1[i * %0 + l] == 0]) for i in %arg3])]"
    %2 = transform.baton.eval "let reusing = [l for l in %arg2 if %arg1[%1 * %0 + l] == 0],"
        "    some = len(reusing) > 0 ? reusing : %arg2"
        " in len(some) == 0 ? [] : some[argmax([min(%arg0[l], 6) * %0 + l for l in some])]"
    transform.yield %1, %2 : !transform.param<i64>, !transform.param<i64>
  }
  transform.named_sequence private @choose_register_tile(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}, %arg4: !transform.param<i64> {transform.readonly}, %arg5: !transform.param<i64> {transform.readonly}, %arg6: !transform.param<i64> {transform.readonly}, %arg7: !transform.param<i64> {transform.readonly}, %arg8: !transform.param<i64> {transform.readonly}) -> (!transform.param<i64>, !transform.param<i64>) {
    %0:2 = transform.baton.query extents, registers of %arg0
    %1:2 = transform.baton.eval "product(%arg1[%arg4])", "ceildiv(%arg1[%arg2], %arg3)"
    %2:2 = transform.baton.eval "[v for v in range(1, min(%1#1, %arg6 ? 1 : 8) + 1)"
        " if %0#0[%arg2] != dynamic or %arg5 or v == pow2floor(v)]", "range(1, min(%1#0, %arg8 ? ceildiv(8, %1#1) : 16,"
        "             %arg6 ? 4 : any(%0#0[%arg4] == dynamic) ? 8 : 16) + 1)"
    %3 = transform.baton.eval "max(%0#1 - (%0#1 <= 16 and %0#0[%arg2] % %arg3 != 0), 3)"
    %4:2 = transform.baton.eval "[[r for r in %2#1 if (r + 1) * v < %3] for v in %2#0]", "[[v for r in %2#1 if (r + 1) * v < %3] for v in %2#0]"
    %5 = transform.baton.eval "[let r = %4#0[i], v = %4#1[i],"
        "     rs = [r, r, %1#0 % r, %1#0 % r], vs = [v, %1#1 % v, v, %1#1 % v],"
        "     across = [%1#1 / v, 1, %1#1 / v, 1], down = [%1#0 / r, %1#0 / r, 1, 1]"
        " in sum((rs * vs > 0) * across * down * (4 * max(2 * rs * vs, 2 * (rs + vs), 12 + rs * vs, 16)"
        "                                          + rs + (%arg5 ? 6 : 1) * vs + 2))"
        " for i in range(len(%4#0))]"
    %6 = transform.baton.eval "argmin(%5 + max(%5) * (%arg7 > 0) * (%4#1 > %arg7))"
    %7 = transform.baton.eval "where(4 * %5 <= 5 * %5[%6])"
    %8 = transform.baton.choose "vectors" for %arg0 from "unique(%4#1[%7])" default "%4#1[%6]"
    %9 = transform.baton.eval "[i for i in %7 if %4#1[i] == %8]"
    %10 = transform.baton.choose "rows" for %arg0 from "%4#0[%9]" default "%4#0[%9[argmin(%5[%9])]]"
    transform.yield %10, %8 : !transform.param<i64>, !transform.param<i64>
  }
  transform.named_sequence private @cut_edge(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}, %arg4: !transform.param<i64> {transform.readonly}, %arg5: !transform.param<i64> {transform.readonly}) -> !transform.any_op {
    %0:2 = transform.baton.query extents, iterators of %arg0
    %1:2 = transform.baton.eval "(%0#0 == dynamic) * (1 - %0#1)", "range(len(%0#0))"
    %2 = transform.baton.if "%arg5 and %arg4 > 2 and any(%1#0[%arg3]) and not %1#0[%arg1]" -> !transform.any_op {
      %within, %beyond = transform.baton.specialize %arg0 loop %arg3 at_most "ceildiv(%arg4, 2)"
      %3 = transform.merge_handles %within, %beyond : !transform.any_op
      transform.yield %3 : !transform.any_op
    } else {
      %tiles = transform.baton.tile %arg0 sizes "%1#0 * (%1#1 == %arg1 ? 2 * %arg2 : 2)" fuse masked
      transform.yield %tiles : !transform.any_op
    }
    transform.yield %2 : !transform.any_op
  }
  transform.named_sequence private @baton_pack(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %0 = transform.baton.query lanes of %arg0
    %packed, %copies = transform.baton.pack %arg0 operand %arg1 along %arg2 align "max([1, %0])" at %arg3
    transform.include @baton_schedule_elementwise failures(propagate) (%copies) : (!transform.any_op) -> ()
    transform.yield %packed : !transform.any_op
  }
}
