// Graphs from the fuzzer, in which several rewrites meet. Each must compile, and agree with the reference.
// Inputs/check.py explains the comments, and gives the inputs that they leave out.

// RUN: %python %S/Inputs/check.py %s %t

// -----

// Tensors and memrefs side by side, of which only the memrefs may be written.
// COMPILE-ONLY: `baton run` cannot tell a result's extents from the arguments' shapes.
func.func @many_arguments(%n0_1: tensor<17x1xf16>, %n1_1: memref<?x?xf16>, %n2_1: tensor<49x?xf16>, %n2_7: memref<?x?x49xf16>, %n3_1: tensor<?x17xf64>, %n3_2: f64, %n4_3: memref<5x?xf16>, %n4_5: memref<?xf16>, %n4_8: memref<5x3xf16>, %n5_1: tensor<9x2x2x2xf64>) -> (tensor<17x1xf16>, tensor<49x?xf16>, tensor<9x2x2x2xf64>) {
  %n0_2 = tensor.empty() : tensor<17x1xf16>
  %n0_3 = linalg.copy ins(%n0_1 : tensor<17x1xf16>) outs(%n0_2 : tensor<17x1xf16>) -> (tensor<17x1xf16>)
  %n1_2 = arith.constant 0 : index
  %n1_3 = memref.dim %n1_1, %n1_2 : memref<?x?xf16>
  %n1_4 = arith.constant 1 : index
  %n1_5 = memref.dim %n1_1, %n1_4 : memref<?x?xf16>
  %n1_6 = memref.alloc(%n1_3, %n1_5) : memref<?x?xf16>
  memref.copy %n1_1, %n1_6 : memref<?x?xf16> to memref<?x?xf16>
  %n1_7 = bufferization.to_tensor %n1_6 restrict writable : memref<?x?xf16> to tensor<?x?xf16>
  %n2_2 = bufferization.to_buffer %n2_1 : tensor<49x?xf16> to memref<49x?xf16>
  %n2_3 = arith.constant 0 : index
  %n2_4 = memref.dim %n1_1, %n2_3 : memref<?x?xf16>
  %n2_5 = arith.constant 45 : index
  %n2_6 = arith.addi %n2_4, %n2_5 : index
  %n2_8 = memref.subview %n2_7[0, 3, 0] [%n2_6, 1, 49] [1, 2, 1] : memref<?x?x49xf16> to memref<?x49xf16, strided<[?, 1], offset: 147>>
  linalg.mul ins(%n2_2, %n2_8 : memref<49x?xf16>, memref<?x49xf16, strided<[?, 1], offset: 147>>) outs(%n2_2 : memref<49x?xf16>)
  %n2_9 = bufferization.to_tensor %n2_2 restrict : memref<49x?xf16> to tensor<49x?xf16>
  %n3_3 = arith.constant 0 : index
  %n3_4 = tensor.dim %n1_7, %n3_3 : tensor<?x?xf16>
  %n3_5 = arith.constant -2 : index
  %n3_6 = arith.addi %n3_4, %n3_5 : index
  %n3_7 = tensor.empty(%n3_6) : tensor<?x9x2x2xf64>
  %n3_8 = linalg.pack %n3_1 padding_value(%n3_2 : f64) outer_dims_perm = [0, 1] inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %n3_7 : tensor<?x17xf64> -> tensor<?x9x2x2xf64>
  %n4_1 = arith.constant 1 : index
  %n4_2 = tensor.dim %n1_7, %n4_1 : tensor<?x?xf16>
  %n4_4 = memref.subview %n4_3[1, 3] [4, %n4_2] [1, 1] : memref<5x?xf16> to memref<4x?xf16, strided<[?, 1], offset: ?>>
  %n4_6 = arith.constant 1 : index
  %n4_7 = tensor.dim %n1_7, %n4_6 : tensor<?x?xf16>
  %n4_9 = memref.subview %n4_8[0, 0] [4, %n4_7] [1, 1] : memref<5x3xf16> to memref<4x?xf16, strided<[3, 1], offset: 0>>
  linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
      ins(%n1_1, %n4_4, %n4_5 : memref<?x?xf16>, memref<4x?xf16, strided<[?, 1], offset: ?>>, memref<?xf16>) outs(%n4_9 : memref<4x?xf16, strided<[3, 1], offset: 0>>) {
    ^bb0(%n4_10: f16, %n4_11: f16, %n4_12: f16, %n4_13: f16):
    %n4_14 = arith.subf %n4_10, %n4_11 : f16
    %n4_15 = arith.maximumf %n4_14, %n4_12 : f16
    %n4_16 = arith.extf %n4_15 : f16 to f32
    %n4_17 = arith.truncf %n4_16 : f32 to f16
    linalg.yield %n4_17 : f16
  }
  %n5_2 = tensor.cast %n3_8 : tensor<?x9x2x2xf64> to tensor<2x9x2x2xf64>
  %n5_3 = linalg.transpose ins(%n5_2 : tensor<2x9x2x2xf64>) outs(%n5_1 : tensor<9x2x2x2xf64>) permutation = [1, 0, 2, 3]
  return %n0_3, %n2_9, %n5_3 : tensor<17x1xf16>, tensor<49x?xf16>, tensor<9x2x2x2xf64>
}

// -----

