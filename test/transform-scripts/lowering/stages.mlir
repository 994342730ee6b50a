// A script may stop at any stage, and the lowering finishes the job.

// DEFINE: %{stage} =
// DEFINE: %{flags} =
// DEFINE: %{run} = sed 's/STAGE/%{stage}/' %S/Inputs/stages.mlir > %t.mlir \
// DEFINE:   && baton run %s -s %t.mlir --time=0 %{flags} | FileCheck %s
// CHECK: verified yes{{$}}

// REDEFINE: %{stage} = tiles
// RUN: %{run}
// REDEFINE: %{stage} = vectors
// RUN: %{run}
// REDEFINE: %{stage} = inner_buffers
// RUN: %{run}
// REDEFINE: %{stage} = buffers
// RUN: %{run}
// REDEFINE: %{stage} = out_parameters
// RUN: %{run}
// REDEFINE: %{stage} = freed
// RUN: %{run}
// REDEFINE: %{stage} = branches
// RUN: %{run}
// REDEFINE: %{stage} = llvm
// RUN: %{run}
// REDEFINE: %{stage} = baton_bufferize
// RUN: %{run}
// REDEFINE: %{stage} = baton_lower
// RUN: %{run}

// REDEFINE: %{flags} = --threads=3
// REDEFINE: %{stage} = vectors
// RUN: %{run}
// RUN: baton compile %s -s %t.mlir %{flags} -o %t.so && llvm-readelf --dynamic %t.so | grep libomp
// RUN: baton compile %s -s %t.mlir %{flags} -o %t.ll && FileCheck %s --check-prefix=TEAM < %t.ll
// TEAM: call void @__kmpc_push_num_threads(ptr {{.*}}, i32 3)

!matrix = tensor<16x16xf32>

// Updates an argument, returns another as it is, and has a scalar each way.
func.func @kernel(%a: !matrix, %b: !matrix, %c: !matrix, %shift: f32) -> (!matrix, !matrix, !matrix, f32) {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty() : !matrix
  %shifts = linalg.fill ins(%shift : f32) outs(%empty : !matrix) -> !matrix
  %ab = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) -> !matrix
  %aba = linalg.matmul ins(%ab, %a : !matrix, !matrix) outs(%shifts : !matrix) -> !matrix
  %abab = linalg.matmul ins(%aba, %b : !matrix, !matrix) outs(%shifts : !matrix) -> !matrix
  %corner = tensor.extract %aba[%c1, %c1] : !matrix
  return %ab, %abab, %b, %corner : !matrix, !matrix, !matrix, f32
}
