// What front ends emit lowers both ways, and needs only libc and libm.

// DEFINE: %{script} = -s %source/test/Execution/Inputs/unscheduled.mlir

// RUN: baton run %s %{script} --time=0 --entry=maths
// RUN: baton compile %s %{script} --entry=maths -o %t.so
!f32 = tensor<9xf32>
!f16 = tensor<9xf16>
!bf16 = tensor<9xbf16>
!i32 = tensor<9xi32>
func.func @maths(%x: !f32, %h: !f16, %b: !bf16, %n: !i32) -> (!f32, !f16, !bf16, !i32) {
  %three = arith.constant dense<3> : !i32
  %small = arith.andi %n, %three : !i32
  %x1 = math.erf %x : !f32
  %x2 = math.cbrt %x1 : !f32
  %x3 = math.fpowi %x2, %small : !f32, !i32
  %x4 = math.asinh %x3 : !f32
  %x5 = math.atan2 %x4, %x : !f32
  %x6 = math.clampf %x5 to [%x, %x] : !f32
  %x7 = arith.remf %x5, %x6 : !f32
  %h1 = math.tanh %h : !f16
  %h2 = math.erf %h1 : !f16
  %h3 = math.expm1 %h2 : !f16
  %b1 = math.exp %b : !bf16
  %b2 = math.log1p %b1 : !bf16
  %b3 = arith.maximumf %b2, %b : !bf16
  %n1 = math.ipowi %n, %small : !i32
  %n2 = arith.ceildivsi %n1, %n : !i32
  %n3 = arith.floordivsi %n2, %three : !i32
  return %x7, %h3, %b3, %n3 : !f32, !f16, !bf16, !i32
}

// RUN: baton run %s %{script} --time=0 --entry=near_zero --output=%t.npy
// RUN: %python -c "import numpy, sys; assert abs(numpy.load(sys.argv[1]) / 1e-10 - 1) < 1e-6" %t.npy
func.func @near_zero(%x: f32) -> f32 {
  %tiny = arith.constant 1.0e-10 : f32
  %size = math.absf %x : f32
  %input = arith.minimumf %size, %tiny : f32
  %result = math.expm1 %input : f32
  return %result : f32
}

// RUN: baton run %s %{script} --time=0 --entry=layouts
// RUN: baton compile %s %{script} --entry=layouts -o %t.so
func.func @layouts(%x: tensor<7x10xi16>, %shape: tensor<4x5xi16>) -> (tensor<7x10xi16>, tensor<4x5xi16>) {
  %zero = arith.constant 0 : i16
  %blocks = tensor.empty() : tensor<2x3x4x4xi16>
  %packed = linalg.pack %x padding_value(%zero : i16) inner_dims_pos = [0, 1] inner_tiles = [4, 4]
      into %blocks : tensor<7x10xi16> -> tensor<2x3x4x4xi16>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0, 1] inner_tiles = [4, 4]
      into %x : tensor<2x3x4x4xi16> -> tensor<7x10xi16>
  %sparse = tensor.extract_slice %unpacked[0, 1] [4, 5] [2, 2] : tensor<7x10xi16> to tensor<4x5xi16>
  return %unpacked, %sparse : tensor<7x10xi16>, tensor<4x5xi16>
}

// A temporary of 64 MB would overflow the stack.
// RUN: baton run %s %{script} --time=0 --entry=large_alloca
func.func @large_alloca(%value: f32, %at: index) -> f32 {
  %buffer = memref.alloca() : memref<16000000xf32>
  linalg.fill ins(%value : f32) outs(%buffer : memref<16000000xf32>)
  %result = memref.load %buffer[%at] : memref<16000000xf32>
  return %result : f32
}

// RUN: baton run %s %{script} --time=0 --entry=recursive
func.func @recursive(%x: !f32, %n: index) -> !f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi sle, %n, %c0 : index
  %result = scf.if %done -> !f32 {
    scf.yield %x : !f32
  } else {
    %fewer = arith.subi %n, %c1 : index
    %sine = math.sin %x : !f32
    %rest = func.call @recursive(%sine, %fewer) : (!f32, index) -> !f32
    scf.yield %rest : !f32
  }
  return %result : !f32
}
