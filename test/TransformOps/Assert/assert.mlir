// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

func.func @two(%a: memref<8xf32>) {
  linalg.exp ins(%a : memref<8xf32>) outs(%a : memref<8xf32>)
  return
}
func.func @left(%a: memref<8xf32>) {
  // expected-note @below {{the payload op is this 'linalg.abs'}}
  linalg.abs ins(%a : memref<8xf32>) outs(%a : memref<8xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %exp = transform.structured.match ops{["linalg.exp"]} in %root : (!transform.any_op) -> !transform.any_op
    %function = transform.get_parent_op %exp : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %exp : !transform.any_op
    transform.baton.assert_vectorized %function
    transform.baton.assert_no_allocation %root
    // expected-error @below {{an op is left unvectorized}}
    transform.baton.assert_vectorized %root
    transform.yield
  }
}

// -----

func.func @helper() {
  func.call @helper() : () -> ()
  // expected-note @below {{the payload op is this 'memref.alloca'}}
  %stack = memref.alloca() : memref<8xf32>
  return
}
func.func @loop() {
  %outside = memref.alloc() : memref<8xf32>
  scf.forall (%i) in (4) {
    func.call @helper() : () -> ()
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.baton.assert_no_allocation %loop {allow_stack}
    // expected-error @below {{an op allocates here}}
    transform.baton.assert_no_allocation %loop
    transform.yield
  }
}

// -----

// expected-note @below {{the payload op is this 'memref.alloc'}}
%heap = memref.alloc() : memref<8xf32>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{an op allocates here}}
    transform.baton.assert_no_allocation %root {allow_stack}
    transform.yield
  }
}

// -----

// expected-note @below {{the payload op is this 'arith.constant'}}
%vector = arith.constant dense<0.0> : vector<4x16xf32>

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.baton.assert_vector_bits %root at_most "4 * 512"
    // expected-error @below {{vector<4x16xf32> has more than 2047 bits}}
    transform.baton.assert_vector_bits %root at_most 2047
    transform.yield
  }
}
