// What upstream's TOSA passes emit is right, and vectorized without a remark.
// RUN: mlir-opt %s --split-input-file --output-split-marker="// ----""- a network" \
// RUN:   --pass-pipeline="builtin.module(func.func(tosa-to-linalg-named, tosa-to-linalg, \
// RUN:     tosa-to-arith{include-apply-rescale=true}, tosa-to-tensor))" --mlir-print-local-scope -o %t.parts
// RUN: echo "// ----""- a network" | cat - %t.parts > %t.mlir
// RUN: %python %S/../Inputs/each.py %t.mlir

// RUN: sed -n "/^func.func @lookup/,/^}/p" %s | not baton run - 2>&1 | FileCheck %s
// CHECK: error: {{.*}}the payload has TOSA ops; convert them

func.func @kernel(%x: tensor<1x30x30x16xf32>, %w: tensor<32x3x3x16xf32>, %b: tensor<32xf32>, %dw: tensor<3x3x32x1xf32>, %m: tensor<1x32x40xf32>) -> tensor<1x49x40xf32> {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %c = tosa.conv2d %x, %w, %b, %zp, %zp
      {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (tensor<1x30x30x16xf32>, tensor<32x3x3x16xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x30x30x32xf32>
  %r = tosa.clamp %c {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<1x30x30x32xf32>) -> tensor<1x30x30x32xf32>
  %d = tosa.depthwise_conv2d %r, %dw, %b, %zp, %zp
      {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x30x30x32xf32>, tensor<3x3x32x1xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x28x28x32xf32>
  %p = tosa.max_pool2d %d {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<1x28x28x32xf32>) -> tensor<1x14x14x32xf32>
  %a = tosa.avg_pool2d %p, %zp, %zp
      {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (tensor<1x14x14x32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x7x7x32xf32>
  %shape = tosa.const_shape {values = dense<[1, 49, 32]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %flat = tosa.reshape %a, %shape
      : (tensor<1x7x7x32xf32>, !tosa.shape<3>) -> tensor<1x49x32xf32>
  %g = tosa.sigmoid %flat
      : (tensor<1x49x32xf32>) -> tensor<1x49x32xf32>
  %s = tosa.matmul %g, %m, %zp, %zp
      : (tensor<1x49x32xf32>, tensor<1x32x40xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x49x40xf32>
  %top = tosa.reduce_max %s {axis = 2 : i32}
      : (tensor<1x49x40xf32>) -> tensor<1x49x1xf32>
  %sub = tosa.sub %s, %top
      : (tensor<1x49x40xf32>, tensor<1x49x1xf32>) -> tensor<1x49x40xf32>
  %e = tosa.exp %sub
      : (tensor<1x49x40xf32>) -> tensor<1x49x40xf32>
  %sum = tosa.reduce_sum %e {axis = 2 : i32}
      : (tensor<1x49x40xf32>) -> tensor<1x49x1xf32>
  %inv = tosa.reciprocal %sum
      : (tensor<1x49x1xf32>) -> tensor<1x49x1xf32>
  %y = tosa.mul %e, %inv, %shift
      : (tensor<1x49x40xf32>, tensor<1x49x1xf32>, tensor<1xi8>) -> tensor<1x49x40xf32>
  return %y : tensor<1x49x40xf32>
}

// -----

!x = tensor<1x11x11x8xi8>
!wide = tensor<1x11x11x19xi32>
!narrow = tensor<1x11x11x19xi8>
!zero = tensor<1xi8>
func.func @quantized(%x: !x, %w: tensor<19x3x3x8xi8>, %b: tensor<19xi32>, %dw: tensor<3x3x19x2xi8>, %db: tensor<38xi32>,
                     %m: tensor<1x19x7xi8>, %table: tensor<256xi8>)
    -> (tensor<1x5x5x38xi32>, tensor<1x36x7xi32>, tensor<1x36xi32>) {
  %z3 = "tosa.const"() <{values = dense<-3> : !zero}> : () -> !zero
  %z5 = "tosa.const"() <{values = dense<5> : !zero}> : () -> !zero
  %z0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %factor = "tosa.const"() <{values = dense<1518500250> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<40> : !zero}> : () -> !zero
  %bias = tosa.clz %b : (tensor<19xi32>) -> tensor<19xi32>
  %c = tosa.conv2d %x, %w, %bias, %z3, %z5
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (!x, tensor<19x3x3x8xi8>, tensor<19xi32>, !zero, !zero) -> !wide
  %r = tosa.rescale %c, %factor, %shift, %z0, %z3
      {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (!wide, tensor<1xi32>, !zero, tensor<1xi32>, !zero) -> !narrow
  %t = tosa.table %r, %table : (!narrow, tensor<256xi8>) -> !narrow
  %d = tosa.depthwise_conv2d %t, %dw, %db, %z3, %z5
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (!narrow, tensor<3x3x19x2xi8>, tensor<38xi32>, !zero, !zero) -> tensor<1x5x5x38xi32>
  %a = tosa.avg_pool2d %t, %z3, %z5
      {acc_type = i32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>}
      : (!narrow, !zero, !zero) -> tensor<1x6x6x19xi8>
  %shape = tosa.const_shape {values = dense<[1, 36, 19]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %flat = tosa.reshape %a, %shape : (tensor<1x6x6x19xi8>, !tosa.shape<3>) -> tensor<1x36x19xi8>
  %s = tosa.matmul %flat, %m, %z5, %z3 : (tensor<1x36x19xi8>, tensor<1x19x7xi8>, !zero, !zero) -> tensor<1x36x7xi32>
  %best = tosa.argmax %s {axis = 2 : i32} : (tensor<1x36x7xi32>) -> tensor<1x36xi32>
  return %d, %s, %best : tensor<1x5x5x38xi32>, tensor<1x36x7xi32>, tensor<1x36xi32>
}

// -----

func.func @lookup(%scores: tensor<2x23x37xf32>, %table: tensor<2x37x19xf32>) -> (tensor<2x23x19xf32>, tensor<2x37xi32>) {
  %best = tosa.argmax %scores {axis = 2 : i32} : (tensor<2x23x37xf32>) -> tensor<2x23xi32>
  %rows = tosa.gather %table, %best : (tensor<2x37x19xf32>, tensor<2x23xi32>) -> tensor<2x23x19xf32>
  %across = tosa.argmax %scores {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x23x37xf32>) -> tensor<2x37xi32>
  return %rows, %across : tensor<2x23x19xf32>, tensor<2x37xi32>
}

// -----

!x = tensor<1x5x7x19xf32>
!y = tensor<1x10x14x19xf32>
func.func @resample(%x: !x) -> (!y, tensor<19x15x7x1xf32>) {
  %scale = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %smooth = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR}
      : (!x, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> !y
  %blocky = tosa.resize %x, %scale, %offset, %border {mode = NEAREST_NEIGHBOR}
      : (!x, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> !y
  %mirror = tosa.reverse %blocky {axis = 3 : i32} : (!y) -> !y
  %y = tosa.maximum %smooth, %mirror : (!y, !y) -> !y
  %times = tosa.const_shape {values = dense<[1, 3, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %tall = tosa.tile %x, %times : (!x, !tosa.shape<4>) -> tensor<1x15x7x19xf32>
  %z = tosa.transpose %tall {perms = array<i32: 3, 1, 2, 0>} : (tensor<1x15x7x19xf32>) -> tensor<19x15x7x1xf32>
  return %y, %z : !y, tensor<19x15x7x1xf32>
}