// Extents that are static in some operands, and dynamic in others.
// SHAPES: 4x4x129x2,4x4x129x2,4x4x129x2,2x129x4
// SCRIPTS: default empty
func.func @mixed_extents(%n0_1: tensor<4x4x129x2xi64>, %n0_3: tensor<4x?x?x2xf16>, %n0_22: index, %n0_23: index, %n0_32: index, %n0_34: tensor<4x129xi64>, %n0_38: tensor<4x?x?x2xi32>, %n0_39: tensor<4x4x?x?xf16>, %n0_59: tensor<2x129x?xf16>) -> (tensor<4x4x129x2xi64>) {
  %n0_2 = arith.constant true
  %n0_92, %n0_93, %n0_94 = scf.if %n0_2 -> (tensor<4x4x129x2xi64>, tensor<4x4x129x2xi64>, tensor<4x4x129x2xi64>) {
    %n0_4 = tensor.cast %n0_3 : tensor<4x?x?x2xf16> to tensor<4x4x129x2xf16>
    %n0_20 = linalg.map ins(%n0_1, %n0_4 : tensor<4x4x129x2xi64>, tensor<4x4x129x2xf16>) outs(%n0_1 : tensor<4x4x129x2xi64>) (%n0_5: i64, %n0_6: f16, %n0_7: i64) {
      %n0_8 = arith.constant 0.0 : f16
      %n0_9 = arith.maxnumf %n0_6, %n0_8 : f16
      %n0_10 = arith.constant 200.0 : f16
      %n0_11 = arith.minnumf %n0_9, %n0_10 : f16
      %n0_12 = arith.fptoui %n0_11 : f16 to i64
      %n0_13 = arith.addi %n0_5, %n0_12 : i64
      %n0_14 = arith.sitofp %n0_13 : i64 to f32
      %n0_15 = arith.constant 0.0 : f32
      %n0_16 = arith.maxnumf %n0_14, %n0_15 : f32
      %n0_17 = arith.constant 200.0 : f32
      %n0_18 = arith.minnumf %n0_16, %n0_17 : f32
      %n0_19 = arith.fptoui %n0_18 : f32 to i64
      linalg.yield %n0_19 : i64
    }
    %n0_21 = arith.constant 1220082146979878313 : i64
    %n0_24 = arith.constant 110 : index
    %n0_25 = arith.constant 1 : index
    %n0_26 = tensor.insert %n0_21 into %n0_1[%n0_22, %n0_23, %n0_24, %n0_25] : tensor<4x4x129x2xi64>
    scf.yield %n0_20, %n0_26, %n0_1 : tensor<4x4x129x2xi64>, tensor<4x4x129x2xi64>, tensor<4x4x129x2xi64>
  } else {
    %n0_27 = tensor.collapse_shape %n0_1 [[0, 1], [2, 3]] : tensor<4x4x129x2xi64> into tensor<16x258xi64>
    %n0_28 = arith.constant 0 : index
    %n0_29 = arith.constant 0 : index
    %n0_30 = arith.constant 129 : index
    %n0_31 = tensor.extract_slice %n0_1[2, 0, %n0_28, %n0_29] [1, 4, %n0_30, 1] [1, 1, 1, 2] : tensor<4x4x129x2xi64> to tensor<1x4x?xi64>
    %n0_33 = arith.constant 129 : index
    %n0_35 = tensor.cast %n0_34 : tensor<4x129xi64> to tensor<4x?xi64>
    %n0_36 = tensor.insert_slice %n0_35 into %n0_31[0, %n0_32, 0] [1, 4, %n0_33] [1, 1, 1] : tensor<4x?xi64> into tensor<1x4x?xi64>
    %n0_37 = tensor.insert_slice %n0_36 into %n0_1[2, 0, %n0_28, %n0_29] [1, 4, %n0_30, 1] [1, 1, 1, 2] : tensor<1x4x?xi64> into tensor<4x4x129x2xi64>
    %n0_40 = tensor.cast %n0_38 : tensor<4x?x?x2xi32> to tensor<4x4x129x2xi32>
    %n0_41 = tensor.cast %n0_39 : tensor<4x4x?x?xf16> to tensor<4x4x129x2xf16>
    %n0_58 = linalg.map ins(%n0_1, %n0_40, %n0_41 : tensor<4x4x129x2xi64>, tensor<4x4x129x2xi32>, tensor<4x4x129x2xf16>) outs(%n0_1 : tensor<4x4x129x2xi64>) (%n0_42: i64, %n0_43: i32, %n0_44: f16, %n0_45: i64) {
      %n0_46 = arith.extui %n0_43 : i32 to i64
      %n0_47 = arith.xori %n0_42, %n0_46 : i64
      %n0_48 = arith.constant -200.0 : f16
      %n0_49 = arith.maxnumf %n0_44, %n0_48 : f16
      %n0_50 = arith.constant 200.0 : f16
      %n0_51 = arith.minnumf %n0_49, %n0_50 : f16
      %n0_52 = arith.fptosi %n0_51 : f16 to i64
      %n0_53 = arith.muli %n0_47, %n0_52 : i64
      %n0_54 = arith.extsi %n0_43 : i32 to i64
      %n0_55 = arith.maxsi %n0_53, %n0_54 : i64
      %n0_56 = arith.trunci %n0_55 : i64 to i56
      %n0_57 = arith.extsi %n0_56 : i56 to i64
      linalg.yield %n0_57 : i64
    }
    %n0_60 = arith.constant 2 : index
    %n0_61 = tensor.dim %n0_39, %n0_60 : tensor<4x4x?x?xf16>
    %n0_62 = arith.constant 3 : index
    %n0_63 = tensor.dim %n0_39, %n0_62 : tensor<4x4x?x?xf16>
    %n0_64 = tensor.empty(%n0_61, %n0_63) : tensor<4x4x?x?xf16>
    %n0_90, %n0_91 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d3, d2, d1)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
        ins(%n0_59 : tensor<2x129x?xf16>) outs(%n0_1, %n0_64 : tensor<4x4x129x2xi64>, tensor<4x4x?x?xf16>) {
      ^bb0(%n0_65: f16, %n0_66: i64, %n0_67: f16):
      %n0_68 = linalg.index 0 : index
      %n0_69 = linalg.index 2 : index
      %n0_70 = linalg.index 3 : index
      %n0_71 = arith.index_cast %n0_68 : index to i32
      %n0_72 = arith.sitofp %n0_71 : i32 to f16
      %n0_73 = arith.subf %n0_65, %n0_72 : f16
      %n0_74 = arith.index_castui %n0_69 : index to i32
      %n0_75 = arith.sitofp %n0_74 : i32 to f16
      %n0_76 = arith.subf %n0_73, %n0_75 : f16
      %n0_77 = arith.index_castui %n0_70 : index to i64
      %n0_78 = arith.sitofp %n0_77 : i64 to f16
      %n0_79 = arith.mulf %n0_76, %n0_78 : f16
      %n0_80 = arith.constant 0.0 : f16
      %n0_81 = arith.maxnumf %n0_79, %n0_80 : f16
      %n0_82 = arith.constant 200.0 : f16
      %n0_83 = arith.minnumf %n0_81, %n0_82 : f16
      %n0_84 = arith.fptoui %n0_83 : f16 to i64
      %n0_85 = arith.addi %n0_68, %n0_69 : index
      %n0_86 = arith.xori %n0_85, %n0_70 : index
      %n0_87 = arith.index_cast %n0_86 : index to i32
      %n0_88 = arith.uitofp %n0_87 : i32 to f64
      %n0_89 = arith.truncf %n0_88 : f64 to f16
      linalg.yield %n0_84, %n0_89 : i64, f16
    } -> (tensor<4x4x129x2xi64>, tensor<4x4x?x?xf16>)
    scf.yield %n0_37, %n0_58, %n0_90 : tensor<4x4x129x2xi64>, tensor<4x4x129x2xi64>, tensor<4x4x129x2xi64>
  }
  return %n0_93 : tensor<4x4x129x2xi64>
}

// -----

// Leading zeros of a vector of two dimensions.
// GIVEN: n1_1 = 3; n1_2 = 1; n1_3 = 5
func.func @ctlz_2d_vector(%n1_1: index, %n1_2: index, %n1_3: index) -> (vector<8x4xindex>) {
  %n0_6 = tensor.generate  {
    ^bb0(%n0_1: index, %n0_2: index):
    %n0_3 = arith.xori %n0_1, %n0_2 : index
    %n0_4 = arith.constant 176 : index
    %n0_5 = arith.ceildivui %n0_3, %n0_4 : index
    tensor.yield %n0_5 : index
  } : tensor<96x4xindex>
  %n1_4 = vector.transfer_read %n0_6[%n1_1, %n1_2], %n1_3 {in_bounds = [true, false]} : tensor<96x4xindex>, vector<8x4xindex>
  %n1_5 = arith.constant dense<[[0.0, -1.0, 2.0, -2.0], [2.0, -2.0, 1.0, 0.0], [0.0, 1.0, 0.0, -2.0], [0.0, -2.0, 2.0, -2.0], [0.0, -2.0, 2.0, -1.0], [-1.0, 0.0, -1.0, 0.0], [-1.0, -2.0, 1.0, 1.0], [1.0, 2.0, 0.0, 0.0]]> : vector<8x4xf32>
  %n1_6 = arith.fptosi %n1_5 : vector<8x4xf32> to vector<8x4xi32>
  %n1_7 = arith.index_cast %n1_6 : vector<8x4xi32> to vector<8x4xindex>
  %n1_8 = arith.xori %n1_4, %n1_7 : vector<8x4xindex>
  %n1_9 = arith.index_cast %n1_8 : vector<8x4xindex> to vector<8x4xi8>
  %n1_10 = math.ctlz %n1_9 : vector<8x4xi8>
  %n1_11 = arith.index_castui %n1_10 : vector<8x4xi8> to vector<8x4xindex>
  return %n1_11 : vector<8x4xindex>
}

