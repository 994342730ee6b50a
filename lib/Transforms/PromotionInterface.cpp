// The promotion interface, and its model for tensor.parallel_insert_slice.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/PromotionInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

#include "baton/Transforms/PromotionInterface.cpp.inc"

namespace {

struct InsertSliceModel : baton::PromotableCombiningOpInterface::ExternalModel<
                              InsertSliceModel, tensor::ParallelInsertSliceOp> {
  SmallVector<Value> promote(Operation *op, OpBuilder &builder,
                             ValueRange destinations) const {
    auto parallel = cast<tensor::ParallelInsertSliceOp>(op);
    auto insert = tensor::InsertSliceOp::create(
        builder, op->getLoc(), parallel.getSource(), destinations.front(),
        parallel.getMixedOffsets(), parallel.getMixedSizes(),
        parallel.getMixedStrides());
    insert->setDiscardableAttrs(op->getDiscardableAttrDictionary());
    return {insert};
  }
};

} // namespace

void baton::registerPromotionModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, tensor::TensorDialect *) {
    tensor::ParallelInsertSliceOp::attachInterface<InsertSliceModel>(*context);
  });
}
