// RUN: rm -rf %t && mkdir -p "%t/é dir" && cd "%t/é dir"
// DEFINE: %{compile} = baton compile %s %unscheduled --entry=scale

// RUN: %{compile} -o kernel.so
// RUN: FileCheck %s --check-prefix=HEADER < kernel.h
// HEADER: * arg0: f32[arg0_dim0][4]
// HEADER: * arg2: i64, read and written
// HEADER: void scale(const float *arg0, const float *arg1, int64_t *arg2, float *result0, int64_t arg0_dim0);

// The caller checks the values, on several threads, and that nothing leaks.
// RUN: gcc -std=c99 -Wall -Wextra -pedantic -Werror -I. %S/Inputs/caller.c -L. -l:kernel.so -o c
// RUN: env LD_LIBRARY_PATH=. ./c
// RUN: g++ -Wall -Wextra -pedantic -Werror -I. -x c++ %S/Inputs/caller.c -L. -l:kernel.so -o c++
// RUN: env LD_LIBRARY_PATH=. ./c++

// RUN: llvm-readelf --dynamic kernel.so | grep NEEDED | not grep -v -e libc.so -e libm.so
// RUN: llvm-nm --dynamic --defined-only kernel.so | FileCheck %s --check-prefix=EXPORTS --implicit-check-not={{.}}
// EXPORTS: {{^[0-9a-f]+}} T scale

// RUN: %{compile} -o kernel.ll && FileCheck %s --check-prefix=IR < kernel.ll
// IR: define void @scale(ptr noalias %0, ptr noalias %1, ptr %2, ptr noalias %3, i64 %4)
// RUN: %{compile} --cpu=neoverse-v2 -o arm.o && llvm-readelf -h arm.o | grep AArch64 && test -f arm.h
// RUN: %{compile} --cpu=haswell -o kernel.s && grep vmulss kernel.s
// RUN: %{compile} --name=other -o other.so && grep "void other(" other.h && llvm-nm -D other.so | grep "T other"

// A refusal writes nothing.
// RUN: mkdir refused && cd refused
// RUN: not baton compile %s %unscheduled --entry='a */ b' -o a.so 2>&1 | FileCheck %s --check-prefix=NAME
// RUN: not %{compile} --name=class -o a.so 2>&1 | FileCheck %s --check-prefix=KEYWORD
// RUN: not %{compile} --name=expf -o a.so 2>&1 | FileCheck %s --check-prefix=LIBC
// RUN: not baton compile %s %unscheduled --entry=calls_out -o a.so 2>&1 | FileCheck %s --check-prefix=LINK
// RUN: not %{compile} --cpu=%if x86 %{neoverse-v2%} %else %{haswell%} -o a.so 2>&1 | FileCheck %s --check-prefix=CROSS
// RUN: not %{compile} -o a.mlir 2>&1 | FileCheck %s --check-prefix=SUFFIX
// RUN: ls | count 0
// RUN: mkdir b.h && not %{compile} -o b.so && not test -e b.so
// RUN: echo "int mine;" > a.h && not %{compile} -o a.so 2>&1 | FileCheck %s --check-prefix=MINE
// RUN: grep mine a.h && not test -e a.so
// NAME: error: cannot export a function called 'a */ b': it is not a C identifier; choose another with --name
// KEYWORD: C or C++ reserves that name
// LIBC: it would hide the C library's
// LINK: undefined symbol: nowhere
// CROSS: cannot link a library for another architecture
// SUFFIX: must end in .so, .o, .s or .ll
// MINE: will not overwrite 'a.h', which Baton did not write

!rows = tensor<?x4xf32>

// Named like a function of libm's, which it must not stand in for.
func.func private @expf(%x: f32) -> f32 attributes {no_inline} {
  %twice = arith.addf %x, %x : f32
  return %twice : f32
}

// 2 * factor * exp(x), with the rows' ends swapped; counts its calls.
func.func @scale(%x: !rows, %factor: f32, %calls: memref<i64>) -> !rows {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i64
  %old = memref.atomic_rmw addi %one, %calls[] : (i64, memref<i64>) -> i64
  %twice = call @expf(%factor) : (f32) -> f32
  %rows = tensor.dim %x, %c0 : !rows
  %scaled = linalg.map ins(%x : !rows) outs(%x : !rows) (%value: f32, %init: f32) {
    %power = math.exp %value : f32
    %product = arith.mulf %power, %twice : f32
    linalg.yield %product : f32
  }
  %left = tensor.extract_slice %scaled[0, 0] [%rows, 2] [1, 1] : !rows to tensor<?x2xf32>
  %right = tensor.extract_slice %scaled[0, 2] [%rows, 2] [1, 1] : !rows to tensor<?x2xf32>
  %result = tensor.concat dim(1) %right, %left : (tensor<?x2xf32>, tensor<?x2xf32>) -> !rows
  return %result : !rows
}

func.func @"a */ b"() {
  return
}

func.func private @nowhere()
func.func @calls_out() {
  call @nowhere() : () -> ()
  return
}