// -----

// Unit extents that are static or dynamic by turns.
// SHAPES: 1x4x1x1,1x4x1x1
func.func @transposed_unit_extents(%n0_1: tensor<?x4x?x1xf32>, %n0_2: tensor<?x4x1x?xf32>) -> (tensor<?x4x?x1xf32>) {
  %n0_3 = linalg.elementwise kind=#linalg.elementwise_kind<mul> ins(%n0_1, %n0_1 : tensor<?x4x?x1xf32>, tensor<?x4x?x1xf32>) outs(%n0_2 : tensor<?x4x1x?xf32>) -> (tensor<?x4x1x?xf32>)
  %n1_1 = arith.constant 2 : index
  %n1_2 = tensor.dim %n0_1, %n1_1 : tensor<?x4x?x1xf32>
  %n1_3 = arith.constant 0 : index
  %n1_4 = tensor.dim %n0_2, %n1_3 : tensor<?x4x1x?xf32>
  %n1_5 = tensor.empty(%n1_2, %n1_4) : tensor<?x4x?x1xf32>
  %n1_6 = linalg.transpose ins(%n0_3 : tensor<?x4x1x?xf32>) outs(%n1_5 : tensor<?x4x?x1xf32>) permutation = [3, 1, 0, 2]
  %n3_1 = tensor.cast %n0_2 : tensor<?x4x1x?xf32> to tensor<?x4x?x1xf32>
  %n3_2 = arith.addf %n1_6, %n3_1 : tensor<?x4x?x1xf32>
  %n3_3 = arith.mulf %n3_2, %n3_2 : tensor<?x4x?x1xf32>
  %n3_4 = math.sqrt %n3_3 : tensor<?x4x?x1xf32>
  return %n3_4 : tensor<?x4x?x1xf32>
}

// -----

// An index that goes through i24.
// SHAPES: 17x5x4x17
func.func @index_cast_i24(%n0_1: tensor<?x5x4x17xindex>) -> (tensor<17x?x4x?xindex>) {
  %n0_2 = tensor.empty() : tensor<17x5x4x17xindex>
  %n0_3 = arith.constant 0 : index
  %n0_4 = tensor.dim %n0_1, %n0_3 : tensor<?x5x4x17xindex>
  %n0_5 = arith.constant 0 : index
  %n0_6 = tensor.dim %n0_1, %n0_5 : tensor<?x5x4x17xindex>
  %n0_7 = arith.constant -12 : index
  %n0_8 = arith.addi %n0_6, %n0_7 : index
  %n0_9 = tensor.empty(%n0_4, %n0_8) : tensor<17x?x4x?xindex>
  %n0_28, %n0_29 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d3, d2, d1)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%n0_1 : tensor<?x5x4x17xindex>) outs(%n0_2, %n0_9 : tensor<17x5x4x17xindex>, tensor<17x?x4x?xindex>) {
    ^bb0(%n0_10: index, %n0_11: index, %n0_12: index):
    %n0_13 = arith.constant 17 : index
    %n0_14 = arith.remui %n0_10, %n0_13 : index
    %n0_15 = arith.constant 5 : index
    %n0_16 = arith.remui %n0_10, %n0_15 : index
    %n0_17 = arith.constant 4 : index
    %n0_18 = arith.subi %n0_17, %n0_16 : index
    %n0_19 = arith.constant 4 : index
    %n0_20 = arith.remui %n0_10, %n0_19 : index
    %n0_21 = arith.constant 17 : index
    %n0_22 = arith.remui %n0_10, %n0_21 : index
    %n0_23 = tensor.extract %n0_1[%n0_14, %n0_18, %n0_20, %n0_22] : tensor<?x5x4x17xindex>
    %n0_24 = arith.muli %n0_23, %n0_10 : index
    %n0_25 = arith.subi %n0_23, %n0_10 : index
    %n0_26 = arith.index_castui %n0_25 : index to i24
    %n0_27 = arith.index_castui %n0_26 : i24 to index
    linalg.yield %n0_24, %n0_27 : index, index
  } -> (tensor<17x5x4x17xindex>, tensor<17x?x4x?xindex>)
  return %n0_29 : tensor<17x?x4x?xindex>
}

// -----

// An input that is also the init, under two reduction loops.
func.func @input_is_init_of_two_reductions(%n0_1: tensor<3x64x64xf32>, %n0_2: tensor<64xf32>, %n0_3: i1) -> (tensor<64xf32>) {
  %n0_23 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1)>, affine_map<(d0, d1, d2) -> (d1)>], iterator_types = ["reduction", "parallel", "reduction"]}
      ins(%n0_1, %n0_2 : tensor<3x64x64xf32>, tensor<64xf32>) outs(%n0_2 : tensor<64xf32>) {
    ^bb0(%n0_4: f32, %n0_5: f32, %n0_6: f32):
    %n0_7 = linalg.index 0 : index
    %n0_8 = linalg.index 2 : index
    %n0_9 = arith.addf %n0_4, %n0_5 : f32
    %n0_10 = arith.sitofp %n0_3 : i1 to f32
    %n0_11 = arith.mulf %n0_9, %n0_10 : f32
    %n0_12 = arith.index_cast %n0_7 : index to i32
    %n0_13 = arith.sitofp %n0_12 : i32 to f32
    %n0_14 = arith.maximumf %n0_11, %n0_13 : f32
    %n0_15 = arith.index_cast %n0_8 : index to i64
    %n0_16 = arith.sitofp %n0_15 : i64 to f32
    %n0_17 = arith.addf %n0_14, %n0_16 : f32
    %n0_18 = arith.negf %n0_17 : f32
    %n0_19 = arith.index_cast %n0_7 : index to i64
    %n0_20 = arith.uitofp %n0_19 : i64 to f32
    %n0_21 = arith.addf %n0_18, %n0_20 : f32
    %n0_22 = arith.addf %n0_6, %n0_21 : f32
    linalg.yield %n0_22 : f32
  } -> (tensor<64xf32>)
  return %n0_23 : tensor<64xf32>
}

// -----

