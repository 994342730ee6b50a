// A kernel that is wrong in any way is a diagnosed failure, with status 1.

// DEFINE: %{fails} = sh -c '"$@" 2>&1; echo "status $?"' - %run %s %flipped
// DEFINE: %{check} = FileCheck %s --check-prefixes

!buffer = memref<3x5xf32>

func.func private @copy_one(%in: !buffer, %out: !buffer, %from: index, %to: index) {
  %c0 = arith.constant 0 : index
  %flip = arith.constant {test.flip} false
  linalg.copy ins(%in : !buffer) outs(%out : !buffer)
  scf.if %flip {
    %value = memref.load %in[%c0, %from] : !buffer
    memref.store %value, %out[%c0, %to] : !buffer
  }
  return
}

// RUN: %{fails} --entry=one_element --json | %{check}=ELEMENT,CHECK
// ELEMENT-DAG: faults.mlir:[[#@LINE+2]]:1: error: wrong result: argument 1 at [2, 1] is {{-?0\.[0-9]+}}, but the reference gives {{-?0\.[0-9]+}}; 1 of 15 elements differ
// ELEMENT-DAG: {"mismatch":{"actual":{{.*}}"count":1,{{.*}}"index":[2,1],"inputs":null,"output":"argument 1"},{{.*}}"verified":false}
func.func @one_element(%in: !buffer, %out: !buffer) {
  %from = arith.constant 3 : index
  %to = arith.constant 11 : index
  call @copy_one(%in, %out, %from, %to) : (!buffer, !buffer, index, index) -> ()
  return
}

// RUN: %{fails} --entry=reads_past_end | %{check}=PAST,CHECK
// PAST: error: the kernel accessed memory past the end of argument 0
func.func @reads_past_end(%in: !buffer, %out: !buffer) {
  %from = arith.constant 15 : index
  %to = arith.constant 0 : index
  call @copy_one(%in, %out, %from, %to) : (!buffer, !buffer, index, index) -> ()
  return
}

// RUN: %{fails} --entry=writes_before_start | %{check}=BEFORE,CHECK
// BEFORE: error: the kernel accessed memory before the start of argument 1
func.func @writes_before_start(%in: !buffer, %out: !buffer) {
  %from = arith.constant 0 : index
  %to = arith.constant -1 : index
  call @copy_one(%in, %out, %from, %to) : (!buffer, !buffer, index, index) -> ()
  return
}

// RUN: %{fails} --entry=leaves_unwritten | %{check}=UNWRITTEN,CHECK
// UNWRITTEN: error: wrong result: result 0 at [3] is {{.*}}, but the reference gives -1; 1 of 4
func.func @leaves_unwritten() -> tensor<4xi32> {
  %flip = arith.constant {test.flip} false
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %ones = arith.constant -1 : i32
  %end = arith.select %flip, %c3, %c4 : index
  %empty = tensor.empty() : tensor<4xi32>
  %result = scf.for %i = %c0 to %end step %c1 iter_args(%so_far = %empty) -> tensor<4xi32> {
    %next = tensor.insert %ones into %so_far[%i] : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %result : tensor<4xi32>
}

// RUN: %{fails} --entry=off_by_one | %{check}=EXACT,CHECK
// EXACT: error: wrong result: result 0 is 9007199254740993, but the reference gives 9007199254740992;
func.func @off_by_one() -> i64 {
  %flip = arith.constant {test.flip} false
  %right = arith.constant 9007199254740992 : i64
  %wrong = arith.constant 9007199254740993 : i64
  %result = arith.select %flip, %wrong, %right : i64
  return %result : i64
}

// RUN: %{fails} --entry=aborts | %{check}=ABORT,CHECK
// ABORT: error: the kernel crashed: Aborted
func.func @aborts() {
  %flip = arith.constant {test.flip} false
  %true = arith.constant true
  %fine = arith.xori %flip, %true : i1
  cf.assert %fine, "flipped"
  return
}

func.func private @getpid()

// RUN: %{fails} --entry=hangs --timeout=0.5 | %{check}=HANG,CHECK
// HANG: error: the kernel did not finish in 0.50 s
func.func @hangs() {
  %flip = arith.constant {test.flip} false
  scf.while : () -> () {
    func.call @getpid() : () -> ()
    scf.condition(%flip)
  } do {
    scf.yield
  }
  return
}

// RUN: %{fails} --entry=calls_out | %{check}=MISSING,CHECK
// MISSING: error: cannot load the kernel, which may call only libc and libm: {{.*}}nowhere
func.func private @nowhere()
func.func @calls_out() {
  call @nowhere() : () -> ()
  return
}

// RUN: %{fails} --entry=too_big | %{check}=BIG,CHECK
// BIG: error: the arguments and results pass the limit of 2 GiB
func.func @too_big(%x: tensor<4000000000x4000000000xf32>) {
  return
}

// RUN: %{fails} --entry=complex | %{check}=TYPE,CHECK
// TYPE: error: cannot pass argument 0 of type 'tensor<2xcomplex<f32>>' from C: elements must be
func.func @complex(%x: tensor<2xcomplex<f32>>) {
  return
}

// RUN: %{fails} --entry=strided | %{check}=LAYOUT,CHECK
// LAYOUT: error: cannot pass argument 0 {{.*}} dense and row-major
func.func @strided(%x: memref<2xf32, strided<[2]>>) {
  return
}

// RUN: %{fails} --entry=aborts --cpu=%if x86 %{neoverse-v2%} %else %{haswell%} | %{check}=FOREIGN,CHECK
// FOREIGN: error: this machine cannot run code for

// RUN: %{fails} --entry=big_temporary | %{check}=TEMPORARY,CHECK
func.func @big_temporary() {
  // TEMPORARY: faults.mlir:[[#@LINE+1]]:{{[0-9]+}}: error: this buffer passes the limit of 2 GiB
  %buffer = memref.alloc() : memref<30000x30000xf32>
  return
}

// CHECK: status 1
