// RUN: %opt %s --transform-interpreter | FileCheck %s

module attributes {transform.with_named_sequence, baton.target = {threads = 2}} {
  func.func private @use(memref<?xf32>)

  // A bounded size goes on the stack, a large one on the heap, and one that
  // changes without bound stays in the loop.
  // CHECK-LABEL: func.func @sequential(
  // CHECK-NEXT: memref.alloca() {alignment = 64 : i64} : memref<8xf32>
  // CHECK: %[[LARGE:.*]] = memref.alloc() {alignment = 64 : i64} : memref<100000xf32>
  // CHECK-NEXT: scf.for %[[I:[^ ]*]] =
  // CHECK: %[[GROWING:.*]] = memref.alloc(%[[I]])
  // CHECK-NEXT: call @use(%[[GROWING]])
  // CHECK-NEXT: memref.dealloc %[[GROWING]]
  // CHECK-NEXT: }
  // CHECK-NEXT: memref.dealloc %[[LARGE]]
  func.func @sequential(%n: index, %step: index) {
    %c0 = arith.constant 0 : index
    scf.for %i = %c0 to %n step %step {
      %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
      %tile = memref.alloc(%size) : memref<?xf32>
      func.call @use(%tile) : (memref<?xf32>) -> ()
      memref.dealloc %tile : memref<?xf32>
      %large = memref.alloca() : memref<100000xf32>
      %view = memref.cast %large : memref<100000xf32> to memref<?xf32>
      func.call @use(%view) : (memref<?xf32>) -> ()
      %growing = memref.alloc(%i) : memref<?xf32>
      func.call @use(%growing) : (memref<?xf32>) -> ()
    }
    return
  }

  // Each thread has its own, once.
  // CHECK-LABEL: func.func @threads(
  // CHECK: omp.parallel num_threads
  // CHECK-NEXT: %[[OWN:.*]] = memref.alloc(
  // CHECK-NEXT: omp.wsloop nowait
  // CHECK-NOT: omp.parallel
  // CHECK: scf.for
  // CHECK: memref.dealloc %[[OWN]]
  // CHECK-NEXT: omp.terminator
  func.func @threads(%n: index) {
    scf.forall (%i, %j) in (3, %n) {
      scf.forall (%k) in (4) {
        %buffer = memref.alloc(%n) : memref<?xf32>
        func.call @use(%buffer) : (memref<?xf32>) -> ()
      }
    }
    return
  }

  // CHECK-LABEL: func.func @copies(
  // CHECK: scf.for
  // CHECK-NOT: scf.for
  // CHECK: memref.copy {{.*}} : memref<1x2x4xf32, strided<[16, 4, 1], offset: ?>> to
  // CHECK: scf.for
  // CHECK-NEXT: memref.load
  // CHECK-NEXT: memref.store
  func.func @copies(%a: memref<3x2x4xf32, strided<[16, 4, 1]>>, %b: memref<3x2x4xf32>,
                    %c: memref<?xf32, strided<[2]>>, %d: memref<?xf32>) {
    memref.copy %a, %b : memref<3x2x4xf32, strided<[16, 4, 1]>> to memref<3x2x4xf32>
    memref.copy %c, %d : memref<?xf32, strided<[2]>> to memref<?xf32>
    return
  }

  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    transform.baton.lower_foralls %module
    transform.baton.place_buffers %module
    %copies = transform.structured.match ops{["func.func"]} attributes {sym_name = "copies"} in %module
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %copies { transform.apply_patterns.baton.lower_copies } : !transform.any_op
    transform.yield
  }
}