// Extents of 0 beside dynamic ones.
// SHAPES: 0x17x2x1,1x0x2x17,2x2x1,0x16x1x1,3x1x6
func.func @empty_extents(%n0_1: tensor<?x17x?x1xf32>, %n0_2: tensor<?x0x2x17xf32>, %n0_8: f32, %n1_1: tensor<2x2x?xf32>, %n1_2: tensor<0x16x1x?xf64>, %n4_1: tensor<3x?x6xf32>) -> (tensor<?x17x2x?xf32>, tensor<2x2x?xf32>, tensor<?x17x?x?xf32>, tensor<?x9x?x6xf32>) {
  %n0_3 = arith.constant 0 : index
  %n0_4 = tensor.dim %n0_1, %n0_3 : tensor<?x17x?x1xf32>
  %n0_5 = arith.constant 0 : index
  %n0_6 = tensor.dim %n0_2, %n0_5 : tensor<?x0x2x17xf32>
  %n0_7 = tensor.empty(%n0_4, %n0_6) : tensor<?x17x2x?xf32>
  %n0_22, %n0_23 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d0, d2, d1)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
      ins(%n0_1, %n0_2 : tensor<?x17x?x1xf32>, tensor<?x0x2x17xf32>) outs(%n0_7, %n0_1 : tensor<?x17x2x?xf32>, tensor<?x17x?x1xf32>) {
    ^bb0(%n0_9: f32, %n0_10: f32, %n0_11: f32, %n0_12: f32):
    %n0_13 = arith.mulf %n0_9, %n0_8 : f32
    %n0_14 = arith.constant -2.0 : f32
    %n0_15 = arith.mulf %n0_13, %n0_14 : f32
    %n0_16 = arith.truncf %n0_15 : f32 to bf16
    %n0_17 = arith.extf %n0_16 : bf16 to f32
    %n0_18 = arith.bitcast %n0_17 : f32 to i32
    %n0_19 = arith.uitofp %n0_18 : i32 to f32
    %n0_20 = arith.mulf %n0_9, %n0_10 : f32
    %n0_21 = arith.maximumf %n0_20, %n0_8 : f32
    linalg.yield %n0_19, %n0_21 : f32, f32
  } -> (tensor<?x17x2x?xf32>, tensor<?x17x?x1xf32>)
  %n1_3 = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[1, 3]> : tensor<2xi64>, dilations = dense<[1, 1]> : tensor<2xi64>} ins(%n0_23, %n1_1 : tensor<?x17x?x1xf32>, tensor<2x2x?xf32>) outs(%n1_2 : tensor<0x16x1x?xf64>) -> (tensor<0x16x1x?xf64>)
  %n2_1 = arith.constant 3 : index
  %n2_2 = tensor.dim %n1_3, %n2_1 : tensor<0x16x1x?xf64>
  %n2_7 = tensor.pad %n0_22 low[1, 0, 1, 0] high[%n2_2, 2, 2, 5] {
    ^bb0(%n2_3: index, %n2_4: index, %n2_5: index, %n2_6: index):
    tensor.yield %n0_8 : f32
  } : tensor<?x17x2x?xf32> to tensor<?x19x5x?xf32>
  %n3_1 = tensor.cast %n0_1 : tensor<?x17x?x1xf32> to tensor<?x17x?x?xf32>
  %n4_2 = arith.constant 2 : index
  %n4_3 = tensor.dim %n0_1, %n4_2 : tensor<?x17x?x1xf32>
  %n4_4 = arith.constant 1 : index
  %n4_5 = tensor.dim %n4_1, %n4_4 : tensor<3x?x6xf32>
  %n4_6 = arith.constant 4 : index
  %n4_7 = arith.addi %n4_5, %n4_6 : index
  %n4_8 = tensor.empty(%n4_3, %n4_7) : tensor<?x9x?x6xf32>
  %n4_9 = arith.constant 0.0 : f32
  %n4_10 = linalg.fill ins(%n4_9 : f32) outs(%n4_8 : tensor<?x9x?x6xf32>) -> (tensor<?x9x?x6xf32>)
  %n4_11 = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 1]> : tensor<2xi64>} ins(%n2_7, %n4_1 : tensor<?x19x5x?xf32>, tensor<3x?x6xf32>) outs(%n4_10 : tensor<?x9x?x6xf32>) -> (tensor<?x9x?x6xf32>)
  return %n0_22, %n1_1, %n3_1, %n4_11 : tensor<?x17x2x?xf32>, tensor<2x2x?xf32>, tensor<?x17x?x?xf32>, tensor<?x9x?x6xf32>
}

// -----

// A strided update of a tensor that a loop carries.
// COMPILE-ONLY: `baton run` cannot tell a result's extents from the arguments' shapes.
func.func @update_in_while(%n0_1: tensor<?x?xf32>, %n1_1: tensor<?xf32>, %n2_2: index) -> (tensor<?xf32>) {
  %n0_2 = arith.constant 0 : index
  %n0_3 = tensor.dim %n0_1, %n0_2 : tensor<?x?xf32>
  %n0_4 = tensor.empty(%n0_3) : tensor<?xf32>
  %n0_5 = arith.constant 3.0 : f32
  %n0_6 = linalg.fill ins(%n0_5 : f32) outs(%n0_4 : tensor<?xf32>) -> (tensor<?xf32>)
  %n0_10 = linalg.reduce ins(%n0_1 : tensor<?x?xf32>) outs(%n0_6 : tensor<?xf32>) dimensions = [1] (%n0_7: f32, %n0_8: f32) {
    %n0_9 = arith.addf %n0_8, %n0_7 : f32
    linalg.yield %n0_9 : f32
  }
  %n1_2 = arith.maximumf %n0_10, %n1_1 : tensor<?xf32>
  %n1_3 = arith.addf %n1_2, %n1_1 : tensor<?xf32>
  %n2_1 = arith.constant 0 : index
  %n2_3 = arith.constant 1 : index
  %n2_27, %n2_28 = scf.while (%n2_5 = %n1_3, %n2_4 = %n2_1) : (tensor<?xf32>, index) -> (tensor<?xf32>, index) {
    %n2_26 = arith.cmpi slt, %n2_4, %n2_2 : index
    scf.condition(%n2_26) %n2_5, %n2_4 : tensor<?xf32>, index
  } do {
    ^bb0(%n2_5: tensor<?xf32>, %n2_4: index):
    %n2_6 = arith.constant 0 : index
    %n2_7 = tensor.dim %n1_3, %n2_6 : tensor<?xf32>
    %n2_8 = arith.constant -95 : index
    %n2_9 = arith.addi %n2_7, %n2_8 : index
    %n2_10 = tensor.extract_slice %n2_5[2] [%n2_9] [3] : tensor<?xf32> to tensor<?xf32>
    %n2_11 = arith.constant dense<[1.0]> : tensor<1xf32>
    %n2_12 = tensor.cast %n2_11 : tensor<1xf32> to tensor<?xf32>
    %n2_13 = arith.addf %n2_10, %n2_12 : tensor<?xf32>
    %n2_14 = arith.fptoui %n2_13 : tensor<?xf32> to tensor<?xi8>
    %n2_15 = arith.sitofp %n2_14 : tensor<?xi8> to tensor<?xf32>
    %n2_16 = arith.constant 3 : i32
    %n2_17 = arith.constant 0 : index
    %n2_18 = tensor.dim %n0_1, %n2_17 : tensor<?x?xf32>
    %n2_19 = arith.constant -95 : index
    %n2_20 = arith.addi %n2_18, %n2_19 : index
    %n2_21 = tensor.splat %n2_16[%n2_20] : tensor<?xi32>
    %n2_22 = math.fpowi %n2_15, %n2_21 : tensor<?xf32>, tensor<?xi32>
    %n2_23 = arith.negf %n2_22 : tensor<?xf32>
    %n2_24 = tensor.insert_slice %n2_23 into %n2_5[2] [%n2_9] [3] : tensor<?xf32> into tensor<?xf32>
    %n2_25 = arith.addi %n2_4, %n2_3 : index
    scf.yield %n2_24, %n2_25 : tensor<?xf32>, index
  }
  return %n2_27 : tensor<?xf32>
}

