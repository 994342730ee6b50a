// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %extents, %lanes = transform.baton.eval "[257, 511, dynamic]", 16
    %tile:2 = transform.baton.eval "min(%extents[0], 6)", "4 * %lanes"
    %sizes = transform.baton.eval "let rows = %tile#0, columns = %tile#1"
                                  "in [rows, columns, [e-%lanes for e in %extents if e != dynamic]]"
    // expected-remark @below {{6 : i64, 64 : i64, 241 : i64, 495 : i64}}
    transform.debug.emit_param_as_remark %sizes : !transform.param<i64>

    // Params of other types, and arrays inside them.
    %any = transform.param.constant [2 : i32, true, 200 : ui8] -> !transform.any_param
    transform.baton.require "equal(%any, [2, 1, 200])" typed(%any : !transform.any_param)
    transform.baton.require "%tile#0 * %tile#1 / %lanes <= 28"
    // expected-error @below {{too many registers: "%tile#0 * %tile#1 / %lanes <= 12" with %tile#0 = 6, %tile#1 = 64, %lanes = 16}}
    transform.baton.require "%tile#0 * %tile#1 / %lanes <= 12" else "too many registers"
    transform.yield
  }
}

// -----

// expected-remark @below {{taken}}
func.func private @payload()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %four = transform.baton.eval 4
    %op, %n = transform.baton.if "%four < 2" -> !transform.any_op, !transform.param<i64> {
      transform.baton.remark "not taken" at %function
      transform.yield %root, %four : !transform.any_op, !transform.param<i64>
    } else {
      %five = transform.baton.eval "%four + 1"
      transform.yield %function, %five : !transform.any_op, !transform.param<i64>
    }
    transform.baton.if "%n == 5" {
      transform.baton.remark "taken" at %op
    }

    // Without an else region, the results are empty.
    %none = transform.baton.if 0 -> !transform.any_op {
      transform.yield %root : !transform.any_op
    }
    transform.baton.remark "empty" at %none

    // A failure inside is silenceable, and stops the region.
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      transform.baton.if 1 {
        transform.baton.require 0
        transform.baton.remark "after a failure" at %function
      }
    }
    transform.baton.if %four {
      // expected-error @below {{a constraint does not hold: "[1, 2] < %four - 2" with %four = 4}}
      transform.baton.require "[1, 2] < %four - 2"
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{expected one integer, but got [1, 0]}}
    transform.baton.if "[1, 0]" {}
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %text = transform.param.constant "six" -> !transform.any_param
    // expected-error @below {{%text does not hold 64-bit integers}}
    transform.baton.require %text typed(%text : !transform.any_param)
    transform.yield
  }
}

// -----

// Consuming a handle inside a region is seen from outside it.
module attributes {transform.with_named_sequence} {
  // expected-error @below {{argument #0 is consumed in the body but is not marked as such}}
  transform.named_sequence @unroll(%loop: !transform.any_op {transform.readonly}) {
    transform.baton.if 1 {
      transform.baton.bind factor = 2 {
        transform.loop.unroll %loop {factor = 1} : !transform.any_op
      }
    }
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}
