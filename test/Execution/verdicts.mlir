// A kernel is verified only if the check could have told it from a wrong one.

// RUN: rm -rf %t && mkdir %t
// CHECK: verified yes

!floats = tensor<40xf32>

// No random input gives anything but zero.
// RUN: not %run %s --entry=needle --json 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: not baton blame %s --entry=needle 2>&1 | FileCheck %s --check-prefix=ZERO-BLAME
// ZERO-DAG: error: cannot check the kernel: the results were zero for every input that was tried
// ZERO-DAG: "verdict":"unknown","verified":false
// ZERO-BLAME: error: cannot check the kernel: the results were zero
func.func @needle(%x: i64) -> i1 {
  %factor = arith.constant 6364136223846793005 : i64
  %wanted = arith.constant 1442695040888963407 : i64
  %hash = arith.muli %x, %factor : i64
  %result = arith.cmpi eq, %hash, %wanted : i64
  return %result : i1
}

// Here zero is the result for every input.
// RUN: %run %s --entry=always_zero | FileCheck %s --match-full-lines
func.func @always_zero(%x: i64) -> i64 {
  %result = arith.xori %x, %x : i64
  return %result : i64
}

// If the user's inputs give only zeros, others are tried as well. The output is for the user's.
// RUN: %python -c "import numpy; numpy.save('%t/zeros.npy', numpy.zeros(40, 'f'))"
// RUN: %run %s --entry=relu6 --input=%t/zeros.npy --output=%t/out.npy | FileCheck %s --match-full-lines
// RUN: %python -c "import numpy; assert not numpy.load('%t/out.npy').any()"
// RUN: not %run %s %flipped --entry=relu6 --input=%t/zeros.npy 2>&1 | FileCheck %s --check-prefix=CAP

// The inputs of a wrong result can be saved, and show the fault again.
// RUN: not %run %s %flipped --entry=relu6 --failing-inputs=%t/bad 2>&1 | FileCheck %s --check-prefix=CAP
// CAP: error: wrong result: {{.*}} but the reference gives 6; {{.*}} elements differ, with random inputs of many magnitudes
// RUN: not %run %s %flipped --entry=relu6 --input=%t/bad0.npy 2>&1 | FileCheck %s --check-prefix=AGAIN
// AGAIN: but the reference gives 6;

// `compile --check` runs what it writes, and writes nothing that is wrong.
// RUN: baton compile %s --entry=relu6 --check --name=clamp -o %t/right.so | FileCheck %s --match-full-lines
// RUN: baton compile %s --entry=relu6 --check -o %t/right.o | FileCheck %s --match-full-lines
// RUN: baton compile %s --entry=relu6 --check -o %t/right.s | FileCheck %s --match-full-lines
// RUN: not baton compile %s %flipped --entry=relu6 --check -o %t/wrong.so 2>&1 | FileCheck %s --check-prefix=CAP
// RUN: not baton compile %s %flipped --entry=relu6 --check -o %t/wrong.o 2>&1 | FileCheck %s --check-prefix=CAP
// RUN: ls %t | FileCheck %s --check-prefix=FILES --implicit-check-not=wrong
// FILES: right.so
func.func @relu6(%x: !floats) -> !floats {
  %flip = arith.constant {test.flip} false
  %zero = arith.constant dense<0.0> : !floats
  %six = arith.constant dense<6.0> : !floats
  %uncapped = arith.maximumf %x, %zero : !floats
  %capped = arith.minimumf %uncapped, %six : !floats
  %result = arith.select %flip, %uncapped, %capped : !floats
  return %result : !floats
}

// RUN: baton compile %s --entry=rows --check --shape=70x33 --threads=2 -o %t/rows.so | FileCheck %s --match-full-lines
// RUN: not baton compile %s --entry=rows --shape=70x33 -o %t/rows.so 2>&1 | FileCheck %s --check-prefix=USAGE
// USAGE: --shape, --input and --seed are for --check
func.func @rows(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %result = math.exp %x : tensor<?x?xf32>
  return %result : tensor<?x?xf32>
}

// A payload that was edited by hand can be checked against the original.
// RUN: sed 's/dense<6.0>/dense<7.0>/' %s > %t/edited.mlir
// RUN: sed 's/40xf32/41xf32/' %s > %t/longer.mlir
// RUN: %run %t/edited.mlir --entry=relu6 | FileCheck %s --match-full-lines
// RUN: not %run %t/edited.mlir --entry=relu6 --reference=%s 2>&1 | FileCheck %s --check-prefix=CAP
// RUN: not %run %t/longer.mlir --entry=relu6 --reference=%s 2>&1 | FileCheck %s --check-prefix=SIGNATURE
// SIGNATURE: error: the signatures differ: the payload has argument 0: 41 f32, result 0: 41 f32; but

// Rounding could make these rows NaN, and the kernel still agrees with the reference on every element.
// RUN: %run %s --entry=masked_softmax | FileCheck %s --match-full-lines
func.func @masked_softmax(%x: tensor<6x70xf32>) -> tensor<6x70xf32> {
  %mask = arith.constant dense<-1.0e9> : tensor<6x70xf32>
  %masked = arith.addf %x, %mask : tensor<6x70xf32>
  %result = linalg.softmax dimension(1) ins(%masked : tensor<6x70xf32>) outs(%x : tensor<6x70xf32>) -> tensor<6x70xf32>
  return %result : tensor<6x70xf32>
}
