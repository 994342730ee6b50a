// DEFINE: %{outside} = %build/lib/OutsidePlugin.so
// RUN: baton apply %s --load-dialect-plugin=%{outside} --load-pass-plugin=%{outside} \
// RUN:   --load-dialect-plugin=%plugin | FileCheck %s
// RUN: baton-opt %s --load-dialect-plugin=%{outside} --load-pass-plugin=%{outside} \
// RUN:   --load-dialect-plugin=%plugin --transform-interpreter | FileCheck %s
// RUN: not baton apply %s --load-pass-plugin=%t.absent 2>&1 | FileCheck %s --check-prefix=ABSENT

// ABSENT: baton: error: {{.*}}absent

// CHECK: func.func @kernel() attributes {outside.visited}
// CHECK: "outside.op"
module attributes {transform.with_named_sequence} {
  func.func @kernel() {
    "outside.op"() : () -> ()
    return
  }

  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    %same = transform.apply_registered_pass "outside" to %function : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
