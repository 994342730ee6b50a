// What the ops with regions of transform ops share.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMOPS_REGIONS_H
#define BATON_LIB_TRANSFORMOPS_REGIONS_H

#include "baton/TransformOps/Base.h"

namespace baton {

/// Checks that `body` has only transform ops, and yields values of `types`.
inline mlir::LogicalResult verifyBody(mlir::Block &body,
                                      mlir::TypeRange types) {
  for (mlir::Operation &op : body.without_terminator())
    if (!llvm::isa<mlir::transform::TransformOpInterface>(op))
      return emitError(op.getLoc())
             << "'" << op.getName() << "' is not a transform op";
  if (body.back().getOperandTypes() == types)
    return mlir::success();
  return emitError(body.back().getLoc())
         << "'" << body.getParentOp()->getName() << "' needs this to yield ("
         << types << ")";
}

/// The op's own effects, and its regions' on the payload and on outer handles.
inline void getRegionEffects(mlir::Operation *op, Effects &effects) {
  mlir::transform::onlyReadsHandle(op->getOpOperands(), effects);
  mlir::transform::producesHandle(op->getOpResults(), effects);
  mlir::transform::onlyReadsPayload(effects);
  for (mlir::Region &region : op->getRegions()) {
    llvm::SmallVector<mlir::MemoryEffects::EffectInstance> inner;
    if (region.empty())
      continue;
    for (auto nested : region.front().getOps<mlir::MemoryEffectOpInterface>())
      nested.getEffects(inner);
    llvm::copy_if(inner, std::back_inserter(effects), [&](const auto &effect) {
      mlir::Value handle = effect.getValue();
      return !handle || !region.isAncestor(handle.getParentRegion());
    });
  }
}

/// Applies the ops of `body`, whose scope is open, up to the first failure.
inline mlir::DiagnosedSilenceableFailure
applyBody(mlir::Block &body, mlir::transform::TransformState &state) {
  for (mlir::Operation &op : body.without_terminator()) {
    mlir::DiagnosedSilenceableFailure status = state.applyTransform(
        llvm::cast<mlir::transform::TransformOpInterface>(op));
    if (!status.succeeded())
      return status;
  }
  return mlir::DiagnosedSilenceableFailure::success();
}

} // namespace baton

#endif // BATON_LIB_TRANSFORMOPS_REGIONS_H
