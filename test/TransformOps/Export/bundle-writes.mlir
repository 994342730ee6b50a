// RUN: %opt %s --transform-interpreter=entry-point=bundle | FileCheck %s --check-prefix=BUNDLED
// RUN: %opt %s --transform-interpreter | FileCheck %s --implicit-check-not=unrealized_conversion_cast
// RUN: baton run %s --time=0

// Only the last write of the chain is left, and it writes to the first one's tensor.
// BUNDLED-LABEL: func.func @f(
// BUNDLED-SAME:  %[[T:[^:]*]]: tensor<8xf32>
// BUNDLED-NOT:   {{tensor.insert|vector.transfer_write}}
// BUNDLED:       %[[CARGO:.*]] = builtin.unrealized_conversion_cast
// BUNDLED-NEXT:  %[[LAST:.*]] = vector.transfer_write %[[CARGO]], %[[T]][%c3]
// BUNDLED-NEXT:  return %[[LAST]]

// They overlap, and come back in their order, with their masks.
// CHECK-LABEL: func.func @f(
// CHECK:       vector.transfer_write %[[V:.*]], %[[BUFFER:.*]][%c0], %{{.*}} {in_bounds = [true]} : vector<4xf32>, memref<8xf32
// CHECK-NEXT:  memref.store %{{.*}}, %[[BUFFER]][%c3]
// CHECK-NEXT:  vector.transfer_write %[[V]], %[[BUFFER]][%c3] {in_bounds = [true]}
func.func @f(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %0 = vector.transfer_write %v, %t[%c0], %mask {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  %1 = tensor.insert %x into %0[%c3] : tensor<8xf32>
  %2 = vector.transfer_write %v, %1[%c3] {in_bounds = [true]} : vector<4xf32>, tensor<8xf32>
  return %2 : tensor<8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @bundle(%root: !op {transform.readonly}) {
    transform.baton.bundle_writes %root
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.bundle_writes %function
    %buffered = transform.bufferization.one_shot_bufferize %function : (!op) -> !op
    transform.baton.unbundle_writes %buffered
    transform.yield
  }
}
