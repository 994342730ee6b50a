!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %way = transform.baton.choose "way" from "range(3)" default 0
    %rows = transform.baton.choose "rows" from "[4, 5, 32]" default 4
    %sizes = transform.baton.eval "[%rows, 2 * %rows]"
    %tiles = transform.baton.if "%way == 0" -> !op {
      %peeled = transform.baton.tile %ops sizes %sizes
      transform.yield %peeled : !op
    } else {
      %rest = transform.baton.if "%way == 1" -> !op {
        %masked = transform.baton.tile %ops sizes %sizes masked
        transform.yield %masked : !op
      } else {
        %padded = transform.include @baton_tile_padded failures(propagate) (%ops, %sizes) : (!op, !int) -> !op
        transform.yield %padded : !op
      }
      transform.yield %rest : !op
    }
    transform.baton.vectorize %tiles along 1
    transform.baton.assert_vectorized %root
    transform.yield
  }
}
