// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.baton.constant @rows = 6
  transform.baton.constant @below_zero = -3
  transform.baton.constant private @widths = "[8, 16,"
                                             " 32]"
  // It uses one that comes later.
  transform.baton.constant @sums = "@rows * @vectors_for(100, @widths[1])"
  transform.baton.function @vectors_for(columns, lanes) = "ceildiv(columns, lanes)"
  transform.baton.function @seven() = 7
  transform.baton.function private @second(unused, used) = "used"

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %plain = transform.baton.eval "[@rows, @below_zero, @sums, @seven(), @second(1, 2)]"
    // expected-remark @below {{6 : i64, -3 : i64, 42 : i64, 7 : i64, 2 : i64}}
    transform.debug.emit_param_as_remark %plain : !int

    %columns = transform.baton.eval 40
    %each = transform.baton.eval "@vectors_for(%columns, @widths)"
    // expected-remark @below {{5 : i64, 3 : i64, 2 : i64}}
    transform.debug.emit_param_as_remark %each : !int

    // Any op's expressions can use them.
    %chosen = transform.baton.choose "width" from "@widths" default "@widths[-1]"
    transform.baton.if "%chosen == 32 and @rows == 6" {
      // expected-error @below {{a constraint does not hold: "@sums < %chosen" with %chosen = 32}}
      transform.baton.require "@sums < %chosen"
    }
    transform.yield
  }
}

// -----

// Each call has its own names.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.baton.function @minus(a, b) = "a - b"
  transform.baton.function @swapped(a, b) = "@minus(b, a)"
  transform.baton.function @squares(x) = "sum([x * x for x in range(x)]) + x"
  transform.baton.function @area(tile) = "tile->rows * tile->columns"
  transform.baton.function @larger(a, b) = "@area(a) >= @area(b) ? a : b"

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.require "@swapped(10, 3) == -7"
    transform.baton.require "@minus(@minus(10, 3), @minus(2, 1)) == 6"
    transform.baton.require "let a = 1, b = 5 in equal([@minus(b, a), a, b], [4, 1, 5])"
    transform.baton.require "equal([@squares(x) for x in [2, 4]], [3, 18])"

    %flat = transform.baton.record rows = 2, columns = 64
    %tall = transform.baton.record rows = 12, columns = 16
    transform.baton.require "@area(%flat) == 128 and @larger(%flat, %tall)->rows == 12"
    transform.yield
  }
}

// -----

// A definition may end its own recursion.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.baton.function @factorial(n) = "n <= 1 ? 1 : n * @factorial(n - 1)"

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.require "@factorial(5) == 120"
    transform.yield
  }
}
