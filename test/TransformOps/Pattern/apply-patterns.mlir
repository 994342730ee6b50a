// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// A folded op is dropped from its handle, and equal ops are merged.
// CHECK-LABEL: func @live_handle
// CHECK-SAME:  %[[A:.*]]: tensor<8xf32>
// CHECK-NEXT:  %[[HALF:.*]] = tensor.extract_slice %[[A]][0] [4]
// CHECK-NEXT:  return %[[A]], %[[HALF]], %[[HALF]]
func.func @live_handle(%a: tensor<8xf32>) -> (tensor<8xf32>, tensor<4xf32>, tensor<4xf32>) {
  %whole = tensor.extract_slice %a[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  // expected-remark @below {{still here}}
  %half = tensor.extract_slice %a[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %again = tensor.extract_slice %a[0] [4] [1] : tensor<8xf32> to tensor<4xf32>
  return %whole, %half, %again : tensor<8xf32>, tensor<4xf32>, tensor<4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %slices = transform.structured.match ops{["tensor.extract_slice"]} in %function : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.canonicalization
    } {apply_cse}
    %left = transform.merge_handles deduplicate %slices : !op
    transform.debug.emit_remark_at %left, "still here" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @no_fold
// CHECK-NOT:   arith.muli
// CHECK:       arith.addi
func.func @no_fold(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %dead = arith.muli %a, %a : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {} {no_fold}
    transform.yield
  }
}

// -----

// One set takes the cast apart, and the other puts it together again.
func.func @never_ends(%a: vector<2x1xf32>) -> vector<2xf32> {
  // expected-note @below {{they were still rewriting this}}
  %flat = vector.shape_cast %a : vector<2x1xf32> to vector<2xf32>
  return %flat : vector<2xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{these patterns do not converge}}
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.vector.lower_shape_cast
      transform.apply_patterns.baton.canonicalization
    }
    transform.yield
  }
}

// -----

!op = !transform.any_op
// expected-note @below {{}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    // expected-error @below {{patterns would rewrite the running script}}
    transform.baton.apply_patterns to %root {}
    transform.yield
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  transform.baton.apply_patterns to %root {
    // expected-error @below {{is not a set of patterns}}
    transform.print
  }
}
