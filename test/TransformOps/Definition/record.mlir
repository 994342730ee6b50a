// RUN: %opt %s --transform-interpreter --verify-diagnostics

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %lanes = transform.baton.eval 16
    %tile = transform.baton.record rows = 6, lanes = %lanes, columns = "2 * lanes", sums = "rows * columns"
    %fields = transform.baton.eval "[%tile->rows, %tile->lanes, %tile->columns, %tile->sums]"
    // expected-remark @below {{6 : i64, 16 : i64, 32 : i64, 192 : i64}}
    transform.debug.emit_param_as_remark %fields : !int

    // A copy keeps the values of the other fields, and leaves the original as it was.
    %taller = transform.baton.record %tile with rows = "%tile->rows + 2", depth = "rows * 8"
    %copied = transform.baton.eval "[%taller->rows, %taller->depth, %taller->sums, %tile->rows]"
    // expected-remark @below {{8 : i64, 64 : i64, 192 : i64, 6 : i64}}
    transform.debug.emit_param_as_remark %copied : !int

    // A field may be a list of any length, or a record.
    %plan = transform.baton.record none = "[]", sizes = "[6, 0, -1]", tile = %taller, height = "tile->rows"
    transform.baton.require "len(%plan->none) == 0 and equal(%plan->sizes[1:], [0, dynamic])"
    transform.baton.require "%plan->tile->depth == 64 and %plan->height == 8"

    // A field binds tighter than any operator, and may have a built-in function's name.
    %named = transform.baton.record max = 3, both = "max(max, 5)"
    transform.baton.require "-%named->max == -3 and %named->both-%named->max == 2"

    // Records pass through names, conditions and regions.
    transform.baton.require "let t = %lanes > 8 ? %taller : %tile in t->rows == 8"
    %picked = transform.baton.if "%tile->rows > 6" -> !transform.any_param {
      transform.yield %tile : !transform.any_param
    } else {
      transform.yield %taller : !transform.any_param
    }
    transform.baton.require "%picked->rows == 8"
    transform.yield
  }
}
