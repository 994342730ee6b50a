// RUN: %opt %s --split-input-file --transform-interpreter --verify-diagnostics --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope | FileCheck %s

// CHECK: IR printer: generics
// CHECK: linalg.generic {{.*}}second
// CHECK: linalg.generic {{.*}}third
// CHECK: linalg.generic {{.*}}first
// CHECK: linalg.generic {{.*}}second

// CHECK-LABEL: func @order
// CHECK: linalg.generic {{.*}}["parallel"]} outs({{.*}} {first, followed}
// CHECK: linalg.index 0 {body}
// CHECK: } -> tensor<?xindex> loc("first")
// CHECK-NOT: linalg.map
// CHECK: return
func.func @order(%o: tensor<?xindex>) -> tensor<?xindex> {
  %a = linalg.map outs(%o : tensor<?xindex>) {first} (%init: index) {
    %i = linalg.index 0 : index
    linalg.yield %i : index
  } loc("first")
  %b = linalg.map { arith.addi } ins(%a, %a : tensor<?xindex>, tensor<?xindex>) outs(%o : tensor<?xindex>) {second}
  %c = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%b : tensor<?xindex>) attrs = {third} {
  ^bb0(%x: index):
    linalg.yield %x : index
  } -> tensor<?xindex>
  return %c : tensor<?xindex>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %first = transform.structured.match attributes{first} in %root : (!op) -> !op
    %second = transform.structured.match attributes{second} in %root : (!op) -> !op
    %third = transform.structured.match attributes{third} in %root : (!op) -> !op
    %index = transform.structured.match ops{["linalg.index"]} in %root : (!op) -> !op
    %targets = transform.merge_handles %second, %third, %first, %second : !op
    %generics = transform.baton.generalize_map %targets : (!op) -> !op
    transform.print %generics {name = "generics"} : !op
    transform.annotate %first "followed" : !op
    transform.annotate %index "body" : !op
    %none = transform.structured.match ops{["linalg.map"]} in %root : (!op) -> !op
    %empty = transform.baton.generalize_map %none : (!op) -> !op
    transform.debug.emit_remark_at %empty, "not empty" : !op
    transform.yield
  }
}

// -----

// Handles follow under the patterns too, for nested maps without results.
// CHECK-LABEL: func @patterns
// CHECK-COUNT-2: linalg.generic {{.*}} {followed}
func.func @patterns(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  linalg.map ins(%a : memref<4xf32>) outs(%b : memref<4xf32>) (%x: f32, %init: f32) {
    linalg.map { math.exp } ins(%a : memref<4xf32>) outs(%c : memref<4xf32>)
    linalg.yield %x : f32
  }
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %maps = transform.structured.match ops{["linalg.map"]} in %root : (!op) -> !op
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.baton.generalize_map
    } : !op
    transform.annotate %maps "followed" : !op
    transform.yield
  }
}

// -----

func.func @refused(%a: memref<4xf32>, %b: memref<4xf32>) {
  linalg.map { math.exp } ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)
  // expected-note @below {{the payload op is this 'linalg.copy'}}
  linalg.copy ins(%b : memref<4xf32>) outs(%a : memref<4xf32>)
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.map", "linalg.copy"]} in %root : (!op) -> !op
    // expected-error @below {{expected a linalg.map or linalg.generic}}
    %generics = transform.baton.generalize_map %ops : (!op) -> !op
    transform.yield
  }
}
