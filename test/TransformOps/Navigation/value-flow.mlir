// RUN: %opt %s --transform-interpreter | FileCheck %s

// The loop swaps its two values, so they form a cycle.
func.func @f(%x: f32, %c: i1) -> f32 {
  %exp = math.exp %x : f32
  %sin = math.sin %x : f32
  %r:2 = scf.while (%a = %exp, %b = %sin) : (f32, f32) -> (f32, f32) {
    scf.condition(%c) %a, %b : f32, f32
  } do {
  ^bb0(%p: f32, %q: f32):
    %either = scf.if %c -> f32 {
      %cos = math.cos %p : f32
      scf.yield %cos : f32
    } else {
      scf.yield %p : f32
    }
    scf.yield %q, %either : f32, f32
  }
  %log = math.log %r#0 : f32
  return %log : f32
}

!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %log = transform.structured.match ops{["math.log"]} in %root : (!op) -> !op
    %operand = transform.get_operand %log[0] : (!op) -> !value
    %twice = transform.merge_handles %operand, %operand : !value
    // CHECK: IR printer: sources
    // CHECK-NEXT: math.exp
    // CHECK-NEXT: math.sin
    // CHECK-NEXT: math.cos
    %sources = transform.baton.get_sources %twice : (!value) -> !value
    %producers = transform.get_defining_op %sources : (!value) -> !op
    transform.print %producers {name = "sources"} : !op
    
    // A source is its own source, and the scf.if has two direct ones.
    // CHECK-NEXT: IR printer: steps
    // CHECK-NEXT: math.exp
    // CHECK-NEXT: math.sin
    // CHECK-NEXT: math.cos
    // CHECK-NEXT: IR printer: one step back
    // CHECK-NEXT: math.cos
    // CHECK-NEXT: IR printer: sinks
    %same = transform.baton.get_sources %sources {one_step} : (!value) -> !value
    %again = transform.get_defining_op %same : (!value) -> !op
    transform.print %again {name = "steps"} : !op
    %if = transform.structured.match ops{["scf.if"]} in %root : (!op) -> !op
    %either = transform.get_result %if[0] : (!op) -> !value
    %yielded = transform.baton.get_sources %either {one_step} : (!value) -> !value
    %cos, %p = transform.split_handle %yielded : (!value) -> (!value, !value)
    %then = transform.get_defining_op %cos : (!value) -> !op
    transform.print %then {name = "one step back"} : !op
    
    // CHECK-NEXT: math.cos
    // CHECK-NEXT: math.log
    %sinks = transform.baton.get_sinks %sources : (!value) -> !op
    transform.print %sinks {name = "sinks"} : !op
    
    // CHECK-NEXT: IR printer: one step on
    // CHECK-NEXT: scf.condition
    // CHECK-NEXT: module
    %next = transform.baton.get_sinks %either {one_step} : (!value) -> !op
    transform.print %next {name = "one step on"} : !op
    transform.yield
  }
}
