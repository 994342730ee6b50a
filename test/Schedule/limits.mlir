// A script that asks for too much code is refused before the work starts.
// RUN: %python %source/test/transform-scripts/Inputs/each.py %s

!op = !transform.any_op
!m = tensor<512x512xf32>
func.func @f(%x: !m) -> !m {
  %y = linalg.add ins(%x, %x : !m, !m) outs(%x : !m) -> !m
  return %y : !m
}

// ----- Unrolling
// REFUSED
// SAYS: the loop would become more than 100000 ops
// SCRIPT: %tiles, %rows = transform.baton.tile %ops sizes "[1]"
// SCRIPT: transform.loop.unroll %rows {factor = 1000000000} : !op

// ----- Unrolling within the limit
// SCRIPT: %tiles, %rows = transform.baton.tile %ops sizes "[1]"
// SCRIPT: transform.loop.unroll %rows {factor = 3} : !op

// ----- One vector for a whole tensor
// REFUSED
// SAYS: vector<512x512xf32>
// SAYS: 4194304
// SCRIPT: transform.structured.vectorize %ops : !op