// -----

// A pad that adds a dynamic amount on one side, and crops the other.
// SHAPES: 49x1
func.func @negative_pad_dynamic(%n0_5: tensor<?x?xf64>, %n2_3: f64) -> (tensor<?xf64>) {
  %n0_1 = arith.constant dense<[[1.0, 0.0, 2.0, -2.0], [-1.0, 2.0, 1.0, 1.0], [-1.0, -2.0, 0.0, -1.0], [0.0, 2.0, 0.0, -2.0], [-1.0, 1.0, -2.0, 2.0], [-2.0, 1.0, -2.0, 0.0], [-2.0, 0.0, 1.0, 2.0], [0.0, 1.0, 2.0, 2.0], [2.0, 2.0, -1.0, 0.0], [1.0, -1.0, 2.0, -1.0], [-2.0, 1.0, 0.0, -1.0], [-1.0, -2.0, 2.0, -1.0], [-2.0, 2.0, -1.0, -2.0], [2.0, -2.0, 1.0, -1.0], [-1.0, -1.0, 0.0, 1.0], [2.0, -2.0, 2.0, -2.0], [-1.0, 1.0, 1.0, 2.0], [1.0, 1.0, 2.0, -2.0], [-2.0, -1.0, -2.0, -1.0], [1.0, -2.0, -1.0, -2.0], [0.0, 0.0, 1.0, -1.0], [-2.0, -1.0, 2.0, -2.0], [1.0, 2.0, -2.0, -1.0], [0.0, -2.0, -1.0, -1.0], [1.0, 1.0, 0.0, 0.0], [2.0, -2.0, 0.0, -2.0], [0.0, -2.0, 1.0, -1.0], [2.0, 1.0, 1.0, 1.0], [1.0, -2.0, 1.0, 2.0], [0.0, 2.0, -2.0, 2.0], [0.0, -2.0, 2.0, 1.0], [0.0, -2.0, -2.0, 1.0], [2.0, 0.0, 0.0, -1.0], [-1.0, -2.0, -2.0, 2.0], [-2.0, 1.0, -1.0, 1.0], [1.0, 1.0, -1.0, 2.0], [-2.0, 1.0, 0.0, -2.0], [-2.0, 1.0, 2.0, -2.0], [0.0, -2.0, -1.0, 0.0], [0.0, 2.0, -1.0, -1.0], [1.0, -1.0, 0.0, 2.0], [0.0, -1.0, 2.0, -2.0], [2.0, -1.0, -2.0, 0.0], [-2.0, 1.0, -2.0, 1.0], [1.0, -1.0, -1.0, -2.0], [1.0, 1.0, 0.0, -2.0], [1.0, 1.0, 0.0, 2.0], [2.0, 1.0, 1.0, 1.0], [-2.0, -2.0, 2.0, 1.0]]> : tensor<49x4xf64>
  %n0_2 = arith.constant 49 : index
  %n0_3 = arith.constant 1 : index
  %n0_4 = tensor.extract_slice %n0_1[0, 1] [%n0_2, %n0_3] [1, 1] : tensor<49x4xf64> to tensor<?x?xf64>
  %n0_6 = linalg.elementwise kind=#linalg.elementwise_kind<add> ins(%n0_4, %n0_5 : tensor<?x?xf64>, tensor<?x?xf64>) outs(%n0_4 : tensor<?x?xf64>) -> (tensor<?x?xf64>)
  %n0_7 = tensor.insert_slice %n0_6 into %n0_1[0, 1] [%n0_2, %n0_3] [1, 1] : tensor<?x?xf64> into tensor<49x4xf64>
  %n2_1 = arith.constant 1 : index
  %n2_2 = tensor.dim %n0_5, %n2_1 : tensor<?x?xf64>
  %n2_6 = tensor.pad %n0_7 low[1, %n2_2] high[0, -1] {
    ^bb0(%n2_4: index, %n2_5: index):
    tensor.yield %n2_3 : f64
  } : tensor<49x4xf64> to tensor<50x?xf64>
  %n3_1 = arith.constant 1 : index
  %n3_2 = tensor.dim %n2_6, %n3_1 : tensor<50x?xf64>
  %n3_3 = tensor.extract_slice %n2_6[23, 0] [1, %n3_2] [3, 1] : tensor<50x?xf64> to tensor<?xf64>
  return %n3_3 : tensor<?xf64>
}

// -----

// Views that drop unit dimensions, around a matmul.
// GIVEN: n0_2 = 1
func.func @strided_matmul(%n0_1: memref<12xi64>, %n0_2: index, %n0_3: memref<3x37x16xi64>, %n1_1: memref<17x12xi64>, %n1_2: memref<18x21x1xi64>, %n2_1: memref<5x22x44x6xi64>) -> () {
  %n0_4 = memref.subview %n0_3[%n0_2, 0, 0] [1, 17, 12] [1, 2, 1] : memref<3x37x16xi64> to memref<17x12xi64, strided<[32, 1], offset: ?>>
  linalg.broadcast ins(%n0_1 : memref<12xi64>) outs(%n0_4 : memref<17x12xi64, strided<[32, 1], offset: ?>>) dimensions = [0]
  %n1_3 = memref.subview %n1_2[0, 0, 0] [17, 17, 1] [1, 1, 2] : memref<18x21x1xi64> to memref<17x17xi64, strided<[21, 1], offset: 0>>
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>] ins(%n0_4, %n1_1 : memref<17x12xi64, strided<[32, 1], offset: ?>>, memref<17x12xi64>) outs(%n1_3 : memref<17x17xi64, strided<[21, 1], offset: 0>>)
  %n2_2 = memref.subview %n2_1[0, 0, 3, 1] [1, 18, 21, 1] [1, 1, 2, 2] : memref<5x22x44x6xi64> to memref<18x21x1xi64, strided<[264, 12, 2], offset: 19>>
  memref.copy %n1_2, %n2_2 : memref<18x21x1xi64> to memref<18x21x1xi64, strided<[264, 12, 2], offset: 19>>
  return
}

// -----

// A convolution into a view that drops one unit dimension and keeps another.
// SCRIPTS: default empty
func.func @strided_convolution(%n3_1: memref<4x64x5x1xf64>, %n3_2: memref<5x4x5xf64>, %n3_4: memref<14x5x64x7x2xf64>) -> () {
  %n3_3 = memref.subview %n3_2[1, 0, 0] [3, 3, 1] [1, 1, 1] : memref<5x4x5xf64> to memref<3x3x1xf64, strided<[20, 5, 1], offset: 20>>
  %n3_5 = memref.subview %n3_4[3, 0, 3, 3, 1] [4, 1, 60, 3, 1] [2, 1, 1, 1, 2] : memref<14x5x64x7x2xf64> to memref<4x60x3x1xf64, strided<[8960, 14, 2, 2], offset: 13489>>
  linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[1, 1]> : tensor<2xi64>, dilations = dense<[2, 1]> : tensor<2xi64>} ins(%n3_1, %n3_3 : memref<4x64x5x1xf64>, memref<3x3x1xf64, strided<[20, 5, 1], offset: 20>>) outs(%n3_5 : memref<4x60x3x1xf64, strided<[8960, 14, 2, 2], offset: 13489>>)
  return
}

