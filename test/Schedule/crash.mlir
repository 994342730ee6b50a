// A crash of any kind is an error at the script op, with the steps that led there.

// DEFINE: %{apply} = baton apply %S/Inputs/matmul.mlir -s %s --load-pass-plugin=%build/lib/OutsidePlugin.so -o %t
// RUN: echo kept > %t
// RUN: not %{apply} --set action=fault 2>&1 | FileCheck %s -DCAUSE="a bad memory access"
// RUN: not %{apply} --set action=recurse 2>&1 | FileCheck %s -DCAUSE="stack overflow"
// RUN: not %{apply} --set action=abort 2>&1 | FileCheck %s -DCAUSE="an abort"
// RUN: not %{apply} --set action=fatal 2>&1 | FileCheck %s -DCAUSE="the pass gave up"
// RUN: sh -c '"$@"; test $? = 1' sh %{apply} --set action=abort
// RUN: grep kept %t
// RUN: %{apply} --set action=none
// RUN: grep outside.visited %t

!op = !transform.any_op
transform.named_sequence private @run_pass(%function: !op {transform.consumed}) {
  %action = transform.tune.knob<"action"> options = ["none", "fault", "abort", "fatal", "recurse"] -> !transform.any_param
  // CHECK: crash.mlir:[[@LINE+1]]:11: error: 'transform.apply_registered_pass' crashed: {{.*}}[[CAUSE]]
  %done = transform.apply_registered_pass "outside" with options = {"action" = %action} to %function : (!op, !transform.any_param) -> !op
  transform.yield
}

transform.named_sequence @__transform_main(%module: !op {transform.readonly}) {
  %functions = transform.structured.match ops{["func.func"]} in %module : (!op) -> !op
  // CHECK-NEXT: crash.mlir:[[@LINE+4]]:5: note: inside this 'transform.include', in @run_pass
  // CHECK-NEXT: crash.mlir:[[@LINE+1]]:3: note: in iteration 1 of this 'transform.foreach'
  transform.foreach %functions : !op {
  ^bb0(%function: !op):
    transform.include @run_pass failures(propagate) (%function) : (!op) -> ()
  }
  transform.yield
}
