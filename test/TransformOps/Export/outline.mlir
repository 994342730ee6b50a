// RUN: %opt %s --transform-interpreter | FileCheck %s

module attributes {transform.with_named_sequence} {
  // Equal kernels share a function, which makes its own views and constants.
  // CHECK-LABEL: func.func private @equal.part0(
  // CHECK-SAME: memref<8xf32> {llvm.noalias}, %{{.*}}: memref<8xf32> {llvm.noalias})
  // CHECK-SAME: passthrough = ["noinline"]
  // CHECK-DAG: memref.subview
  // CHECK-DAG: memref.subview
  // CHECK: linalg.exp
  // CHECK-NOT: func.func private
  // CHECK-LABEL: func.func @equal(
  // CHECK-SAME: %[[A:[^:]*]]: {{[^%]*}}, %[[B:[^:]*]]:
  // CHECK-NEXT: call @equal.part0(%[[A]], %[[B]])
  // CHECK-NEXT: call @equal.part0(%[[B]], %[[A]])
  // CHECK-NEXT: return
  func.func @equal(%a: memref<8xf32> {llvm.noalias}, %b: memref<8xf32> {llvm.noalias}) {
    %x = memref.subview %a[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
    %y = memref.subview %b[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1]>>
    linalg.exp ins(%x : memref<4xf32, strided<[1]>>) outs(%y : memref<4xf32, strided<[1]>>)
    linalg.exp ins(%y : memref<4xf32, strided<[1]>>) outs(%x : memref<4xf32, strided<[1]>>)
    return
  }

  // Arguments may overlap, and a buffer that a call returns may be any other.
  // CHECK-LABEL: func.func private @overlap.part0(
  // CHECK-SAME: : memref<8xf32>, %{{.*}}: memref<8xf32> {llvm.noalias})
  // CHECK-LABEL: func.func private @overlap.part1(
  // CHECK-NOT: llvm.
  // CHECK-LABEL: func.func @overlap(
  // CHECK: memref.alloc
  // CHECK: call @overlap.part0
  // CHECK: call @same
  // CHECK: call @overlap.part1
  // CHECK: memref.dealloc
  func.func private @same(memref<8xf32>) -> memref<8xf32>
  func.func @overlap(%a: memref<8xf32>) {
    %heap = memref.alloc() : memref<8xf32>
    linalg.exp ins(%a : memref<8xf32>) outs(%heap : memref<8xf32>)
    %alias = call @same(%heap) : (memref<8xf32>) -> memref<8xf32>
    linalg.exp ins(%alias : memref<8xf32>) outs(%heap : memref<8xf32>)
    memref.dealloc %heap : memref<8xf32>
    return
  }

  // A stack buffer goes with its only kernel, unless it lasts from trip to trip.
  // CHECK-LABEL: func.func private @stack.part0(
  // CHECK-NOT: memref.alloca
  // CHECK: linalg.add
  // CHECK: memref.alloca
  // CHECK: linalg.mul
  // CHECK-LABEL: func.func @stack(
  // CHECK: memref.alloca
  // CHECK-NOT: memref.alloca
  // CHECK: scf.for
  // CHECK-NEXT: call @stack.part0
  // CHECK-NEXT: call @stack.part1
  func.func @stack(%a: memref<8xf32>, %n: index) {
    %lasting = memref.alloca() : memref<8xf32>
    scf.for %i = %n to %n step %n {
      linalg.add ins(%a, %lasting : memref<8xf32>, memref<8xf32>) outs(%lasting : memref<8xf32>)
      %own = memref.alloca() : memref<8xf32>
      linalg.mul ins(%a, %a : memref<8xf32>, memref<8xf32>) outs(%own : memref<8xf32>)
    }
    return
  }

  // CHECK-LABEL: func.func @alone(
  // CHECK-NEXT: linalg.exp
  func.func @alone(%a: memref<8xf32>) {
    linalg.exp ins(%a : memref<8xf32>) outs(%a : memref<8xf32>)
    return
  }

  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.baton.outline_kernels %module {limit = 1}
    transform.yield
  }
}
