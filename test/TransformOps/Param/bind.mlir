// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @unroll
// CHECK: scf.for
// CHECK-COUNT-4: func.call @use
// CHECK-NOT: func.call
// The script is left as it was.
// CHECK: transform.loop.unroll %{{.*}} {factor = 1 : i64}
func.func private @use(index)
func.func @unroll() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c1 {
    func.call @use(%i) : (index) -> ()
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %k = transform.baton.eval 2
    // A refused value consumes nothing.
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%unused: !transform.any_op):
      transform.baton.bind factor = 0 { transform.loop.unroll %loop {factor = 1} : !transform.any_op }
    }
    transform.baton.bind factor = "%k * 2" { transform.loop.unroll %loop {factor = 1} : !transform.any_op }
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @interchange_and_pack
// CHECK: linalg.pack %{{.*}} inner_tiles = [2, 4]
// CHECK: linalg.generic {{.*}} iterator_types = ["reduction", "parallel", "parallel", "reduction", "parallel", "parallel"]
func.func @interchange_and_pack(%a: tensor<8x16xf32>, %b: tensor<16x32xf32>, %c: tensor<8x32xf32>) -> tensor<8x32xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<8x16xf32>, tensor<16x32xf32>) outs(%c : tensor<8x32xf32>) -> tensor<8x32xf32>
  return %d : tensor<8x32xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %matmul : (!transform.any_op) -> !transform.any_op
    %swapped = transform.baton.bind iterator_interchange = "[2, 0, 1]" {
      transform.structured.interchange %generic iterator_interchange = [] : (!transform.any_op) -> !transform.any_op
    }
    %packed = transform.baton.bind packed_sizes = "[2, 4, 8]" {
      transform.structured.pack %swapped packed_sizes = [0] : (!transform.any_op) -> !transform.any_op
    }
    %extents = transform.baton.query extents of %packed
    transform.baton.require "equal(%extents, [8, 2, 4, 2, 4, 8])"
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @reduction
// CHECK: scf.for {{.*}} -> (tensor<8x32x4xf32>)
// CHECK: linalg.reduce
func.func @reduction(%a: tensor<8x16xf32>, %b: tensor<16x32xf32>, %c: tensor<8x32xf32>) -> tensor<8x32xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<8x16xf32>, tensor<16x32xf32>) outs(%c : tensor<8x32xf32>) -> tensor<8x32xf32>
  return %d : tensor<8x32xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %fill, %partial, %merge, %loop = transform.baton.bind tile_sizes = "[0, 0, 4]" {
      transform.structured.tile_reduction_using_for %matmul by tile_sizes = [0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    }
    %trips = transform.baton.query trip_counts of %loop
    transform.baton.require "%trips == 4"
    transform.yield
  }
}

// -----

// CHECK-LABEL: func @hoist_pad
// CHECK: tensor.pad %{{.*}} nofold
// CHECK: scf.for
// CHECK-NOT: nofold
// CHECK: linalg.matmul
func.func @hoist_pad(%a: tensor<24x12xf32>, %b: tensor<12x25xf32>, %c: tensor<24x25xf32>) -> tensor<24x25xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<24x12xf32>, tensor<12x25xf32>) outs(%c : tensor<24x25xf32>) -> tensor<24x25xf32>
  return %d : tensor<24x25xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %matmul tile_sizes [5] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %padded, %pads, %copies = transform.baton.bind padding_dimensions = "range(3)", nofold_flags = "[1, 0, 0]" {
      transform.structured.pad %tile {padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], copy_back_op = "none"}
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %pad = transform.get_producer_of_operand %padded[0] : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.baton.bind num_loops = 1 {
      transform.structured.hoist_pad %pad by 0 loops : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}

// -----

// Unit and boolean attributes.
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %both = transform.baton.bind deduplicate = 0 { transform.merge_handles deduplicate %root, %root : !transform.any_op }
    %one = transform.baton.bind deduplicate = 1 { transform.merge_handles %root, %root : !transform.any_op }
    %parts:3 = transform.baton.bind fail_on_payload_too_small = "false" {
      transform.split_handle %both : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    }
    %two = transform.baton.query count of %both
    %single = transform.baton.query count of %one
    %none = transform.baton.query count of %parts#2
    transform.baton.require "[%two, %single, %none] == [2, 1, 0]"
    // expected-error @below {{'transform.merge_handles' cannot take deduplicate = 2}}
    %bad = transform.baton.bind deduplicate = 2 { transform.merge_handles %root : !transform.any_op }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %none = transform.baton.select %root at "[]"
    // expected-error @below {{with iterator_interchange = [0, 0], 'transform.structured.interchange' op expects iterator_interchange to be a permutation}}
    %bad = transform.baton.bind iterator_interchange = "[0, 0]" {
      transform.structured.interchange %none iterator_interchange = [] : (!transform.any_op) -> !transform.any_op
    }
    transform.yield
  }
}
