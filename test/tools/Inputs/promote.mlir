// Upstream ops only. The promotion pairs a forall's inserts with its results by position.
!op = !transform.any_op
transform.named_sequence @simplify(%loop: !op {transform.consumed}) {
  transform.loop.promote_if_one_iteration %loop : !op
  transform.yield
}
transform.named_sequence @__transform_main(%module: !op {transform.readonly}) {
  %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
  %tile, %rows = transform.structured.tile_using_forall %matmul tile_sizes [8] : (!op) -> (!op, !op)
  %inner, %loops:2 = transform.structured.tile_using_for %tile tile_sizes [2, 4] : (!op) -> (!op, !op, !op)
  %foralls = transform.structured.match ops{["scf.forall"]} in %module : (!op) -> !op
  transform.foreach %foralls : !op {
  ^bb0(%forall: !op):
    transform.include @simplify failures(propagate) (%forall) : (!op) -> ()
  }
  %small = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
  transform.structured.vectorize %small : !op
  transform.apply_cse to %module : !op
  transform.yield
}
