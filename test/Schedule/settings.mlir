// DEFINE: %{apply} = baton apply %S/Inputs/matmul.mlir -s %s
// DEFINE: %{all} = --set rows=8 --set label=fast --set shape=[3,4] --set way=1 --set depth=16 --set free=7

// TARGET: baton.target = {{.*}}cpu = "haswell"
// RUN: %{apply} %{all} | FileCheck %s
// CHECK: linalg.matmul {depth = 16 : i64, free = 7 : i64, label = "fast", rows = 8 : i32, second, shape = [3, 4]}

// RUN: %{apply} --set way=0 --set depth@matmul.0=2 | FileCheck %s --check-prefix=DEFAULTS
// DEFAULTS: linalg.matmul {depth = 2 : i64, first, free = 1 : i64, label = "slow", rows = 4 : i32, shape = [1, 2]}

// A fixed script needs no flags, and no driver.
// RUN: %{apply} %{all} --cpu=haswell --emit=script -o %t.mlir
// RUN: baton apply %S/Inputs/matmul.mlir -s %t.mlir | FileCheck %s
// RUN: %stock-opt %S/Inputs/matmul.mlir --transform-preload-library=transform-library-paths=%t.mlir \
// RUN:   --transform-interpreter | FileCheck %s --check-prefixes=TARGET,CHECK
// RUN: baton link %s %{all} | baton apply %S/Inputs/matmul.mlir -s - | FileCheck %s

// RUN: not %{apply} 2>&1 | FileCheck %s --check-prefix=UNSET
// UNSET: error: nothing is selected for 'way'; pass --set way=VALUE (one of 0, 1)
// RUN: not %{apply} --set row=8 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: --set: the script has no choice 'row'; did you mean 'rows'?
// RUN: not %{apply} --set way=0 --set depth@matmul.1=2 2>&1 | FileCheck %s --check-prefix=KEY
// KEY: error: the script made no choice 'depth@matmul.1' on this payload; did you mean 'depth@matmul.0'?
// RUN: not %{apply} --set label=quick 2>&1 | FileCheck %s --check-prefix=OPTION
// OPTION: error: --set: 'quick' is not an option of 'label', which has slow, fast
// RUN: not %{apply} --set depth=deep 2>&1 | FileCheck %s --check-prefix=INTEGER
// INTEGER: error: --set: 'depth' takes an integer, not 'deep'
// RUN: not %{apply} --set rows 2>&1 | FileCheck %s --check-prefix=FORM
// FORM: error: --set: expected name=value, not 'rows'
// RUN: %{apply} --set way=1 --set inner=2 2>&1 | FileCheck %s --check-prefix=UNREACHED
// UNREACHED: warning: setting 'inner' had no effect

!op = !transform.any_op
!param = !transform.any_param
transform.named_sequence @__transform_main(%module: !op {transform.readonly}) {
  %matmul = transform.structured.match ops{["linalg.matmul"]} in %module : (!op) -> !op
  %rows = transform.tune.knob<"rows"> = 4 : i32 from options = [4 : i32, 8 : i32] -> !param
  %label = transform.tune.knob<"label"> = "slow" from options = ["slow", "fast"] -> !param
  %shape = transform.tune.knob<"shape"> = [1, 2] from options = [[1, 2], [3, 4]] -> !param
  %free = transform.tune.knob<"free"> = 1 from options = "any integer" -> !param
  %depth = transform.baton.choose "depth" for %matmul from "divisors(32)" default "4"
  transform.annotate %matmul "rows" = %rows : !op, !param
  transform.annotate %matmul "label" = %label : !op, !param
  transform.annotate %matmul "shape" = %shape : !op, !param
  transform.annotate %matmul "free" = %free : !op, !param
  transform.annotate %matmul "depth" = %depth : !op, !transform.param<i64>
  transform.tune.alternatives<"way"> {
    %inner = transform.tune.knob<"inner"> = 1 from options = [1, 2] -> !param
    transform.annotate %matmul "first" : !op
  }, {
    transform.annotate %matmul "second" : !op
  }
  transform.yield
}
