// A library that cannot allocate a temporary says so, and aborts.
// RUN: rm -rf %t && mkdir %t && cd %t && baton compile %s -o kernel.so
// DEFINE: %{call} = %python -c "from ctypes import *; import sys; \
// DEFINE:   CDLL('./kernel.so').f(byref(c_int64(1 << int(sys.argv[1]))), byref(c_float()))"
// RUN: %{call} 4
// RUN: not --crash %{call} 58 2>&1 | FileCheck %s
// CHECK: baton: out of memory for a kernel's temporary buffer

func.func @f(%n: index) -> f32 {
  %one = arith.constant 1.0 : f32
  %c1 = arith.constant 1 : index
  %at = arith.shrui %n, %c1 : index
  %buffer = memref.alloc(%n) : memref<?xf32>
  memref.store %one, %buffer[%at] : memref<?xf32>
  %v = memref.load %buffer[%c1] : memref<?xf32>
  return %v : f32
}
