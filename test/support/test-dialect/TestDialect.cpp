// A plugin with combining ops of its own, as another project would have.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/PromotionInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/ParallelCombiningOpInterface.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

namespace baton::test {

/// Puts an element into a 1-d tensor. The operands are those of tensor.insert.
template <typename OpT, template <typename> class... Traits>
struct InsertOpBase : Op<OpT, OpTrait::ZeroResults, OpTrait::NOperands<3>::Impl,
                         ParallelCombiningOpInterface::Trait, Traits...> {
  using InsertOpBase::Op::Op;

  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  MutableOperandRange getUpdatedDestinations() {
    return this->getOperation()->getOpOperand(1);
  }
  Operation *getIteratingParent() {
    return this->getOperation()->getParentOp()->getParentOp();
  }
};

struct OpaqueInsertOp : InsertOpBase<OpaqueInsertOp> {
  using InsertOpBase::InsertOpBase;

  static StringRef getOperationName() { return "baton_test.opaque_insert"; }
};

struct InsertOp
    : InsertOpBase<InsertOp, PromotableCombiningOpInterface::Trait> {
  using InsertOpBase::InsertOpBase;

  static StringRef getOperationName() { return "baton_test.insert"; }
  bool canPromote() { return !(*this)->hasAttr("parallel_only"); }
  SmallVector<Value> promote(OpBuilder &builder, ValueRange destinations) {
    return {tensor::InsertOp::create(builder, getLoc(), getOperand(0),
                                     destinations.front(), getOperand(2))};
  }
};

struct TestDialect : Dialect {
  explicit TestDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<TestDialect>()) {
    context->loadDialect<tensor::TensorDialect>();
    addOperations<InsertOp, OpaqueInsertOp>();
  }

  static StringRef getDialectNamespace() { return "baton_test"; }
};

} // namespace baton::test

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "BatonTestDialect", LLVM_VERSION_STRING,
          [](DialectRegistry *registry) {
            registry->insert<baton::test::TestDialect>();
          }};
}
