// Computes a few rows at a time. CMakeLists.txt says how many.
transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
  %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!transform.any_op) -> !transform.any_op
  %rows = transform.baton.choose "rows" from "[1, 2, 4]" default "1"
  %tiled, %loop = transform.baton.tile %matmul sizes "[%rows, 0, 0]"
  transform.yield
}
