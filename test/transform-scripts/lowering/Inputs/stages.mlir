!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !op {transform.readonly}) {
    transform.include @STAGE failures(propagate) (%module) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @tiles(%module: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
    %tiles, %foralls = transform.structured.tile_using_forall %matmuls tile_sizes [4, 8] : (!op) -> (!op, !op)
    %steps, %loops = transform.structured.tile_using_for %tiles tile_sizes [0, 0, 2] : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @vectors(%module: !op {transform.readonly}) {
    transform.include @tiles failures(propagate) (%module) : (!op) -> ()
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
    transform.structured.vectorize %matmuls : !op
    transform.yield
  }

  transform.named_sequence @inner_buffers(%module: !op {transform.readonly}) {
    transform.include @tiles failures(propagate) (%module) : (!op) -> ()
    transform.baton.apply_pipeline "one-shot-bufferize" to %module
    transform.yield
  }

  transform.named_sequence @buffers(%module: !op {transform.readonly}) {
    transform.baton.apply_pipeline "one-shot-bufferize{bufferize-function-boundaries}" to %module
    transform.yield
  }

  transform.named_sequence @out_parameters(%module: !op {transform.readonly}) {
    transform.include @buffers failures(propagate) (%module) : (!op) -> ()
    transform.baton.apply_pipeline "buffer-results-to-out-params{modify-public-functions}" to %module
    transform.yield
  }

  transform.named_sequence @freed(%module: !op {transform.readonly}) {
    transform.include @buffers failures(propagate) (%module) : (!op) -> ()
    transform.baton.apply_pipeline "buffer-deallocation-pipeline" to %module
    transform.yield
  }

  transform.named_sequence @branches(%module: !op {transform.readonly}) {
    transform.include @buffers failures(propagate) (%module) : (!op) -> ()
    transform.baton.apply_pipeline "convert-linalg-to-loops, convert-scf-to-cf" to %module
    transform.yield
  }

  transform.named_sequence @llvm(%module: !op {transform.readonly}) {
    transform.include @branches failures(propagate) (%module) : (!op) -> ()
    transform.baton.apply_pipeline "convert-to-llvm, reconcile-unrealized-casts" to %module
    transform.yield
  }
}
