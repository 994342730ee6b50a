// A tensor argument is never written: whatever would write to one gets a copy.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t
// SCRIPTS: default empty boundaries llvm

// -----

// A store to the argument's buffer.
// RIGHT: updated(cache, (0, 0), x[0])
func.func @store(%cache: tensor<4x8xf32>, %x: tensor<8xf32>) -> tensor<4x8xf32> {
  %c0 = arith.constant 0 : index
  %m = bufferization.to_buffer %cache : tensor<4x8xf32> to memref<4x8xf32>
  %v = tensor.extract %x[%c0] : tensor<8xf32>
  memref.store %v, %m[%c0, %c0] : memref<4x8xf32>
  %r = bufferization.to_tensor %m restrict : memref<4x8xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// -----

// A write through a view of the buffer.
// RIGHT: updated(a, 2, x)
func.func @subview(%a: tensor<4x8xf32>, %x: f32) -> tensor<4x8xf32> {
  %m = bufferization.to_buffer %a : tensor<4x8xf32> to memref<4x8xf32>
  %row = memref.subview %m[2, 0] [1, 8] [1, 1] : memref<4x8xf32> to memref<8xf32, strided<[1], offset: 16>>
  linalg.fill ins(%x : f32) outs(%row : memref<8xf32, strided<[1], offset: 16>>)
  %r = bufferization.to_tensor %m restrict : memref<4x8xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// -----

// A write in another function.
// RIGHT: updated(a, (1, 1), x)
func.func private @store(%m: memref<4x8xf32>, %x: f32) {
  %c1 = arith.constant 1 : index
  memref.store %x, %m[%c1, %c1] : memref<4x8xf32>
  return
}
func.func @callee(%a: tensor<4x8xf32>, %x: f32) -> tensor<4x8xf32> {
  %m = bufferization.to_buffer %a : tensor<4x8xf32> to memref<4x8xf32>
  call @store(%m, %x) : (memref<4x8xf32>, f32) -> ()
  %r = bufferization.to_tensor %m restrict : memref<4x8xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// -----

// A write to a buffer that a loop carries.
// RIGHT: updated(a, (range(4), range(4)), x)
func.func @loop(%a: tensor<4x8xf32>, %x: f32) -> tensor<4x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %first = bufferization.to_buffer %a : tensor<4x8xf32> to memref<4x8xf32>
  %m = scf.for %i = %c0 to %c4 step %c1 iter_args(%carried = %first) -> memref<4x8xf32> {
    memref.store %x, %carried[%i, %i] : memref<4x8xf32>
    scf.yield %carried : memref<4x8xf32>
  }
  %r = bufferization.to_tensor %m restrict : memref<4x8xf32> to tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

// -----

// A constant is not written either, so a second call finds it as the first did.
// RIGHT: [1, 2 + x, 3, 4]
func.func @constant(%x: f32) -> tensor<4xf32> {
  %c1 = arith.constant 1 : index
  %a = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %m = bufferization.to_buffer %a : tensor<4xf32> to memref<4xf32>
  %old = memref.load %m[%c1] : memref<4xf32>
  %new = arith.addf %old, %x : f32
  memref.store %new, %m[%c1] : memref<4xf32>
  %r = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// The op asks for its destination's buffer, and has its source's value.
// SCRIPTS: default empty
// RIGHT: b
func.func @materialize(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %r = bufferization.materialize_in_destination %b in %a : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// The same, into a slice of the argument.
// RIGHT: updated(a, np.s_[2:6], b)
func.func @materialize_in_slice(%a: tensor<8xf32>, %b: tensor<4xf32>) -> tensor<8xf32> {
  %s = tensor.extract_slice %a[2] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %t = bufferization.materialize_in_destination %b in %s : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = tensor.insert_slice %t into %a[2] [4] [1] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// The C interface has the last word, whatever the attribute allows.
// RIGHT: a + b
func.func @writable(%a: tensor<8xf32> {bufferization.writable = true}, %b: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.add ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// An argument is an init, which bufferization would update in place.
// RIGHT: a + b
func.func @init(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %r = linalg.add ins(%a, %b : tensor<8xf32>, tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

// The buffer becomes a tensor again on its way to the write.
// RIGHT: v
func.func @round_trip(%a: tensor<4xf32>, %v: f32) -> f32 {
  %zero = arith.constant 0 : index
  %view = bufferization.to_buffer %a read_only : tensor<4xf32> to memref<4xf32>
  %again = bufferization.to_tensor %view restrict : memref<4xf32> to tensor<4xf32>
  %buffer = bufferization.to_buffer %again : tensor<4xf32> to memref<4xf32>
  linalg.fill ins(%v : f32) outs(%buffer : memref<4xf32>)
  %r = memref.load %buffer[%zero] : memref<4xf32>
  return %r : f32
}

// -----

// A constant is as little the caller's to write as an argument is.
// RIGHT: [v, 2], [1, 2]
func.func @returned_constant(%v: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0 : index
  %first = call @table() : () -> tensor<2xf32>
  %changed = tensor.insert %v into %first[%zero] : tensor<2xf32>
  %second = call @table() : () -> tensor<2xf32>
  return %changed, %second : tensor<2xf32>, tensor<2xf32>
}
func.func private @table() -> tensor<2xf32> attributes {no_inline} {
  %c = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  return %c : tensor<2xf32>
}

// -----

// SCRIPTS: default empty
// RIGHT: [v, 2 * a[1]], a + a
func.func @returned_twice(%a: tensor<2xf32>, %v: f32) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = arith.constant 0 : index
  %first, %second = call @twice(%a) : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %changed = tensor.insert %v into %first[%zero] : tensor<2xf32>
  return %changed, %second : tensor<2xf32>, tensor<2xf32>
}
func.func private @twice(%a: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) attributes {no_inline} {
  %s = arith.addf %a, %a : tensor<2xf32>
  return %s, %s : tensor<2xf32>, tensor<2xf32>
}
