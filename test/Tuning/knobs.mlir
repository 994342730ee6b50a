// Upstream's knobs and alternatives are searched, in included sequences too.
// The result needs neither the library nor Baton's driver.

// RUN: %in-fresh-folder
// RUN: baton tune %S/Inputs/matmul.mlir -s %s --strategy=exhaustive --time=0 --db=db -o best.mlir 2>&1 | FileCheck %s
// CHECK: trial 1: ok {{.*}}: the defaults
// CHECK-DAG: duplicate {{.*}}: label=<b>bold, "quoted"</b>
// CHECK-DAG: pruned: rows=16 finish=1: {{.*}}knobs.mlir:{{.*}}too tall to vectorize
// CHECK: trials     12 ({{.*}}5 duplicate, 2 pruned)

// RUN: %stock-opt %S/Inputs/matmul.mlir -transform-preload-library=transform-library-paths=best.mlir \
// RUN:   -transform-interpreter -o stock.mlir
// RUN: baton apply %S/Inputs/matmul.mlir -s best.mlir -o own.mlir
// RUN: grep -v ^module stock.mlir | grep . > stock.body && grep -v ^module own.mlir | grep . | diff - stock.body

// So does that of the default schedule.
// RUN: baton tune %S/Inputs/matmul.mlir --trials=3 --time=0 -o default.mlir
// RUN: %stock-opt %S/Inputs/matmul.mlir -transform-preload-library=transform-library-paths=default.mlir \
// RUN:   -transform-interpreter | FileCheck %s --check-prefix=DEFAULT --implicit-check-not=linalg.matmul
// DEFAULT: vector<

!op = !transform.any_op
!int = !transform.param<i64>

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @tile(%op: !op {transform.consumed}) -> (!op, !int) {
    %rows = transform.tune.knob<"rows"> options = [2, 4, 16] -> !int
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [%rows] : (!op, !int) -> (!op, !op)
    transform.yield %tile, %rows : !op, !int
  }

  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %label = transform.tune.knob<"label"> options = ["plain", "<b>bold, \22quoted\22</b>"] -> !transform.any_param
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %rows = transform.include @tile failures(propagate) (%op) : (!op) -> (!op, !int)
    transform.tune.alternatives<"finish"> {
      transform.yield
    }, {
      transform.baton.require "%rows < 16" else "too tall to vectorize"
      transform.structured.vectorize %tile : !op
      transform.yield
    }
    transform.yield
  }
}
