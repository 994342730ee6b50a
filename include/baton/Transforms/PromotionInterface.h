// The interface that gives a combining op of an scf.forall a sequential form.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TRANSFORMS_PROMOTIONINTERFACE_H
#define BATON_TRANSFORMS_PROMOTIONINTERFACE_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/OpDefinition.h"

#include "baton/Transforms/PromotionInterface.h.inc"

namespace baton {

/// Attaches the interface to `tensor.parallel_insert_slice`.
void registerPromotionModels(mlir::DialectRegistry &registry);

} // namespace baton

#endif // BATON_TRANSFORMS_PROMOTIONINTERFACE_H
