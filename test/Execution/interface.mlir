// What the C interface must notice about a payload.
// RUN: %python %source/test/transform-scripts/Inputs/each.py %s

// ----- A write through a transposed view
func.func @f(%m: memref<4x4xf32>, %s: f32) {
  %c0 = arith.constant 0 : index
  %view = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32, strided<[1, 4]>>
  memref.store %s, %view[%c0, %c0] : memref<4x4xf32, strided<[1, 4]>>
  return
}

// ----- A write through a branch, a loop and a call
func.func private @same(%m: memref<4xf32>) -> memref<4xf32> {
  return %m : memref<4xf32>
}
func.func @f(%m: memref<4xf32>, %s: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %distinct = memref.distinct_objects %m : memref<4xf32>
  cf.br ^next(%distinct : memref<4xf32>)
^next(%passed: memref<4xf32>):
  %last = scf.for %i = %c0 to %c1 step %c1 iter_args(%carried = %passed) -> memref<4xf32> {
    %returned = func.call @same(%carried) : (memref<4xf32>) -> memref<4xf32>
    scf.yield %returned : memref<4xf32>
  }
  memref.store %s, %last[%c0] : memref<4xf32>
  return
}

// ----- A write to a buffer that was stored in another
func.func @f(%m: memref<f32>, %s: f32) {
  %cell = memref.alloca() : memref<memref<f32>>
  memref.store %m, %cell[] : memref<memref<f32>>
  %loaded = memref.load %cell[] : memref<memref<f32>>
  memref.store %s, %loaded[] : memref<f32>
  return
}

// ----- An entry with the name of a function that it comes to call
func.func @erf(%x: tensor<9xf64>) -> tensor<9xf64> {
  %result = math.erf %x : tensor<9xf64>
  return %result : tensor<9xf64>
}

// ----- A cast that the shapes do not fit
// WITH: --shape=9
// REFUSED
// SAYS: dimension 0 is 9, where it must be 4
func.func @f(%x: tensor<?xf32>) -> tensor<4xf32> {
  %result = tensor.cast %x : tensor<?xf32> to tensor<4xf32>
  return %result : tensor<4xf32>
}

// ----- A concatenation that they do not fit
// WITH: --shape=2x3,2x2
// REFUSED
// SAYS: dimension 1 is 2, where it must be 3
func.func @f(%x: tensor<?x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %result = tensor.concat dim(0) %x, %y : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %result : tensor<?x?xf32>
}
