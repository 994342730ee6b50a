// RUN: %opt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

func.func @f(%n: index, %c: i1) {
  affine.for %i = 0 to 4 {
    scf.if %c {
      scf.forall (%j) in (4) {
        scf.for %k = %n to %n step %n {
          vector.print %k : index
          vector.print %j : index
        }
      }
    }
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["vector.print"]} in %root : (!op) -> !op
    // CHECK: IR printer: nearest
    // CHECK-NEXT: scf.for %
    // CHECK-NEXT: scf.for %
    %nearest = transform.baton.get_parent %ops : (!op) -> !op
    transform.print %nearest {name = "nearest", skip_regions} : !op
    // CHECK-NEXT: IR printer: third loop
    // CHECK-NEXT: affine.for
    %third = transform.baton.get_parent %ops {loop_like, nth_parent = 3, deduplicate} : (!op) -> !op
    transform.print %third {name = "third loop", skip_regions} : !op
    // CHECK-NEXT: IR printer: second from outside
    // CHECK-NEXT: scf.forall
    %second = transform.baton.get_parent %ops {loop_like, from_outermost, nth_parent = 2, deduplicate} : (!op) -> !op
    transform.print %second {name = "second from outside", skip_regions} : !op
    // CHECK-NEXT: IR printer: named
    // CHECK-NEXT: scf.if
    %named = transform.baton.get_parent %ops {op_names = ["func.func", "scf.if"], deduplicate} : (!op) -> !op
    transform.print %named {name = "named", skip_regions} : !op
    // CHECK-NEXT: IR printer: isolated
    // CHECK-NEXT: func.func
    %isolated = transform.baton.get_parent %ops {isolated_from_above, deduplicate} : (!op) -> !op
    transform.print %isolated {name = "isolated", skip_regions} : !op
    transform.yield
  }
}

// -----

// expected-note @below {{the payload op is this 'func.func'}}
func.func private @f()

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{wanted matching parent 2, but the target has 1}}
    %parent = transform.baton.get_parent %function {nth_parent = 2} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{takes either 'allow_empty_results' or 'skip_missing'}}
    %parent = transform.baton.get_parent %root {allow_empty_results, skip_missing} : (!op) -> !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{has no attribute 'nth_parnet'; did you mean 'nth_parent'?}}
    %parent = transform.baton.get_parent %root {nth_parnet = 2} : (!op) -> !op
    transform.yield
  }
}
