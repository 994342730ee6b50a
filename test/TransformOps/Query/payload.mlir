// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

func.func @matmul(%a: tensor<?x16xi8>, %b: tensor<?x30xi8>, %c: tensor<?x30xi32>) -> tensor<?x30xi32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x16xi8>, tensor<?x30xi8>) outs(%c : tensor<?x30xi32>) -> tensor<?x30xi32>
  return %d : tensor<?x30xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %extents, %most, %kinds = transform.baton.query extents, max_extents, iterators of %op
    transform.baton.require "equal([%extents, %most, %kinds], [dynamic, 30, 16, dynamic, 30, 16, 0, 0, 1])"
    %n:6 = transform.baton.query element_bits, result_bits, bits(0), is_float, inputs, count of %op
    transform.baton.require "[%n#0, %n#1, %n#2, %n#3, %n#4, %n#5] == [32, 32, 8, 0, 2, 1]"
    %a, %b, %c, %shape = transform.baton.query strides(0), strides(1), strides(-1), shape(1) of %op
    transform.baton.require "[%a, %b, %c, %shape] == [16, 0, 1, 0, 1, 30, 30, 1, 0, dynamic, 30]"

    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [6, 8] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %ragged, %bound = transform.baton.query extents, max_extents of %tile
    transform.baton.require "[%ragged, %bound] == [dynamic, dynamic, 16, 6, 8, 16]"
    %both = transform.merge_handles %loops#0, %loops#1 : !transform.any_op
    %trips, %two = transform.baton.query trip_counts, count of %both
    transform.baton.require "[%trips, %two] == [dynamic, 4, 2]"

    %none = transform.baton.select %tile at "[]"
    %empty:3 = transform.baton.query extents, l1, count of %none
    transform.baton.require "equal([%empty#0, %empty#1, %empty#2], [0])"
    transform.yield
  }
}

// -----

// Asking leaves no op behind.
// CHECK-LABEL: func @others
// CHECK-NEXT: linalg.softmax
func.func @others(%x: tensor<?x7xf16>, %image: memref<1x9x9x3xf64>, %filter: memref<3x3x3x8xf64>,
                  %result: memref<1x4x4x8xf64>, %in: memref<4xf32>, %out: memref<8xf32>) -> tensor<?x7xf16> {
  %y = linalg.softmax dimension(1) ins(%x : tensor<?x7xf16>) outs(%x : tensor<?x7xf16>) -> tensor<?x7xf16>
  linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>, dilations = dense<1> : tensor<2xi64>}
    ins(%image, %filter : memref<1x9x9x3xf64>, memref<3x3x3x8xf64>) outs(%result : memref<1x4x4x8xf64>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%in : memref<4xf32>) outs(%out : memref<8xf32>) {
  ^bb0(%value: f32, %old: f32):
    linalg.yield %value : f32
  }
  scf.forall (%i, %j) = (0, 2) to (10, 2) step (3, 1) {}
  return %y : tensor<?x7xf16>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.softmax", "linalg.conv_2d_nhwc_hwcf", "linalg.generic", "scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    %softmax, %conv, %upsample, %forall = transform.split_handle %ops : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %s:5 = transform.baton.query extents, max_extents, iterators, element_bits, is_float of %softmax
    transform.baton.require "[%s#0, %s#1, %s#2, %s#3, %s#4] == [dynamic, 7, dynamic, 7, 0, 1, 16, 1]"
    %image = transform.baton.query strides(0) of %conv
    transform.baton.require "%image == [243, 54, 6, 0, 27, 3, 1]"
    %irregular = transform.baton.query strides(0) of %upsample
    transform.baton.require "%irregular == 1099511627776"
    %trips = transform.baton.query trip_counts of %forall
    transform.baton.require "%trips == [4, 0]"
    transform.yield
  }
}

// -----

// expected-note @below {{the payload op is this 'builtin.module'}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'shape(-1)' is asked of an op with 0 operands}}
    %bad = transform.baton.query shape(-1) of %root
    transform.yield
  }
}

// -----

// expected-note @below {{the payload op is this 'builtin.module'}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{'extents' needs a linalg or other tileable op}}
    %bad = transform.baton.query extents of %root
    transform.yield
  }
}
