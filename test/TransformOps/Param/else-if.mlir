// RUN: %opt %s --transform-interpreter --verify-diagnostics

!op = !transform.any_op
!int = !transform.param<i64>
// expected-remark @below {{second}}
func.func private @payload()

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @classify(%n: !int) -> !int {
    %class = transform.baton.if "%n == 0" -> !int {
      %zero = transform.baton.eval 10
      transform.yield %zero : !int
    } else if "8 / %n >= 2" {
      %small = transform.baton.eval 20
      transform.yield %small : !int
    } else if "%n <= 8" {
      %medium = transform.baton.eval 30
      transform.yield %medium : !int
    } else {
      transform.yield %n : !int
    }
    transform.yield %class : !int
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // With 0, the second condition would fail if it were evaluated.
    %a = transform.baton.call @classify(0)
    %b = transform.baton.call @classify(4)
    %c = transform.baton.call @classify(5)
    %d = transform.baton.call @classify(9)
    %all = transform.baton.eval "[%a, %b, %c, %d]"
    // expected-remark @below {{10 : i64, 20 : i64, 30 : i64, 9 : i64}}
    transform.debug.emit_param_as_remark %all : !int

    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.if 0 {
      transform.baton.remark "first" at %function
    } else if 1 {
      transform.baton.remark "second" at %function
    } else if 1 {
      transform.baton.remark "third" at %function
    }

    // If no branch is taken, the results are empty.
    %ops, %number = transform.baton.if 0 -> !op, !int {
      transform.yield %function, %all : !op, !int
    } else if 0 {
      transform.yield %function, %all : !op, !int
    }
    %count = transform.baton.query count of %ops
    transform.baton.require "%count == 0 and len(%number) == 0"
    transform.yield
  }
}
