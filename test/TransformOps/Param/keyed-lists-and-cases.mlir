// RUN: %opt %s --transform-interpreter --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop, %size = transform.baton.eval 2, 128
    %sizes = transform.baton.eval "{%loop: %size, 0: 6}"
    // expected-remark @below {{6 : i64, 0 : i64, 128 : i64}}
    transform.debug.emit_param_as_remark %sizes : !transform.param<i64>
    transform.baton.require "equal({[0, 1, 2]: 1, 1: 64}, [1, 64, 1])"
    transform.baton.require "equal({[3, 1]: [7, 8]}, [0, 8, 0, 7])"
    transform.baton.require "equal({1: 4, 1: 5,}, [0, 5])"
    transform.baton.require "equal({[]: 9, 0: 1}, [1]) and len({}) == 0 and len({[]: []}) == 0"
    transform.baton.require "equal({%loop > 1 ? 1 : 0: %size > 1 ? 2 : 3}, [0, 2])"
    transform.baton.require "equal([{1: 2}, {0: 3}] * 2, [0, 4, 6]) and {2: 5}[-1] == 5"

    // The first case that holds.
    %classes = transform.baton.eval "[cases(n < 4: 1, n < 8: 2, else: 3) for n in [3, 4, 7, 8]]"
    // expected-remark @below {{1 : i64, 2 : i64, 2 : i64, 3 : i64}}
    transform.debug.emit_param_as_remark %classes : !transform.param<i64>
    transform.baton.require "cases(else: 4) == 4"
    transform.baton.require "equal(cases(false: 1, true: [2, 3], else: []), [2, 3])"
    transform.baton.require "cases(true: cases(false: 1, else: 2), else: 3) == 2"
    // Neither the other values nor the later conditions are evaluated.
    transform.baton.require "cases(false: 1 / 0, true: 5, 1 / 0: 6, else: 1 / 0) == 5"
    // A list of conditions picks each element.
    transform.baton.require "let n = [3, 4, 8] in equal(cases(n < 4: 1, n < 8: 2, else: n), [1, 2, 8])"
    transform.yield
  }
}
