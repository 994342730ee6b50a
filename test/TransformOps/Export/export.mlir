// RUN: %opt %s --split-input-file --transform-interpreter --verify-diagnostics | FileCheck %s

// A script made the tensor argument a buffer that is written, so it is copied.
// CHECK-LABEL: func.func private @f.body(
// CHECK: func.func @f(%[[X:[^:]*]]: memref<f32> {llvm.noalias}, %[[R:[^:]*]]: memref<f32> {baton.result, llvm.noalias}, %[[N:[^:]*]]: index)
// CHECK: %[[VIEW:.*]] = memref.reinterpret_cast %[[X]] to offset: [0], sizes: [%[[N]], 4], strides: [4, 1]
// CHECK: memref.copy %[[VIEW]], %[[COPY:[^ ]*]]
// CHECK: %[[VALUE:.*]] = call @f.body(%[[COPY]])
// CHECK: memref.store %[[VALUE]], %[[R]][]
// CHECK-NOT: func.func
module attributes {transform.with_named_sequence,
                   baton.entry = {name = "f", type = (tensor<?x4xf32>) -> f32, written = array<i1: false>}} {
  func.func @f(%x: memref<?x4xf32>) -> f32 {
    %one = arith.constant 1.0 : f32
    linalg.fill ins(%one : f32) outs(%x : memref<?x4xf32>)
    return %one : f32
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.baton.export_c %module
    transform.baton.export_c %module
    transform.yield
  }
}

// -----

// expected-error @below {{expected one public function to export, found 0}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.baton.export_c %module
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence,
                   baton.entry = {name = "f", type = () -> f32, written = array<i1>}} {
  // expected-error @below {{the entry's type is now '() -> ()', which does not follow from its first one}}
  func.func @f() {
    return
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.baton.export_c %module
    transform.yield
  }
}

// -----

// The pipeline keeps its own handle, and empties those inside it.
// CHECK-LABEL: func.func @pipeline(
// CHECK-NEXT: arith.addi
// CHECK-NEXT: return
module attributes {transform.with_named_sequence} {
  // expected-remark @below {{still here}}
  func.func @pipeline(%x: i32) -> (i32, i32) {
    %a = arith.addi %x, %x : i32
    %b = arith.addi %x, %x : i32
    return %a, %b : i32, i32
  }
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    %sums = transform.structured.match ops{["arith.addi"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.baton.apply_pipeline "cse," "lower-affine" to %function
    transform.debug.emit_remark_at %function, "still here" : !transform.any_op
    transform.debug.emit_remark_at %sums, "never" : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  func.func private @f()
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{malformed pipeline}}
    transform.baton.apply_pipeline "no-such-pass" to %function
    transform.yield
  }
}

// -----

// expected-note @below {{}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    // expected-error @below {{passes would rewrite the running script}}
    transform.baton.apply_pipeline "cse" to %module
    transform.yield
  }
}