// -----

// Arithmetic on tensors that folds to a constant.
// SCRIPTS: default empty
func.func @constant_tensor_arithmetic(%n0_1: tensor<3x2x8x5xi8>, %n2_1: tensor<1x1x1xi8>) -> (tensor<3x2x8x5xi8>) {
  %n0_2 = arith.xori %n0_1, %n0_1 : tensor<3x2x8x5xi8>
  %n0_3 = arith.constant dense<-1> : tensor<3x2x8x5xi8>
  %n0_4 = arith.subi %n0_2, %n0_3 : tensor<3x2x8x5xi8>
  %n0_5 = math.cttz %n0_4 : tensor<3x2x8x5xi8>
  %n0_6 = arith.addi %n0_5, %n0_5 : tensor<3x2x8x5xi8>
  %n2_2 = tensor.insert_slice %n2_1 into %n0_6[2, 0, 3, 1] [1, 1, 1, 1] [3, 2, 1, 3] : tensor<1x1x1xi8> into tensor<3x2x8x5xi8>
  return %n2_2 : tensor<3x2x8x5xi8>
}

// -----

// x xor x at a dynamic shape.
// SHAPES: 5x3
func.func @self_xor_dynamic(%n7_1: tensor<?x3xi16>) -> (tensor<?x3xi1>) {
  %n7_2 = arith.xori %n7_1, %n7_1 : tensor<?x3xi16>
  %n7_3 = arith.addi %n7_2, %n7_1 : tensor<?x3xi16>
  %n7_4 = arith.cmpi eq, %n7_3, %n7_1 : tensor<?x3xi16>
  return %n7_4 : tensor<?x3xi1>
}

// -----

// The same, in a forall.
// SHAPES: 3x58x3
func.func @self_xor_dynamic_forall(%n0_1: tensor<3x?x3xf32>) -> (tensor<3x?xi8>) {
  %n0_2 = arith.constant 1 : index
  %n0_3 = tensor.dim %n0_1, %n0_2 : tensor<3x?x3xf32>
  %n0_4 = tensor.empty(%n0_3) : tensor<3x?xi8>
  %n0_5 = arith.constant 0 : i8
  %n0_6 = linalg.fill ins(%n0_5 : i8) outs(%n0_4 : tensor<3x?xi8>) -> (tensor<3x?xi8>)
  %n0_37 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%n0_1, %n0_1 : tensor<3x?x3xf32>, tensor<3x?x3xf32>) outs(%n0_6 : tensor<3x?xi8>) {
    ^bb0(%n0_7: f32, %n0_8: f32, %n0_9: i8):
    %n0_10 = linalg.index 0 : index
    %n0_11 = linalg.index 1 : index
    %n0_12 = linalg.index 2 : index
    %n0_13 = arith.fptosi %n0_7 : f32 to i32
    %n0_14 = arith.index_castui %n0_13 : i32 to index
    %n0_15 = arith.constant 0 : index
    %n0_16 = arith.maxsi %n0_14, %n0_15 : index
    %n0_17 = arith.constant 57 : index
    %n0_18 = arith.minsi %n0_16, %n0_17 : index
    %n0_19 = arith.constant 0.0 : f32
    %n0_20 = arith.maxnumf %n0_7, %n0_19 : f32
    %n0_21 = arith.constant 200.0 : f32
    %n0_22 = arith.minnumf %n0_20, %n0_21 : f32
    %n0_23 = arith.fptoui %n0_22 : f32 to i64
    %n0_24 = arith.index_cast %n0_23 : i64 to index
    %n0_25 = arith.constant 3 : index
    %n0_26 = arith.remui %n0_24, %n0_25 : index
    %n0_27 = tensor.extract %n0_1[%n0_12, %n0_18, %n0_26] : tensor<3x?x3xf32>
    %n0_28 = arith.cmpf une, %n0_27, %n0_27 : f32
    %n0_29 = arith.select %n0_28, %n0_27, %n0_27 : f32
    %n0_30 = arith.minnumf %n0_29, %n0_29 : f32
    %n0_31 = arith.constant 0.0 : f32
    %n0_32 = arith.maxnumf %n0_30, %n0_31 : f32
    %n0_33 = arith.constant 200.0 : f32
    %n0_34 = arith.minnumf %n0_32, %n0_33 : f32
    %n0_35 = arith.fptoui %n0_34 : f32 to i8
    %n0_36 = arith.xori %n0_9, %n0_35 : i8
    linalg.yield %n0_36 : i8
  } -> (tensor<3x?xi8>)
  %n1_1 = arith.xori %n0_37, %n0_37 : tensor<3x?xi8>
  %n1_2 = arith.subi %n1_1, %n0_37 : tensor<3x?xi8>
  %n1_3 = arith.shrui %n1_2, %n0_37 : tensor<3x?xi8>
  %n2_1 = arith.constant 1 : index
  %n2_2 = tensor.dim %n1_3, %n2_1 : tensor<3x?xi8>
  %n2_3 = arith.constant 1 : index
  %n2_4 = tensor.dim %n1_3, %n2_3 : tensor<3x?xi8>
  %n2_5 = arith.constant 0 : index
  %n2_6 = arith.constant 58 : index
  %n2_14 = scf.forall (%n2_7) = (0) to (%n2_2) step (58) shared_outs(%n2_8 = %n1_3) -> (tensor<3x?xi8>) {
    %n2_9 = tensor.extract_slice %n2_8[0, %n2_7] [3, 58] [1, 1] : tensor<3x?xi8> to tensor<3x58xi8>
    %n2_10 = arith.constant -2 : i8
    %n2_11 = arith.constant 2 : index
    %n2_12 = arith.constant 32 : index
    %n2_13 = tensor.insert %n2_10 into %n2_9[%n2_11, %n2_12] : tensor<3x58xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %n2_13 into %n2_8[0, %n2_7] [3, 58] [1, 1] : tensor<3x58xi8> into tensor<3x?xi8>
    }
  }
  return %n2_14 : tensor<3x?xi8>
}

// -----

