// RUN: %opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  module attributes {baton.target = {cpu = "x86-64"}} {
    %x = arith.constant 1.0 : f32
  }
  module attributes {baton.target = {cpu = "haswell", l2 = 65536, threads = 3}} {
    %x = arith.constant 1.0 : f32
  }
  module attributes {baton.target = {cpu = "znver5"}} {
    %x = arith.constant 1.0 : f32
  }
  module attributes {baton.target = {cpu = "znver5", features = "-avx512f"}} {
    %x = arith.constant 1.0 : f32
  }
  module attributes {baton.target = {cpu = "x86-64-v4", vector_bits = 256}} {
    %x = arith.constant 1.0 : f32
  }
  module attributes {baton.target = {cpu = "neoverse-n1"}} {
    %x = arith.constant 1.0 : f32
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["arith.constant"]} in %root : (!transform.any_op) -> !transform.any_op
    %lanes, %bits, %registers, %l2, %threads = transform.baton.query lanes, vector_bits, registers, l2, threads of %ops
    transform.baton.require "%lanes == [4, 8, 16, 8, 8, 4] and %bits == 32 * %lanes"
    transform.baton.require "%registers == [16, 16, 32, 16, 32, 32]"
    transform.baton.require "%l2 / 1024 == [256, 64, 1024, 1024, 1024, 1024]"
    transform.baton.require "%threads == [1, 3, 1, 1, 1, 1]"

    // With no record, the target is the host.
    %host:4 = transform.baton.query vector_bits, l1, l3, cores
    transform.baton.require "%host#0 >= 128 and %host#1 >= 8192 and %host#2 > %host#1 and %host#3 >= 1"
    transform.yield
  }
}

// -----

// expected-error @below {{malformed 'baton.target': unknown CPU 'pentium9'}}
module attributes {transform.with_named_sequence, baton.target = {cpu = "pentium9"}} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l1 = transform.baton.query l1
    transform.yield
  }
}

// -----

// expected-error @below {{malformed 'baton.target': unknown target property 'l4'}}
module attributes {transform.with_named_sequence, baton.target = {l4 = 1}} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l1 = transform.baton.query l1
    transform.yield
  }
}

// -----

// expected-error @below {{malformed 'baton.target': 'l1' must be an integer from 1024}}
module attributes {transform.with_named_sequence, baton.target = {l1 = "big"}} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l1 = transform.baton.query l1
    transform.yield
  }
}

// -----

// expected-error @below {{malformed 'baton.target': 'vector_bits' must be a power of two}}
module attributes {transform.with_named_sequence, baton.target = {vector_bits = 96}} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l1 = transform.baton.query l1
    transform.yield
  }
}

// -----

// expected-error @below {{malformed 'baton.target': the feature 'avx2' must be a name after '+' or '-'}}
module attributes {transform.with_named_sequence, baton.target = {features = "avx2"}} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l1 = transform.baton.query l1
    transform.yield
  }
}

// -----

// expected-error @below {{malformed 'baton.target': expected a dictionary}}
module attributes {transform.with_named_sequence, baton.target = "haswell"} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l1 = transform.baton.query l1
    transform.yield
  }
}
