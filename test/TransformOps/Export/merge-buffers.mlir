// RUN: %opt %s --transform-interpreter | FileCheck %s

module attributes {transform.with_named_sequence} {
  func.func private @use(memref<100xf32>)
  func.func private @use_odd(memref<100xi24>)
  func.func private @use_large(memref<1000xf32>)
  func.func private @use_dynamic(memref<?xf32>)

  // 400 bytes take seven cache lines, and a spare one. The third buffer reuses the memory of the first.
  // CHECK-LABEL: func.func @reuses
  // CHECK-NEXT: %[[ALL:.*]] = memref.alloc() {alignment = 64 : i64} : memref<1024xi8>
  // CHECK-NEXT: %[[FIRST:.*]] = arith.constant 0 :
  // CHECK-NEXT: %[[A:.*]] = memref.view %[[ALL]][%[[FIRST]]][] : memref<1024xi8> to memref<100xf32>
  // CHECK-NEXT: %[[SECOND:.*]] = arith.constant 512 :
  // CHECK-NEXT: %[[B:.*]] = memref.view %[[ALL]][%[[SECOND]]][] : memref<1024xi8> to memref<100xi24>
  // CHECK-NEXT: call @use(%[[A]])
  // CHECK-NEXT: %[[THIRD:.*]] = arith.constant 0 :
  // CHECK-NEXT: %[[C:.*]] = memref.view %[[ALL]][%[[THIRD]]]
  // CHECK-NEXT: call @use(%[[C]])
  // CHECK-NEXT: call @use_odd(%[[B]])
  // CHECK-NEXT: memref.dealloc %[[ALL]]
  // CHECK-NEXT: return
  func.func @reuses() {
    %a = memref.alloc() : memref<100xf32>
    %b = memref.alloc() : memref<100xi24>
    call @use(%a) : (memref<100xf32>) -> ()
    memref.dealloc %a : memref<100xf32>
    %c = memref.alloc() : memref<100xf32>
    call @use(%c) : (memref<100xf32>) -> ()
    memref.dealloc %c : memref<100xf32>
    call @use_odd(%b) : (memref<100xi24>) -> ()
    memref.dealloc %b : memref<100xi24>
    return
  }

  // Only one of these could be merged, so none is.
  // CHECK-LABEL: func.func @keeps
  // CHECK-NOT: memref.view
  // CHECK-COUNT-6: memref.alloc(
  // CHECK-NOT: memref.view
  func.func @keeps(%n: index, %x: f32) -> memref<100xf32> {
    %alone = memref.alloc() : memref<100xf32>
    %large = memref.alloc() : memref<1000xf32>
    %dynamic = memref.alloc(%n) : memref<?xf32>
    %aligned = memref.alloc() {alignment = 128} : memref<100xf32>
    %stored = memref.alloc() : memref<100xf32>
    %returned = memref.alloc() : memref<100xf32>
    call @use(%alone) : (memref<100xf32>) -> ()
    call @use_large(%large) : (memref<1000xf32>) -> ()
    call @use_dynamic(%dynamic) : (memref<?xf32>) -> ()
    call @use(%aligned) : (memref<100xf32>) -> ()
    call @use(%returned) : (memref<100xf32>) -> ()
    memref.store %x, %stored[%n] : memref<100xf32>
    memref.dealloc %alone : memref<100xf32>
    memref.dealloc %large : memref<1000xf32>
    memref.dealloc %dynamic : memref<?xf32>
    memref.dealloc %aligned : memref<100xf32>
    memref.dealloc %stored : memref<100xf32>
    return %returned : memref<100xf32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.baton.merge_buffers %functions {limit = 2048}
    transform.yield
  }
}
