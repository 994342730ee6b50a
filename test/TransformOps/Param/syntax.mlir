// RUN: %opt %s | %opt | FileCheck %s
// RUN: %opt %s --mlir-print-op-generic | %opt | FileCheck %s
// RUN: %opt %s --emit-bytecode | %opt | FileCheck %s
// Cleaning up a script must keep the ops that are there for their effect.
// RUN: %opt %s --canonicalize --cse | FileCheck %s

module attributes {transform.with_named_sequence} {
  // CHECK: @syntax(%[[OP:[^:]*]]: {{.*}}, %[[ANY:[^:]*]]: !transform.any_param
  transform.named_sequence @syntax(%op: !transform.any_op {transform.readonly},
                                   %any: !transform.any_param {transform.readonly}) {
    // CHECK-NEXT: %[[Q:.*]]:2 = transform.baton.query extents, strides(-1) of %[[OP]]{{$}}
    %extents, %strides = transform.baton.query extents, strides(-1) of %op
    // CHECK-NEXT: %[[L2:.*]] = transform.baton.query l2{{$}}
    %l2 = transform.baton.query l2
    // CHECK-NEXT: %[[E:.*]]:3 = transform.baton.eval -3, %[[L2]], "%[[Q]]#1[0] % %[[Q]]#0 +"
    // CHECK-NEXT: "%[[Q]]#1 * %[[ANY]]"{{$}}
    %e:3 = transform.baton.eval -3, %l2, "%strides[0] % %extents +" "%strides * %any" typed(%any : !transform.any_param)
    // CHECK-NEXT: transform.baton.fix_choices {
    // CHECK-NEXT:   k = 2,
    // CHECK-NEXT:   "k@matmul.0" = 4
    // CHECK-NEXT: }
    transform.baton.fix_choices {"k@matmul.0" = 4, k = 2}
    // CHECK-NEXT: %[[K:.*]] = transform.baton.choose "k" for %[[OP]] from "divisors(%[[E]]#2)" default %[[E]]#1
    %k = transform.baton.choose "k" for %op from "divisors(%e#2)" default %e#1
    // CHECK-NEXT: %[[S:.*]] = transform.baton.select %[[OP]] at %[[K]] or_empty
    %some = transform.baton.select %op at %k or_empty
    // CHECK-NEXT: %[[KEPT:.*]], %[[REST:.*]] = transform.baton.filter %[[S]] named ["linalg.*"] is "contraction" has ["a"] with {b = 1 : i64} where "%[[K]] > 1" if {
    %kept, %rest = transform.baton.filter %some named ["linalg.*"] is "contraction" has ["a"] with {b = 1} where "%k > 1" if {
    ^bb0(%one: !transform.any_op):
      transform.baton.require %k else "why"
    }
    // CHECK: transform.baton.if "%[[K]] > 1" {
    // CHECK-NEXT: transform.baton.remark "text" at %[[KEPT]]
    // CHECK-NEXT: } else {
    // CHECK-NEXT: transform.baton.bind factor = "%[[K]] * 2" {
    // CHECK-NEXT: transform.loop.unroll %[[REST]] {factor = 1 : i64}
    // CHECK-NEXT: }
    transform.baton.if "%k > 1" {
      transform.baton.remark "text" at %kept
    } else {
      transform.baton.bind factor = "%k * 2" { transform.loop.unroll %rest {factor = 1} : !transform.any_op }
    }
    // CHECK: transform.baton.assert_vectorized %[[OP]]
    // CHECK-NEXT: transform.baton.assert_no_allocation %[[OP]] {allow_stack}
    // CHECK-NEXT: transform.baton.assert_vector_bits %[[OP]] at_most "%[[L2]] * 8"
    transform.baton.assert_vectorized %op
    transform.baton.assert_no_allocation %op {allow_stack}
    transform.baton.assert_vector_bits %op at_most "%l2 * 8"
    // The name of an op in generic form does not continue the expression.
    // CHECK-NEXT: transform.baton.require "1 < 2"{{$}}
    // CHECK-NEXT: transform.yield
    transform.baton.require "1 < 2"
    "transform.yield"() : () -> ()
  }
}
