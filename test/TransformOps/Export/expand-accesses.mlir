// RUN: %opt %s --transform-interpreter | FileCheck %s
// RUN: baton run %s --time=0

// Booleans are read one at a time. Bytes are left alone.
// CHECK-LABEL: func.func @f(
// CHECK-NOT:   vector.transfer_read
// CHECK:       memref.load {{.*}} : memref<4xi1>
// CHECK:       vector.transfer_read {{.*}} : memref<4xi8>
func.func @f(%bits: memref<4xi1>, %bytes: memref<4xi8>) -> i8 {
  %c0 = arith.constant 0 : index
  %false = arith.constant false
  %zero = arith.constant 0 : i8
  %mask = vector.transfer_read %bits[%c0], %false {in_bounds = [true]} : memref<4xi1>, vector<4xi1>
  %values = vector.transfer_read %bytes[%c0], %zero {in_bounds = [true]} : memref<4xi8>, vector<4xi8>
  %ones = arith.extui %mask : vector<4xi1> to vector<4xi8>
  %kept = arith.muli %ones, %values : vector<4xi8>
  %sum = vector.reduction <add>, %kept : vector<4xi8> into i8
  return %sum : i8
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.baton.apply_patterns to %function {
      transform.apply_patterns.baton.expand_accesses
    } {no_fold}
    transform.yield
  }
}