// An empty slice that drops one unit dimension and keeps another.
// SCRIPTS: default empty
// COMPILE-ONLY: `baton run` cannot tell a result's extents from the arguments' shapes.
func.func @slice_cast_rank_reduced(%n0_1: memref<?x?xi32>, %n6_7: tensor<1x0x4xi32>, %n6_8: tensor<1x0x4xf16>) -> (tensor<1x?x?x1xi32>) {
  %n0_2 = arith.constant 0 : index
  %n0_3 = memref.dim %n0_1, %n0_2 : memref<?x?xi32>
  %n0_4 = arith.constant 1 : index
  %n0_5 = memref.dim %n0_1, %n0_4 : memref<?x?xi32>
  %n0_6 = memref.alloc(%n0_3, %n0_5) : memref<?x?xi32>
  memref.copy %n0_1, %n0_6 : memref<?x?xi32> to memref<?x?xi32>
  %n0_7 = bufferization.to_tensor %n0_6 restrict writable : memref<?x?xi32> to tensor<?x?xi32>
  %n1_1 = arith.constant 0 : index
  %n1_2 = memref.dim %n0_1, %n1_1 : memref<?x?xi32>
  %n1_3 = arith.constant 1 : index
  %n1_4 = tensor.dim %n0_7, %n1_3 : tensor<?x?xi32>
  %n1_5 = tensor.expand_shape %n0_7 [[0, 1], [2, 3]] output_shape [1, %n1_2, %n1_4, 1] : tensor<?x?xi32> into tensor<1x?x?x1xi32>
  %n6_1 = arith.constant 0 : index
  %n6_2 = arith.constant 0 : index
  %n6_3 = memref.dim %n0_1, %n6_2 : memref<?x?xi32>
  %n6_4 = arith.constant -1 : index
  %n6_5 = arith.addi %n6_3, %n6_4 : index
  %n6_6 = tensor.extract_slice %n1_5[%n6_1, 0, 0, 0] [1, %n6_5, 4, 1] [1, 1, 1, 1] : tensor<1x?x?x1xi32> to tensor<1x?x4xi32>
  %n6_9 = tensor.cast %n6_7 : tensor<1x0x4xi32> to tensor<1x?x4xi32>
  %n6_10 = tensor.cast %n6_8 : tensor<1x0x4xf16> to tensor<1x?x4xf16>
  %n6_11 = arith.xori %n6_6, %n6_9 : tensor<1x?x4xi32>
  %n6_12 = arith.fptoui %n6_10 : tensor<1x?x4xf16> to tensor<1x?x4xi32>
  %n6_13 = arith.addi %n6_11, %n6_12 : tensor<1x?x4xi32>
  %n6_14 = arith.subi %n6_13, %n6_9 : tensor<1x?x4xi32>
  %n6_15 = tensor.insert_slice %n6_14 into %n1_5[%n6_1, 0, 0, 0] [1, %n6_5, 4, 1] [1, 1, 1, 1] : tensor<1x?x4xi32> into tensor<1x?x?x1xi32>
  return %n6_15 : tensor<1x?x?x1xi32>
}

// -----

// Tiles of bools, with every extent dynamic.
// COMPILE-ONLY: `baton run` cannot tell a result's extents from the arguments' shapes.
func.func @dynamic_bools(%n0_1: tensor<?x?x?xi1>, %n1_8: tensor<?x?x?x?xi32>, %n1_9: tensor<?x?xi32>, %n1_10: tensor<?x?x?xi32>, %n1_28: i1, %n1_30: index, %n1_32: index) -> (tensor<?x3x?x?xi1>) {
  %n0_2 = arith.constant 2 : index
  %n0_3 = tensor.dim %n0_1, %n0_2 : tensor<?x?x?xi1>
  %n0_4 = arith.constant -4 : index
  %n0_5 = arith.addi %n0_3, %n0_4 : index
  %n0_6 = arith.constant 1 : index
  %n0_7 = tensor.dim %n0_1, %n0_6 : tensor<?x?x?xi1>
  %n0_8 = arith.constant 0 : index
  %n0_9 = tensor.dim %n0_1, %n0_8 : tensor<?x?x?xi1>
  %n0_10 = tensor.expand_shape %n0_1 [[0, 1], [2], [3]] output_shape [%n0_5, 3, %n0_7, %n0_9] : tensor<?x?x?xi1> into tensor<?x3x?x?xi1>
  %n1_1 = arith.constant 0 : index
  %n1_2 = arith.constant 1 : index
  %n1_3 = arith.constant 1 : index
  %n1_36, %n1_37, %n1_38, %n1_39 = scf.while (%n1_5 = %n0_10, %n1_6 = %n0_10, %n1_7 = %n0_10, %n1_4 = %n1_1) : (tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, index) -> (tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, index) {
    %n1_35 = arith.cmpi slt, %n1_4, %n1_2 : index
    scf.condition(%n1_35) %n1_5, %n1_6, %n1_7, %n1_4 : tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, index
  } do {
    ^bb0(%n1_5: tensor<?x3x?x?xi1>, %n1_6: tensor<?x3x?x?xi1>, %n1_7: tensor<?x3x?x?xi1>, %n1_4: index):
    %n1_27 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d1 * 3 + d0, d2)>, affine_map<(d0, d1, d2, d3) -> (d3, d0, d2)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>], iterator_types = ["parallel", "parallel", "parallel", "parallel"]}
        ins(%n1_8, %n1_9, %n1_10, %n1_5 : tensor<?x?x?x?xi32>, tensor<?x?xi32>, tensor<?x?x?xi32>, tensor<?x3x?x?xi1>) outs(%n1_5 : tensor<?x3x?x?xi1>) attrs = {n1_op0} {
      ^bb0(%n1_11: i32, %n1_12: i32, %n1_13: i32, %n1_14: i1, %n1_15: i1):
      %n1_16 = arith.addi %n1_11, %n1_12 : i32
      %n1_17 = arith.muli %n1_16, %n1_13 : i32
      %n1_18 = arith.extui %n1_15 : i1 to i32
      %n1_19 = arith.addi %n1_17, %n1_18 : i32
      %n1_20 = arith.constant -1576211496 : i32
      %n1_21 = arith.subi %n1_19, %n1_20 : i32
      %n1_22 = arith.extui %n1_21 : i32 to i56
      %n1_23 = arith.trunci %n1_22 : i56 to i32
      %n1_24 = arith.cmpi ugt, %n1_23, %n1_12 : i32
      %n1_25 = arith.select %n1_24, %n1_21, %n1_23 : i32
      %n1_26 = arith.trunci %n1_25 : i32 to i1
      linalg.yield %n1_26 : i1
    } -> (tensor<?x3x?x?xi1>)
    %n1_29 = arith.constant 1 : index
    %n1_31 = arith.constant 7 : index
    %n1_33 = tensor.insert %n1_28 into %n1_7[%n1_29, %n1_30, %n1_31, %n1_32] : tensor<?x3x?x?xi1>
    %n1_34 = arith.addi %n1_4, %n1_3 : index
    scf.yield %n1_27, %n1_6, %n1_33, %n1_34 : tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, tensor<?x3x?x?xi1>, index
  }
  return %n1_36 : tensor<?x3x?x?xi1>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    transform.sequence %root : !op failures(suppress) {
      ^bb0(%outer: !op):
      transform.sequence %outer : !op failures(propagate) {
        ^bb0(%module: !op):
        %op = transform.structured.match attributes {n1_op0} in %module : (!op) -> !op
        %tile = transform.baton.tile %op sizes "[4, 1, 17, 3]"
        transform.baton.vectorize %tile along 2
      }
    }
    transform.yield
  }
}

// -----

// A directed rounding after a power.
func.func @truncf_downward_bf16(%n0_2: tensor<5x5xf32>) -> (tensor<5x5xf32>) {
  %n0_1 = arith.constant dense<-43172.0> : tensor<5x5xf32>
  %n0_3 = tensor.empty() : tensor<5x5xf32>
  %n0_14 = linalg.map ins(%n0_1, %n0_2 : tensor<5x5xf32>, tensor<5x5xf32>) outs(%n0_3 : tensor<5x5xf32>) (%n0_4: f32, %n0_5: f32, %n0_6: f32) {
    %n0_7 = arith.maximumf %n0_4, %n0_5 : f32
    %n0_8 = arith.constant 3 : i32
    %n0_9 = math.fpowi %n0_7, %n0_8 : f32, i32
    %n0_10 = arith.constant 73.0 : f32
    %n0_11 = arith.minnumf %n0_9, %n0_10 : f32
    %n0_12 = arith.truncf %n0_11 downward : f32 to bf16
    %n0_13 = arith.extf %n0_12 : bf16 to f32
    linalg.yield %n0_13 : f32
  }
  return %n0_14 : tensor<5x5xf32>
}

