// Registers every topic's ops as one extension.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Extension.h"
#include "baton/TransformOps/Register.h"
#include "baton/Transforms/Workarounds/MendBounds.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

void baton::Extension::init() {
  declareGeneratedDialect<affine::AffineDialect>();
  declareGeneratedDialect<arith::ArithDialect>();
  declareGeneratedDialect<bufferization::BufferizationDialect>();
  declareGeneratedDialect<func::FuncDialect>();
  declareGeneratedDialect<linalg::LinalgDialect>();
  declareGeneratedDialect<LLVM::LLVMDialect>();
  declareGeneratedDialect<math::MathDialect>();
  declareGeneratedDialect<memref::MemRefDialect>();
  declareGeneratedDialect<scf::SCFDialect>();
  declareGeneratedDialect<tensor::TensorDialect>();
  declareGeneratedDialect<ub::UBDialect>();
  declareGeneratedDialect<vector::VectorDialect>();

  registerAssertOps(*this);
  registerChoiceOps(*this);
  registerDefinitionOps(*this);
  registerExportOps(*this);
  registerGraphOps(*this);
  registerHandleOps(*this);
  registerLinalgOps(*this);
  registerLoopOps(*this);
  registerNavigationOps(*this);
  registerParamOps(*this);
  registerPatternOps(*this);
  registerQueryOps(*this);
  registerTilingOps(*this);
  registerVectorOps(*this);
  registerVectorizeOps(*this);
  addCustomInitializationStep(makeLoopsSkipErasedOps);
  addCustomInitializationStep(mendBoundsAnalysis);
}

void baton::registerTransformExtension(DialectRegistry &registry) {
  registry.addExtensions<Extension>();
  registerLoopModels(registry);
}
