// Results are computed in the caller's buffers, and stay right where they cannot be.

// DEFINE: %{entry} =
// DEFINE: %{right} = baton run %s -s %t.mlir --time=0 --entry=%{entry}
// DEFINE: %{code} = baton compile %s -s %t.mlir -o %t.ll --entry=%{entry} && cat %t.ll
// DEFINE: %{direct} = %{code} | not grep -e alloc -e memcpy -e memmove
// RUN: sed s/STAGE/tiles/ %S/Inputs/stages.mlir > %t.mlir

!matrix = tensor<16x16xf32>
!any = tensor<?x?xf32>

func.func private @product(%a: !matrix, %b: !matrix) -> !matrix {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !matrix) -> !matrix
  %ab = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  return %ab : !matrix
}

// REDEFINE: %{entry} = reshaped
// RUN: %{right} && %{direct}
func.func @reshaped(%a: !matrix, %b: !matrix) -> tensor<256xf32> {
  %ab = call @product(%a, %b) : (!matrix, !matrix) -> !matrix
  %flat = tensor.collapse_shape %ab [[0, 1]] : !matrix into tensor<256xf32>
  return %flat : tensor<256xf32>
}

// REDEFINE: %{entry} = shared_fill
// RUN: %{right} && %{direct}
func.func @shared_fill(%a: !matrix, %b: !matrix) -> (!matrix, !matrix) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !matrix) -> !matrix
  %ab = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  %aba = linalg.matmul ins(%ab, %a : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  return %aba, %ab : !matrix, !matrix
}

// MLIR does not inline tiled code into a branch, so this one goes unscheduled.
// RUN: cp %source/test/Execution/Inputs/unscheduled.mlir %t.mlir
// REDEFINE: %{entry} = branches
// RUN: %{right} --seed=0 && %{right} --seed=1 && %{right} --seed=2 && %{direct}
func.func @branches(%a: !matrix, %b: !matrix, %swap: i1) -> !matrix {
  %result = scf.if %swap -> !matrix {
    %ba = func.call @product(%b, %a) : (!matrix, !matrix) -> !matrix
    scf.yield %ba : !matrix
  } else {
    %ab = func.call @product(%a, %b) : (!matrix, !matrix) -> !matrix
    scf.yield %ab : !matrix
  }
  return %result : !matrix
}

// The argument is copied to the result, and nothing else is.
// RUN: sed s/STAGE/tiles/ %S/Inputs/stages.mlir > %t.mlir
// REDEFINE: %{entry} = accumulates
// RUN: %{right} --shape=9x5,5x11,9x11
// RUN: %{code} | grep -e alloc -e 'call.*memcpy' | count 1
func.func @accumulates(%a: !any, %b: !any, %c: !any) -> !any {
  %sum = linalg.matmul ins(%a, %b : !any, !any) outs(%c : !any) -> !any
  return %sum : !any
}

// REDEFINE: %{entry} = forked
// RUN: %{right}
func.func @forked(%a: !matrix, %b: !matrix) -> (!matrix, !matrix, !matrix, !matrix) {
  %ab = call @product(%a, %b) : (!matrix, !matrix) -> !matrix
  %one = linalg.matmul ins(%a, %a : !matrix, !matrix) outs(%ab : !matrix) -> !matrix
  %other = linalg.matmul ins(%b, %b : !matrix, !matrix) outs(%ab : !matrix) -> !matrix
  return %one, %other, %ab, %one : !matrix, !matrix, !matrix, !matrix
}

// Each trip needs a new buffer, and frees the last.
// REDEFINE: %{entry} = power
// RUN: %{right} && %{code} | grep 'call.*free'
func.func @power(%a: !matrix) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %result = scf.for %i = %c0 to %c3 step %c1 iter_args(%so_far = %a) -> !matrix {
    %next = func.call @product(%so_far, %a) : (!matrix, !matrix) -> !matrix
    scf.yield %next : !matrix
  }
  return %result : !matrix
}
