// RUN: %opt %s --transform-interpreter | FileCheck %s

// Only the named op becomes calls, one for each element.
// CHECK:         func.func private @expm1f(f32) -> f32
// CHECK-LABEL:   func.func @f(
// CHECK-COUNT-2: call @expm1f(
// CHECK-NOT:     call
// CHECK:         math.sin
module attributes {my.payload} {
  func.func @f(%x: vector<2xf32>) -> vector<2xf32> {
    %0 = math.expm1 %x : vector<2xf32>
    %1 = math.sin %0 : vector<2xf32>
    return %1 : vector<2xf32>
  }
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %module = transform.structured.match attributes {my.payload} in %root : (!op) -> !op
    transform.baton.apply_patterns to %module {
      transform.apply_patterns.baton.call_libm ["math.expm1"]
    }
    transform.yield
  }
}
