// A dense layer whose extents are multiples of nothing. Run it with
//   baton run examples/ragged_dense.mlir

func.func @kernel(%a: tensor<257x383xf32>, %b: tensor<383x511xf32>, %bias: tensor<511xf32>) -> tensor<257x511xf32> {
  %zero = arith.constant 0.0 : f32
  %p_0_e = tensor.empty() : tensor<257x511xf32>
  %p_0 = linalg.fill ins(%zero : f32) outs(%p_0_e : tensor<257x511xf32>) -> tensor<257x511xf32>
  %p = linalg.matmul ins(%a, %b : tensor<257x383xf32>, tensor<383x511xf32>) outs(%p_0 : tensor<257x511xf32>) -> tensor<257x511xf32>
  %e = tensor.empty() : tensor<257x511xf32>
  %wide = linalg.broadcast ins(%bias : tensor<511xf32>) outs(%e : tensor<257x511xf32>) dimensions = [0]
  %sum = linalg.add ins(%p, %wide : tensor<257x511xf32>, tensor<257x511xf32>) outs(%e : tensor<257x511xf32>) -> tensor<257x511xf32>
  %r_e = tensor.empty() : tensor<257x511xf32>
  %r = linalg.map ins(%sum : tensor<257x511xf32>) outs(%r_e : tensor<257x511xf32>)
    (%x0: f32, %init: f32) {
      %y = arith.maximumf %x0, %zero : f32
      linalg.yield %y : f32
    }
  return %r : tensor<257x511xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.baton.call @baton_normalize(%root)
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    %matmul = transform.baton.filter %ops is "reduction"
    %lanes, %registers = transform.baton.query lanes, registers of %matmul
    %vectors = transform.baton.choose "vectors" from "[1, 2, 3, 4]" default "%registers / 8"
    %rows = transform.baton.choose "rows" from "range(1, 15)" default 6
    transform.baton.require "(%rows + 1) * %vectors < %registers" else "the tile must fit in registers"
    %strips = transform.baton.tile %matmul sizes "[0, %vectors * %lanes]" fuse
    %packed, %copies = transform.baton.pack %strips operand 1 align %lanes
    transform.baton.call @baton_schedule_elementwise(%copies)
    %tiles = transform.baton.tile %packed sizes %rows fuse
    transform.baton.vectorize %tiles along 1 fuse
    transform.yield
  }
}
