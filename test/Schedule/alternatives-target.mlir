// `alternatives` works on a copy of its scope, which is in no module.
// RUN: baton apply %s --cpu=neoverse-n1 --threads=3 2>&1 >/dev/null | FileCheck %s
// CHECK: remark: lanes and threads 4 : i64, 3 : i64
// CHECK: remark: second way 4 : i64, 3 : i64

func.func @f(%a: tensor<64xf32>) -> tensor<64xf32> {
  %r = linalg.exp ins(%a : tensor<64xf32>) outs(%a : tensor<64xf32>) -> tensor<64xf32>
  return %r : tensor<64xf32>
}

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @describe(%scope: !op {transform.readonly}) -> !int {
    %exp = transform.structured.match ops{["linalg.exp"]} in %scope : (!op) -> !op
    %lanes, %threads = transform.baton.query lanes, threads of %exp
    %both = transform.baton.eval "[%lanes, %threads]"
    transform.yield %both : !int
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %function : !op {
    ^bb0(%copy: !op):
      %outer = transform.include @describe failures(propagate) (%copy) : (!op) -> !int
      transform.debug.emit_param_as_remark %outer, "lanes and threads" : !int
    }
    %again = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %again : !op {
    ^bb0(%copy: !op):
      transform.baton.require "0" else "this way fails"
    }, {
    ^bb0(%copy: !op):
      %second = transform.include @describe failures(propagate) (%copy) : (!op) -> !int
      transform.debug.emit_param_as_remark %second, "second way" : !int
    }
    transform.yield
  }
}
