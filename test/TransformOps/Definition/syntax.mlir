// The custom form, the generic form and bytecode all read back to the same ops.
// RUN: %opt %s -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: %opt %t.mlir | diff - %t.mlir
// RUN: %opt %s --mlir-print-op-generic | %opt - | diff - %t.mlir
// RUN: %opt %s --emit-bytecode | %opt - | diff - %t.mlir

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  // CHECK: transform.baton.constant @rows = 6{{$}}
  transform.baton.constant @rows = 6
  // CHECK: transform.baton.constant private @widths = "[8, @rows]" {my.note}
  transform.baton.constant private @widths = "[8, @rows]" {my.note}
  // CHECK: transform.baton.function @area(tile, depth) = "tile->rows * depth"
  transform.baton.function @area(tile, depth) = "tile->rows * depth"
  // CHECK: transform.baton.function private @nothing() = "[]"
  transform.baton.function private @nothing() = "[]"

  transform.named_sequence private @idle() {
    transform.yield
  }
  transform.named_sequence private @count(%op: !op, %n: !int, %m: !int) -> !int {
    transform.yield %n : !int
  }
  transform.named_sequence private @both(%op: !op, %n: !int) -> (!op, !int) {
    transform.yield %op, %n : !op, !int
  }

  // CHECK-LABEL: @ops
  transform.named_sequence @ops(%op: !op, %n: !int, %loop: !transform.op<"scf.for">) {
    // CHECK-NEXT: %[[TILE:.*]] = transform.baton.record
    // CHECK-NEXT:   rows = 6,
    // CHECK-NEXT:   columns = %arg1,
    // CHECK-NEXT:   sums = "rows * columns + %arg1"
    %tile = transform.baton.record rows = 6, columns = %n, sums = "rows * columns + %n"
    // CHECK-NEXT: transform.baton.record %[[TILE]] with
    // CHECK-NEXT:   rows = "@area(%[[TILE]], %arg1)" {my.note}
    %taller = transform.baton.record %tile with rows = "@area(%tile, %n)" {my.note}

    // CHECK-NEXT: transform.baton.call @idle(){{$}}
    transform.baton.call @idle()
    // CHECK-NEXT: = transform.baton.call @count(%arg0, 4, "%[[TILE]]->rows + %arg1"){{$}}
    %count = transform.baton.call @count(%op, 4, "%tile->rows + %n")
    // CHECK-NEXT: = transform.baton.call @count(%arg2, %arg1, %arg1) -> !transform.param<i64>
    %typed = transform.baton.call @count(%loop, %n, %n) -> !int
    // CHECK-NEXT: = transform.baton.call @both(%arg0, -1) -> (!transform.any_op, !transform.param<i64>)
    %pair:2 = transform.baton.call @both(%op, -1) -> (!op, !int)

    // CHECK-NEXT: %[[NEST:.*]] = transform.baton.describe %arg0{{$}}
    %nest = transform.baton.describe %op
    // CHECK-NEXT: transform.baton.describe %arg0 assuming "2 * %arg1"
    %guessed = transform.baton.describe %op assuming "2 * %n"
    // CHECK-NEXT: transform.baton.measure_group %arg0 assuming %arg1
    %measures:4 = transform.baton.measure_group %op assuming %n
    // CHECK-NEXT: transform.baton.eval "cases(%[[NEST]]->stride[0, -1] == 1: {0: @rows}, else: [])"
    %sizes = transform.baton.eval "cases(%nest->stride[0, -1] == 1: {0: @rows}, else: [])"

    // CHECK-NEXT: transform.baton.name_ops
    transform.baton.name_ops
    // CHECK-NEXT: transform.baton.choose "k" for %arg0 means "the \22depth\22" from "@widths" default 8
    %k = transform.baton.choose "k" for %op means "the \"depth\"" from "@widths" default 8

    // CHECK-NEXT: transform.baton.vectorize %arg0 along 1 prefetch operand %arg1 ahead "{1: %[[TILE]]->rows}"
    // CHECK-SAME:   prefetch operand "[0, 2]" ahead "{0: %arg1}" prefetch "[1, 0, 0, %arg1]" fuse
    transform.baton.vectorize %op along 1 prefetch operand %n ahead "{1: %tile->rows}"
        prefetch operand "[0, 2]" ahead "{0: %n}" prefetch "[1, 0, 0, %n]" fuse

    // CHECK-NEXT: transform.baton.if "%arg1 == 1" -> !transform.param<i64> {
    // CHECK:      } else if "%[[TILE]]->rows == 2" {
    // CHECK:      } else if %arg1 {
    // CHECK:      } else {
    %way = transform.baton.if "%n == 1" -> !int {
      transform.yield %n : !int
    } else if "%tile->rows == 2" {
      transform.yield %k : !int
    } else if %n {
      transform.yield %sizes : !int
    } else {
      transform.yield %typed : !int
    }

    // An inner branch whose result is not the outer one's stays nested.
    // CHECK:      transform.baton.if 0 -> !transform.param<i64> {
    // CHECK:      } else {
    // CHECK-NEXT:   transform.baton.if 1 -> !transform.param<i64> {
    %outer = transform.baton.if 0 -> !int {
      transform.yield %n : !int
    } else {
      %inner = transform.baton.if 1 -> !int {
        transform.yield %n : !int
      }
      transform.yield %k : !int
    }
    transform.yield
  }
}
