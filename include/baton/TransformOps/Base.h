// The traits, syntax and diagnostics that Baton's ops share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMOPS_BASE_H
#define BATON_TRANSFORMOPS_BASE_H

#include "baton/Support/NearestName.h"
#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/IR/TransformTypes.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/OpImplementation.h"

namespace baton {

/// Reports an attribute that `op` does not define, and suggests the closest
/// name. Names with a dialect prefix are other tools' annotations, and are
/// accepted.
mlir::LogicalResult verifyKnownAttributes(mlir::Operation *op);

template <typename OpT>
struct KnownAttributesOnly
    : mlir::OpTrait::TraitBase<OpT, KnownAttributesOnly> {
  static mlir::LogicalResult verifyTrait(mlir::Operation *op) {
    return verifyKnownAttributes(op);
  }
};

using Effects = llvm::SmallVectorImpl<mlir::MemoryEffects::EffectInstance>;

template <typename OpT>
struct ReadsPayload : mlir::OpTrait::TraitBase<OpT, ReadsPayload> {
  void getEffects(Effects &effects) {
    mlir::Operation *op = this->getOperation();
    mlir::transform::onlyReadsHandle(op->getOpOperands(), effects);
    mlir::transform::producesHandle(op->getOpResults(), effects);
    mlir::transform::onlyReadsPayload(effects);
  }
};

template <typename OpT>
struct RewritesPayload : mlir::OpTrait::TraitBase<OpT, RewritesPayload> {
  void getEffects(Effects &effects) {
    mlir::Operation *op = this->getOperation();
    mlir::transform::onlyReadsHandle(op->getOpOperands(), effects);
    mlir::transform::producesHandle(op->getOpResults(), effects);
    mlir::transform::modifiesPayload(effects);
  }
};

/// Replaces each inherent attribute of `op` by its image under `map`. An array
/// is mapped element by element.
void mapInherentAttributes(
    mlir::Operation *op,
    llvm::function_ref<mlir::Attribute(mlir::Attribute)> map);

/// `!transform.param<i64>`.
mlir::Type getIntegersType(mlir::MLIRContext *context);

/// `custom<Handle>($x, type($x))`: `%x`, or `%x : type` where the type is not
/// `!transform.any_op`.
mlir::ParseResult parseHandle(mlir::OpAsmParser &parser,
                              mlir::OpAsmParser::UnresolvedOperand &handle,
                              mlir::Type &type);
void printHandle(mlir::OpAsmPrinter &printer, mlir::Operation *op,
                 mlir::Value handle, mlir::Type type);

/// A silenceable failure at the script op, with a note at the payload op. The
/// payload op is never printed, which keeps a failed match cheap.
mlir::DiagnosedSilenceableFailure refuse(mlir::Operation *scriptOp,
                                         mlir::Operation *payloadOp,
                                         const llvm::Twine &reason);

} // namespace baton

#endif // BATON_TRANSFORMOPS_BASE_H
