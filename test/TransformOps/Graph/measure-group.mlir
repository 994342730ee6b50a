// RUN: %opt %s --transform-interpreter --verify-diagnostics

func.func @f(%a: tensor<?x8xf32>, %b: tensor<8x16xf32>, %c: tensor<?x16xf32>) -> tensor<?x16xf32> {
  %product = linalg.matmul ins(%a, %b : tensor<?x8xf32>, tensor<8x16xf32>) outs(%c : tensor<?x16xf32>) -> tensor<?x16xf32>
  %r = linalg.exp ins(%product : tensor<?x16xf32>) outs(%c : tensor<?x16xf32>) -> tensor<?x16xf32>
  return %r : tensor<?x16xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %exp = transform.baton.get_roots %root
    // A row has 16 * 8 points of the matmul and 16 of the exp. All rows share B, and all columns A.
    %reductions, %own, %shared, %work = transform.baton.measure_group %exp assuming 10
    transform.baton.require "equal(%reductions, [1, 1]) and equal(%work, [1440, 1440])"
    transform.baton.require "equal(%own, [16, 10] * 4) and equal(%shared, [8 * 16, 10 * 8] * 4)"

    %usual:4 = transform.baton.measure_group %exp
    transform.baton.require "equal(%usual#2, [8 * 16, 512 * 8] * 4) and %usual#3 == 512 * 144"

    %computed:4 = transform.baton.measure_group %exp assuming "%own[0] / 2"
    transform.baton.require "%computed#3 == 32 * 144"
    transform.yield
  }
}
