// Tuned by Baton 0.1.0 (LLVM 22.1.8) for @matmul on znver5: 0.022 us with the defaults.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    transform.baton.fix_choices {
      "by_rows@generic.0" = 0,
      "depth@generic.0" = 0,
      "lane_loop@generic.0" = 1,
      "pack@generic.0" = 0,
      "prefetch@generic.0" = 0,
      "rows@generic.0" = 16,
      "stream@generic.0" = 0,
      "together@generic.0" = 1,
      "turn@generic.0" = 0,
      "unroll@generic.0" = 1,
      "vectors@generic.0" = 1
    }
    %0 = transform.param.constant {cores = 2 : i64, cpu = "znver5", features = "+64bit,+adx,+aes,+avx,+avx2,+avx512bf16,+avx512bitalg,+avx512bw,+avx512cd,+avx512dq,+avx512f,+avx512ifma,+avx512vbmi,+avx512vbmi2,+avx512vl,+avx512vnni,+avx512vp2intersect,+avx512vpopcntdq,+avxvnni,+bmi,+bmi2,+clflushopt,+clwb,+clzero,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fsgsbase,+fxsr,+gfni,+invpcid,+lzcnt,+mmx,+movbe,+pclmul,+popcnt,+prfchw,+rdpid,+rdrnd,+rdseed,+sahf,+sha,+shstk,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+sse4a,+ssse3,+vaes,+vpclmulqdq,+xsave,+xsavec,+xsaveopt,+xsaves,-amx-avx512,-amx-bf16,-amx-complex,-amx-fp16,-amx-fp8,-amx-int8,-amx-movrs,-amx-tf32,-amx-tile,-avx10.1,-avx10.2,-avx512fp16,-avxifma,-avxneconvert,-avxvnniint16,-avxvnniint8,-ccmp,-cf,-cldemote,-cmpccxadd,-egpr,-enqcmd,-fma4,-hreset,-kl,-lwp,-movdir64b,-movdiri,-movrs,-mwaitx,-ndd,-nf,-pconfig,-pku,-ppx,-prefetchi,-ptwrite,-push2pop2,-raoint,-rdpru,-rtm,-serialize,-sgx,-sha512,-sm3,-sm4,-tbm,-tsxldtrk,-uintr,-usermsr,-waitpkg,-wbnoinvd,-widekl,-xop,-zu", l1 = 49152 : i64, l2 = 1048576 : i64, l3 = 33554432 : i64, registers = 32 : i64, threads = 1 : i64, triple = "x86_64-pc-linux-gnu", vector_bits = 512 : i64} -> !transform.any_param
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
    %0 = transform.structured.match ops{["linalg.map"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.baton.generalize_map %0 : (!transform.any_op) -> !transform.any_op
    %2 = transform.structured.match interface{LinalgOp} in %arg0 : (!transform.any_op) -> !transform.any_op
    %kept, %rest = transform.baton.filter %2 named ["linalg.generic", "linalg.fill"]
    %3 = transform.structured.generalize %rest : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %arg0 {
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
    %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.apply_licm to %0 : !transform.any_op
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
  transform.named_sequence private @baton_share_loops(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}) {
    %reductions, %private_bytes, %shared_bytes, %work = transform.baton.measure_group %arg0
    %0:6 = transform.baton.query max_extents, iterators, strides(-1), lanes, l1, l2 of %arg0
    %1 = transform.baton.eval "let most = max([0, %reductions]) in most < 2 and all(%reductions == most) ? [] :"
        "where((%reductions == most) * (1 - %0#1) * (%private_bytes > 0))"
    transform.baton.if "len(%1) > 0" {
      %2:3 = transform.baton.eval "%1[-1]", "max(1, %private_bytes[%1[-1]] / product([%0#0[l] == dynamic ? 512 : max(%0#0[l], 1)"
          "                                   for l in %1[:-1]]))", "min(%shared_bytes[%1]) + (%shared_bytes[%1[-1]] - min(%shared_bytes[%1])) /"
          "product([%0#0[l] == dynamic ? 512 : max(%0#0[l], 1) for l in %1[:-1]])"
      %3 = transform.baton.eval "%2#2 > 8 * %2#1"
      transform.baton.if "%3 == %arg1" {
        %4 = transform.baton.if %3 -> !transform.param<i64> {
          %6 = transform.baton.choose "block" for %arg0 from "[32, 48, 64, 96, 128, 192, 256, 512]" default "let most = clamp(%0#5 / 4 / %2#1, 96, max(96, %2#2 / %2#1)),"
              "    n = %0#0[%2#0] in n < 1 ? roundup(most, 12) : ceildiv(n, ceildiv(n, most))"
          transform.yield %6 : !transform.param<i64>
        } else {
          %6 = transform.baton.choose "group" for %arg0 from "[1, 2, 4, 8, 16, 32, 64]" default "%0#2[%2#0] == 1 and len(%0#0) > len(%1) and not any(%0#1) ? 4 * %0#3 :"
              "pow2floor(clamp(%0#4 / 4 / %2#1, 1, 16))"
          transform.yield %6 : !transform.param<i64>
        }
        %5 = transform.include @baton_thread_counts failures(propagate) (%arg0, %1) : (!transform.any_op, !transform.param<i64>) -> !transform.param<i64>
        %tiles = transform.baton.tile %arg0 sizes %5 counts producers parallel
        %tiles_0 = transform.baton.tile %tiles sizes "[l == %2#0 ? %4 : l in %1 for l in range(len(%0#0))]" producers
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
            transform.include @schedule_1 failures(propagate) (%arg3) : (!transform.any_op) -> ()
          }
        }
      }
    }
    transform.yield 
  }
  transform.named_sequence private @schedule(%arg0: !transform.any_op {transform.readonly}) {
    %0:5 = transform.baton.query max_extents, strides, strides(-1), element_bits, vector_bits of %arg0
    %1:2 = transform.baton.eval "max(1, %0#4 / max(%0#3, 32))", "range(len(%0#0))"
    %2 = transform.baton.eval "argmin([%0#0[l] == 1 ? 1000000000000000 : %0#2[l] for l in %1#1])"
    %3 = transform.baton.eval "let n = len(%1#1) in [[l for l in %1#1 if %0#1[i * n + l] == 1 and %0#0[l] != 1]"
        "                        for i in range(len(%0#1) / n) if %0#1[i * n + %2] > 4][:1]"
    %4 = transform.baton.choose "width" for %arg0 from "[1, 2, 4, 8]" default "len(%3) > 0 ? 1 : 4"
    %kept = transform.baton.filter %arg0 if {
    ^bb0(%arg1: !transform.any_op):
      %10 = transform.get_producer_of_operand %arg1[0] : (!transform.any_op) -> !transform.any_op
      transform.match.operation_name %10 ["tensor.extract_slice"] : !transform.any_op
    }
    %5 = transform.baton.query count of %kept
    %6 = transform.baton.query inputs of %arg0
    %7 = transform.baton.choose "fetch" for %arg0 from "%5 and len(%1#1) > 1 ? range(5) : 0" default "2 * (%5 and len(%1#1) > 1 and %6 > 1)"
    %8 = transform.baton.eval "let below = max(%0#0, 0) * (%1#1 == len(%1#1) - 2), beside = max(%0#0, 0) * (%1#1 == %2) in"
        "[%7 % 2 ? [%6, below] : [], %7 / 2 % 2 ? [0, below] : [], %7 / 4 ? [0, beside] : []]"
    %9 = transform.include @baton_thread_counts failures(propagate) (%arg0, %1#1) : (!transform.any_op, !transform.param<i64>) -> !transform.param<i64>
    %tiles = transform.baton.tile %arg0 sizes %9 counts parallel
    %tiles_0 = transform.baton.tile %tiles sizes "[l == %2 ? %4 * %1#0 : len(%3) > 0 and l in %3 ? %1#0 : 1 for l in %1#1]" order "[[l for l in %1#1 if %0#2[l] == stride] for stride in reverse(sort(unique(%0#2)))]"
    transform.baton.vectorize %tiles_0 along %2 lanes %1#0 prefetch %8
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
      transform.yield %arg0 : !transform.any_op
    }
    transform.yield %2 : !transform.any_op
  }
  transform.named_sequence private @schedule_1(%arg0: !transform.any_op {transform.readonly}) {
    %0:4 = transform.baton.query max_extents, iterators, element_bits, vector_bits of %arg0
    %1:2 = transform.baton.eval "[n == dynamic ? 768 : max(n, 1) for n in %0#0]", "max(1, %0#3 / max(%0#2, 32))"
    %2 = transform.include @choose_lane_loop failures(propagate) (%arg0, %1#0, %1#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>) -> !transform.param<i64>
    transform.baton.if "%0#1[%2]" {
      transform.include @baton_reduce_across_lanes failures(propagate) (%arg0, %1#0, %2, %1#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> ()
    } else {
      transform.include @baton_reduce_within_lanes failures(propagate) (%arg0, %1#0, %2, %1#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> ()
    }
    transform.yield 
  }
  transform.named_sequence private @choose_lane_loop(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}) -> !transform.param<i64> {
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
    %3 = transform.baton.choose "lane_loop" for %arg0 from "%0[where(%2 <= 2 * min(%2))]" default "%0[argmin(%2)]"
    transform.yield %3 : !transform.param<i64>
  }
  transform.named_sequence private @baton_reduce_across_lanes(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}) {
    %0:4 = transform.baton.query iterators, strides, inputs, registers of %arg0
    %1 = transform.baton.eval "let n = len(%arg1), long = where((1 - %0#0) * (%arg1 > 1)),"
        "    sharing = [l for l in long if any([%0#1[i * n + l] == 0 and %0#1[i * n + %arg2] != 0"
        "                                       for i in range(%0#2)])]"
        "in len(sharing) > 0 ? sharing[max(0, len(sharing) - 2):] : long[max(0, len(long) - 1):]"
    %2 = transform.baton.eval "ceildiv(%arg1[%arg2], %arg3)"
    %3 = transform.baton.choose "results" for %arg0 from "len(%1) > 0 ? min([1, 2, 4, 8, 16], %arg1[%1[-1]]) : 1" default "len(%1) == 0 ? 1 : min(%arg1[%1[-1]],"
        "len(%1) > 1 ? 4 : %2 <= 8 ? %0#3 / 2 : %0#3 / 4)"
    %4 = transform.baton.eval "len(%1) > 1 ? clamp((%0#3 - 4) / (%3 + 1), 1, %arg1[%1[0]]) : 1"
    %5 = transform.baton.choose "partials" for %arg0 from "[1, 2, 4, 8]" default "pow2floor(clamp(8 / (%3 * %4), 1, max(1, %2 / 2)))"
    %6 = transform.baton.eval "let n = len(%arg1) in [i for i in range(%0#2) if abs(%0#1[i * n + %arg2]) > 1 and"
        "                        any((1 - %0#0) * (%arg1 > 1) * (%0#1[i * n:i * n + n] == 0))][:1]"
    %7 = transform.baton.eval "len(%6)"
    %tiles = transform.baton.tile %arg0 sizes "[not %0#0[l] and l not in %1 for l in range(len(%arg1))]" fuse
    %8 = transform.include @baton_pack_if failures(propagate) (%tiles, %7, %6, %arg2) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %tiles_0 = transform.baton.tile %8 sizes "replace(1 - %0#0, %1, [%4, %3][2 - len(%1):])" fuse
    transform.baton.vectorize %tiles_0 along %arg2 lanes %arg3 unroll "%5 * (range(len(%arg1)) == %arg2)" fuse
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
    %7 = transform.baton.eval "%5#0 >= (%6 > 16 * %0#6 ? 160 : 96)"
    %8:2 = transform.baton.eval "%6 > %0#6 / 2 and not %7", "any([i != %3#0 and abs(%0#2[i * %1#0 + %arg2]) > 4 for i in %2#1])"
    %9:2 = transform.include @choose_register_tile failures(propagate) (%arg0, %arg1, %arg2, %arg3, %3#1, %8#0, %8#1) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> (!transform.param<i64>, !transform.param<i64>)
    %10:2 = transform.baton.eval "min(%9#1 * %arg3, %arg1[%arg2])", "ceildiv(%arg1[%arg2], %9#1 * %arg3)"
    %11 = transform.baton.choose "by_rows" for %arg0 from "%10#1 > 1 ? [0, 1] : 0" default "%10#1 > 1 and %6 <= %0#5 / 2"
    %12 = transform.baton.choose "pack" for %arg0 from "%4#1 and %5#0 > 1 ? [0, 1] : 0" default "%4#1 and (%4#0[%arg2] > 4 or %10#1 > 1 and not %11 and %7)"
    %13 = transform.baton.eval "%1#2[argmax(%4#0[%1#2])]"
    %14 = transform.baton.choose "depth" for %arg0 from "[0, [d for d in [8, 16, 32, 64, 128, 256, 512, 1024] if d < %arg1[%13] and %6 > %0#5]]" default "%8#0 and %10#1 > 1 and %4#0[%arg2] == 1 and (%5#0 <= 8 or %6 > 6 * %0#6)"
        "  ? max(1, (%5#0 > 32 ? 256 : %5#0 > 8 ? 128 : %6 <= 2 * %0#6 ? 64 : %5#0 > 2 ? 16 : 8)"
        "           * %arg1[%13] / product(%arg1[%1#2])) :"
        "%5#1 * %10#0 > %0#6 / 2 and all(%0#0[%1#2] != dynamic)"
        "  ? ceildiv(%arg1[%13], ceildiv(%5#1 * %10#0, %0#6 / 3)) : 0"
    %15 = transform.baton.choose "together" for %arg0 from "%12 and not %11 ? min([1, 2, 4], %10#1) : 1" default "not %12 or %11 or %4#0[%arg2] != 1 or %6 <= %0#6 ? 1 :"
        "clamp(min(2304 / (%10#0 * %0#4), %0#6 / 3 / (%5#1 * %10#0)), 1, %10#1)"
    %16 = transform.baton.eval "[i for i in range(%0#3) if %0#2[i * %1#0 + %arg2] == 0 and len(%1#2) == 1 and %10#1 > 1"
        "                              and abs(%0#2[i * %1#0 + %13]) >= 256][:1]"
    %17 = transform.baton.choose "turn" for %arg0 from "range(len(%16) + 1)" default "len(%16) > 0 and %10#1 >= 4 and all(%0#2[%16 * %1#0 + %13] % 128 == 0)"
    %tiles = transform.baton.tile %arg0 sizes "[l in %2#0 and %4#0[l] != 0 and l not in %3#1 for l in %1#1]" fuse
    %tiles_0 = transform.baton.tile %tiles sizes "%14 * (%1#1 == %13)"
    %18 = transform.include @baton_pack_if failures(propagate) (%tiles_0, %17, %16, %13) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %tiles_1 = transform.baton.tile %18 sizes "%15 * %10#0 * (%1#1 == %arg2) * (1 - %11)" fuse
    %19 = transform.include @baton_pack_if failures(propagate) (%tiles_1, %12, %3#0, %arg2) : (!transform.any_op, !transform.param<i64>, !transform.param<i64>, !transform.param<i64>) -> !transform.any_op
    %tiles_2 = transform.baton.tile %19 sizes "replace(1 - %0#1, [%arg2, %3#1], [%10#0, %9#0][:1 + len(%3#1)])" order "[[l for l in %2#0 if l not in %3#1], %3#1, %arg2]" fuse
    %20 = transform.baton.eval "%1#2[-1]"
    %21 = transform.baton.choose "unroll" for %tiles_2 from "[1, 2, 4, min(%arg1[%20], 8)]" default "%arg1[%20] <= 4 and len(%2#1) < 2 ? %arg1[%20] : 1"
    %22 = transform.baton.choose "prefetch" for %tiles_2 from "%6 > %0#5 and not %12 ? [0, 1, 2, 4] : 0" default "not %8#0 or %12 or %5#0 <= 2 ? 0 : %5#0 <= %9#0 ? 2 : 1"
    %23 = transform.baton.choose "stream" for %tiles_2 from "len(%3#1) == 0 ? 0 : range(len(%2#1) > 1 ? 4 : 2)" default 0
    %24 = transform.baton.eval "[%22 ? [%3#0, %22 * %10#0 * (%1#1 == %arg2)] : [],"
        " %23 % 2 ? [%0#3, %9#0 * (%1#1 == %3#1)] : [],"
        " %23 / 2 ? [[i, %9#0 * (%1#1 == %3#1)] for i in %2#1 if i != %3#0] : []]"
    transform.foreach %tiles_2 : !transform.any_op {
    ^bb0(%arg4: !transform.any_op):
      %25 = transform.baton.query extents of %arg4
      %tiles_3 = transform.baton.tile %arg4 sizes "(%25 == dynamic) * (1 - %0#1) * (%1#1 == %arg2 ? 2 * %arg3 : 2)" fuse masked
      transform.baton.vectorize %tiles_3 along %arg2 lanes %arg3 unroll "%21 * (%1#1 == %20)" prefetch %24 fuse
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
  transform.named_sequence private @choose_register_tile(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.param<i64> {transform.readonly}, %arg4: !transform.param<i64> {transform.readonly}, %arg5: !transform.param<i64> {transform.readonly}, %arg6: !transform.param<i64> {transform.readonly}) -> (!transform.param<i64>, !transform.param<i64>) {
    %0:2 = transform.baton.query extents, registers of %arg0
    %1:2 = transform.baton.eval "product(%arg1[%arg4])", "ceildiv(%arg1[%arg2], %arg3)"
    %2:2 = transform.baton.eval "[v for v in range(1, min(%1#1, %arg6 ? 1 : 8) + 1)"
        " if %0#0[%arg2] != dynamic or %arg5 or v == pow2floor(v)]", "range(1, min(%1#0, %arg6 ? 4 : any(%0#0[%arg4] == dynamic) ? 8 : 16) + 1)"
    %3:2 = transform.baton.eval "[[r for r in %2#1 if (r + 1) * v < max(%0#1, 3)] for v in %2#0]", "[[v for r in %2#1 if (r + 1) * v < max(%0#1, 3)] for v in %2#0]"
    %4 = transform.baton.eval "[let r = %3#0[i], v = %3#1[i],"
        "     rs = [r, r, %1#0 % r, %1#0 % r], vs = [v, %1#1 % v, v, %1#1 % v],"
        "     across = [%1#1 / v, 1, %1#1 / v, 1], down = [%1#0 / r, %1#0 / r, 1, 1]"
        " in sum((rs * vs > 0) * across * down * (8 * max(rs * vs, rs + vs, 8) + rs + (%arg5 ? 6 : 1) * vs + 2))"
        " for i in range(len(%3#0))]"
    %5 = transform.baton.eval "where(4 * %4 <= 5 * min(%4))"
    %6 = transform.baton.choose "vectors" for %arg0 from "unique(%3#1[%5])" default "%3#1[argmin(%4)]"
    %7 = transform.baton.eval "[i for i in %5 if %3#1[i] == %6]"
    %8 = transform.baton.choose "rows" for %arg0 from "%3#0[%7]" default "%3#0[%7[argmin(%4[%7])]]"
    transform.yield %8, %6 : !transform.param<i64>, !transform.param<i64>
  }
  transform.named_sequence private @baton_pack(%arg0: !transform.any_op {transform.readonly}, %arg1: !transform.param<i64> {transform.readonly}, %arg2: !transform.param<i64> {transform.readonly}, %arg3: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %0 = transform.baton.query lanes of %arg0
    %packed, %copies = transform.baton.pack %arg0 operand %arg1 along %arg2 align "max([1, %0])" at %arg3
    transform.include @baton_schedule_elementwise failures(propagate) (%copies) : (!transform.any_op) -> ()
    transform.yield %packed : !transform.any_op
  }
}
