// Backwards, operand 0 of the add comes from math.exp (first trip) and from the add itself (later trips).
// Forwards, math.exp reaches the add, and math.log when the loop makes no trips.

// RUN: %opt %s %apply=flow_of_for | FileCheck %s

// CHECK: IR printer: sources
// CHECK-NEXT: math.exp
// CHECK-NEXT: arith.addf
// CHECK-NEXT: IR printer: sinks
// CHECK-NEXT: arith.addf
// CHECK-NEXT: math.log
// CHECK-NEXT: module

func.func @f(%x: f32, %lb: index, %ub: index, %st: index) -> f32 {
  %e = math.exp %x : f32
  %r = scf.for %i = %lb to %ub step %st iter_args(%a = %e) -> f32 {
    %s = arith.addf %a, %x : f32
    scf.yield %s : f32
  }
  %l = math.log %r : f32
  return %l : f32
}
