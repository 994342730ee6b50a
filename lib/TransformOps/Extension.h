// The extension, to which each topic adds its ops.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMOPS_EXTENSION_H
#define BATON_LIB_TRANSFORMOPS_EXTENSION_H

#include "mlir/Dialect/Transform/IR/TransformDialect.h"

namespace baton {

class Extension : public mlir::transform::TransformDialectExtension<Extension> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)

  using Base::Base;
  using Base::declareGeneratedDialect;
  using Base::registerTransformOps;

  void init();
};

void registerAssertOps(Extension &extension);
void registerChoiceOps(Extension &extension);
void registerDefinitionOps(Extension &extension);
void registerExportOps(Extension &extension);
void registerGraphOps(Extension &extension);
void registerHandleOps(Extension &extension);
void registerLinalgOps(Extension &extension);
void registerLoopOps(Extension &extension);
void registerNavigationOps(Extension &extension);
void registerParamOps(Extension &extension);
void registerPatternOps(Extension &extension);
void registerQueryOps(Extension &extension);
void registerTilingOps(Extension &extension);
void registerVectorOps(Extension &extension);
void registerVectorizeOps(Extension &extension);

/// Makes `transform.foreach` and `transform.foreach_match` pass over the ops
/// that an earlier iteration erased.
void makeLoopsSkipErasedOps(mlir::MLIRContext *context);

/// Attaches Baton's interfaces to upstream ops.
void registerLoopModels(mlir::DialectRegistry &registry);

} // namespace baton

#endif // BATON_LIB_TRANSFORMOPS_EXTENSION_H
