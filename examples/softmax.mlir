// A softmax along rows. Run it with
//   baton run examples/softmax.mlir

func.func @kernel(%x: tensor<256x1000xf32>) -> tensor<256x1000xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<256x1000xf32>
  %r = linalg.softmax dimension(1) ins(%x : tensor<256x1000xf32>) outs(%e : tensor<256x1000xf32>) -> tensor<256x1000xf32>
  return %r : tensor<256x1000xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.call @baton_normalize(%root)
    // All four stages run on one row while it is in L1.
    %last = transform.baton.get_roots %root
    %row = transform.baton.tile %last sizes 1 producers
    %stages = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    %reductions, %maps = transform.baton.filter %stages is "reduction"
    transform.baton.vectorize %reductions along 1 unroll "[0, 4]" fuse
    %lanes = transform.baton.query lanes of %row
    %pieces = transform.baton.tile %maps sizes "[0, 4 * %lanes]"
    transform.baton.vectorize %pieces along 1
    transform.baton.call @baton_finish(%root)
    transform.yield
  }
}