// -----

// A rounding mode in a reduction.
func.func @truncf_nearest_bf16(%n0_1: tensor<12x12x12xbf16>, %n3_1: tensor<127x12xbf16>, %n3_2: tensor<144x1xbf16>, %n3_3: tensor<1x127xbf16>) -> (tensor<1x127xbf16>) {
  %n0_2 = tensor.collapse_shape %n0_1 [[0], [1, 2]] : tensor<12x12x12xbf16> into tensor<12x144xbf16>
  %n3_28 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1)>, affine_map<(d0, d1, d2, d3) -> (d1, d2)>, affine_map<(d0, d1, d2, d3) -> (d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d3, d0)>], iterator_types = ["parallel", "reduction", "reduction", "parallel"]}
      ins(%n3_1, %n0_2, %n3_2 : tensor<127x12xbf16>, tensor<12x144xbf16>, tensor<144x1xbf16>) outs(%n3_3 : tensor<1x127xbf16>) {
    ^bb0(%n3_4: bf16, %n3_5: bf16, %n3_6: bf16, %n3_7: bf16):
    %n3_8 = linalg.index 0 : index
    %n3_9 = linalg.index 1 : index
    %n3_10 = linalg.index 2 : index
    %n3_11 = arith.addf %n3_4, %n3_6 : bf16
    %n3_12 = arith.index_cast %n3_8 : index to i32
    %n3_13 = arith.uitofp %n3_12 : i32 to bf16
    %n3_14 = arith.addf %n3_11, %n3_13 : bf16
    %n3_15 = arith.index_cast %n3_9 : index to i32
    %n3_16 = arith.sitofp %n3_15 : i32 to bf16
    %n3_17 = arith.maximumf %n3_14, %n3_16 : bf16
    %n3_18 = arith.index_castui %n3_10 : index to i32
    %n3_19 = arith.uitofp %n3_18 : i32 to bf16
    %n3_20 = arith.subf %n3_17, %n3_19 : bf16
    %n3_21 = arith.extf %n3_20 : bf16 to f32
    %n3_22 = arith.truncf %n3_21 : f32 to bf16
    %n3_23 = arith.extf %n3_22 : bf16 to f32
    %n3_24 = arith.mulf %n3_23, %n3_23 : f32
    %n3_25 = math.sqrt %n3_24 : f32
    %n3_26 = arith.truncf %n3_25 to_nearest_even : f32 to bf16
    %n3_27 = arith.maximumf %n3_26, %n3_7 : bf16
    linalg.yield %n3_27 : bf16
  } -> (tensor<1x127xbf16>)
  return %n3_28 : tensor<1x127xbf16>
}

// -----

// Views of one element.
func.func @unit_views(%n0_1: memref<1x1xf16>, %n0_2: memref<8x2xf16>, %n0_5: memref<3x4xf16>, %n0_7: f16) -> () {
  %n0_3 = memref.subview %n0_2[3, 0] [1, 1] [1, 2] : memref<8x2xf16> to memref<1xf16, strided<[2], offset: 6>>
  %n0_4 = arith.constant 3 : index
  %n0_6 = memref.subview %n0_5[1, %n0_4] [1, 1] [2, 2] : memref<3x4xf16> to memref<1xf16, strided<[8], offset: ?>>
  linalg.fill ins(%n0_7 : f16) outs(%n0_6 : memref<1xf16, strided<[8], offset: ?>>)
  linalg.generic {indexing_maps = [affine_map<(d0) -> (0, d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
      ins(%n0_1, %n0_3 : memref<1x1xf16>, memref<1xf16, strided<[2], offset: 6>>) outs(%n0_6 : memref<1xf16, strided<[8], offset: ?>>) {
    ^bb0(%n0_8: f16, %n0_9: f16, %n0_10: f16):
    %n0_11 = linalg.index 0 : index
    %n0_12 = arith.mulf %n0_8, %n0_7 : f16
    %n0_13 = arith.mulf %n0_12, %n0_10 : f16
    %n0_14 = arith.fptosi %n0_13 : f16 to i32
    %n0_15 = arith.sitofp %n0_14 : i32 to f16
    %n0_16 = arith.cmpf oge, %n0_15, %n0_10 : f16
    %n0_17 = arith.uitofp %n0_16 : i1 to f16
    linalg.yield %n0_17 : f16
  }
  return
}

// -----

// Views that drop one unit dimension and keep another, in a pooling and a reduction.
// SHAPES: 1x8x8x65,8x6,1x3x7x65,2x14x2
// SCRIPTS: default empty
func.func @unit_subview_rank(%n0_1: memref<1x8x?x65xf32>, %n0_4: memref<?x6xf32>, %n0_6: memref<1x3x7x?xf64>, %n1_1: memref<9xf32>, %n1_3: memref<2x?x2xf32>, %n1_5: memref<9x8xf32>, %n1_6: f32) -> () {
  %n0_2 = arith.constant 0 : index
  %n0_3 = arith.constant 3 : index
  %n0_5 = memref.subview %n0_4[%n0_2, %n0_3] [4, 2] [2, 2] : memref<?x6xf32> to memref<4x2xf32, strided<[12, 2], offset: ?>>
  linalg.pooling_nhwc_min {strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 1]> : tensor<2xi64>} ins(%n0_1, %n0_5 : memref<1x8x?x65xf32>, memref<4x2xf32, strided<[12, 2], offset: ?>>) outs(%n0_6 : memref<1x3x7x?xf64>)
  %n1_2 = arith.constant 1 : index
  %n1_4 = memref.subview %n1_3[%n1_2, 1, 1] [1, 9, 1] [1, 1, 2] : memref<2x?x2xf32> to memref<9x1xf32, strided<[2, 2], offset: ?>>
  linalg.fill ins(%n1_6 : f32) outs(%n1_5 : memref<9x8xf32>)
  linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3, d4) -> (d0)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d1)>, affine_map<(d0, d1, d2, d3, d4) -> (d1, d2, d3, d4)>, affine_map<(d0, d1, d2, d3, d4) -> (d0, d3)>], iterator_types = ["parallel", "reduction", "reduction", "parallel", "reduction"]}
      ins(%n1_1, %n1_4, %n0_1 : memref<9xf32>, memref<9x1xf32, strided<[2, 2], offset: ?>>, memref<1x8x?x65xf32>) outs(%n1_5 : memref<9x8xf32>) {
    ^bb0(%n1_7: f32, %n1_8: f32, %n1_9: f32, %n1_10: f32):
    %n1_11 = arith.subf %n1_7, %n1_8 : f32
    %n1_12 = arith.addf %n1_11, %n1_9 : f32
    %n1_13 = arith.subf %n1_10, %n1_12 : f32
    linalg.yield %n1_13 : f32
  }
  return
}
