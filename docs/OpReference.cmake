# Arranges mlir-tblgen's alphabetical op documentation into groups by use.
#
#   cmake -DINPUT=body.md -DOUTPUT=ops.md -P OpReference.cmake
#
# Every op must be in exactly one of the groups below.

cmake_minimum_required(VERSION 4.4)

# Sets section.<op> for each op: its heading, summary and description. The
# grammar, traits and operand tables are left out, as they show how the op is
# stored and not how a script writes it.
file(READ ${INPUT} rest)
string(APPEND rest "\n### `")
string(REGEX MATCHALL "\n### `[^`]+` " ungrouped "${rest}")
list(TRANSFORM ungrouped REPLACE "\n### `(.+)` " "\\1")
foreach(op IN LISTS ungrouped)
  string(FIND "${rest}" "### `${op}` " begin)
  string(SUBSTRING "${rest}" ${begin} -1 rest)
  string(FIND "${rest}" "\n### `" end)
  string(SUBSTRING "${rest}" 0 ${end} text)
  string(REGEX REPLACE " \\(::baton::[A-Za-z]+\\)\n" "\n" text "${text}")
  string(REGEX REPLACE "Syntax:\n\n```\n([^\n]+\n)+\n" "" text "${text}")
  string(REGEX REPLACE "\n+Traits: .*" "" text "${text}")
  string(REGEX REPLACE "\n+ *#### Return modes\n\n" "\n\n**Return modes.**\n" text "${text}")
  set(section.${op} "${text}")
endforeach()

# Adds a group to the page. OPS are named without "transform.baton.", and
# PATTERNS without "transform.apply_patterns.baton.".
function(group title introduction)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OPS;PATTERNS")
  list(TRANSFORM arg_OPS PREPEND transform.baton.)
  list(TRANSFORM arg_PATTERNS PREPEND transform.apply_patterns.baton.)
  string(APPEND groups "\n## ${title}\n\n${introduction}\n")
  set(links)
  foreach(op IN LISTS arg_OPS arg_PATTERNS)
    if(NOT op IN_LIST ungrouped)
      message(FATAL_ERROR "${op} does not exist, or is in two groups")
    endif()
    list(REMOVE_ITEM ungrouped ${op})
    string(APPEND groups "\n${section.${op}}\n")
    string(REGEX MATCH "[^.]+$" name ${op})
    string(REPLACE "." "" anchor ${op})
    list(APPEND links "[`${name}`](#${anchor})")
  endforeach()
  string(TOLOWER "${title}" anchor)
  string(REPLACE " " "-" anchor "${anchor}")
  list(JOIN links ", " links)
  string(APPEND contents "| [${title}](#${anchor}) | ${links} |\n")
  return(PROPAGATE contents groups ungrouped)
endfunction()

group("Scheduling" [[
These ops turn a structured op into a fast loop nest. Most schedules need only the first three.]]
  OPS tile vectorize pack specialize unroll merge_loops)

group("Inspecting the payload" [[
These ops tell a script about the payload and the machine, so that it can compute its sizes. They change nothing.]]
  OPS describe query get_vector_loops get_roots measure_group)

group("Simplifying loops and ops" [[
These ops clean up loops, vectors and linalg ops, and keep the script's handles valid. Each also has a
[pattern form](#patterns).]]
  OPS promote_forall promote_for drop_loop_unit_dims generalize_map)

group("Navigation and handles" [[
These ops make new handles from existing ones.]]
  OPS get_parent get_sources get_sinks filter select)

group("Params and definitions" [[
These ops compute and name compile-time values. [Params](params.md) describes the expression language.]]
  OPS eval record constant function)

group("Control flow" [[
These ops run other transform ops.]]
  OPS call if bind)

group("Choices" [[
These ops leave a decision open, for `--set` or the [tuner](tuning.md) to make.]]
  OPS choose fix_choices name_ops)

group("Assertions and remarks" [[
These ops check a script's assumptions and results, and report to the user. They do not change the payload.]]
  OPS require assert_vectorized assert_no_allocation assert_vector_bits remark)

group("Patterns" [[
An op named `transform.apply_patterns.baton.*` is a set of rewrite patterns. Write it in the body of
`transform.baton.apply_patterns`, or of upstream's `transform.apply_patterns`. Patterns skip the ops that they do not match.]]
  OPS apply_patterns
  PATTERNS canonicalization fuse_elementwise drop_unit_loops generalize generalize_map
           elementwise_to_linalg splat_to_fill decompose_softmax decompose_pack decompose_pad
           polynomial_math promote_forall promote_for drop_loop_unit_dims)

group("Lowering and export" [[
These ops take a scheduled payload to a function that C can call. The [library](library.md) runs them, so a script needs them only
to change the lowering. Each accepts an empty handle. Those that require a module, or an op that is isolated from above such as
a function, process a repeated target once, and process a nested target only as part of the outer one.]]
  OPS apply_pipeline hoist_invariants export_c bundle_writes compute_results_in_place split_empties
      read_kept_elements unbundle_writes lower_foralls hide_operands place_buffers outline_kernels merge_buffers
      reveal_operands)

group("Lowering patterns" [[
The library applies these [patterns](#patterns) during lowering. Most of them work around a [fault in upstream](soundness.md).]]
  PATTERNS expand_arithmetic expand_vectors expand_accesses expand_control_flow lower_copies
           lower_expansions round_shared_products call_libm)

if(ungrouped)
  list(JOIN ungrouped ", " ungrouped)
  message(FATAL_ERROR "Add ${ungrouped} to a group in ${CMAKE_CURRENT_LIST_FILE}")
endif()

file(WRITE ${OUTPUT} "\
# Op reference

<!-- Generated from include/baton/TransformOps/*Ops.td and docs/OpReference.cmake by `./dev build baton-docs`. -->

| Group | Ops |
|---|---|
${contents}
[Concepts](concepts.md) defines the terms that this page uses. These rules hold for all the ops:

- An op's **targets** are the payload ops in its handle. Its **return modes** say what happens to handles, and how it can fail.
- No op consumes a handle, although the ops in the regions of `if` and `bind` may.
- Where an example has a number or a quoted formula, you can write an integer, a `%param` or an
  [expression](params.md#expressions). An expression that cannot be evaluated is a silenceable failure.
- Where an example gives no type for a handle, it is `!transform.any_op`. For another type, write `%handle : type`.
${groups}")
