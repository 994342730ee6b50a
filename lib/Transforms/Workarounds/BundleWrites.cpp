// Hides chains of writes from bufferization, whose time is cubic in them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The hidden writes are stored in the cargo: an unrealized cast that produces
// the value for the last write. Its operands are those of the hidden writes,
// without the tensor, and then that value. It has an attribute for each write:
// the properties of a vector transfer, or a unit for a scalar insert.

#include "baton/Transforms/Workarounds/BundleWrites.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

static constexpr StringLiteral cargoName = "baton.writes";

/// Both kinds take the value, the tensor, the indices, and perhaps a mask.
static bool isTensorWrite(Operation *op) {
  return isa<vector::TransferWriteOp, tensor::InsertOp>(op) &&
         op->getNumResults() == 1 && !isa<vector::MaskOp>(op->getParentOp());
}

static bool isContinued(Operation *write) {
  return write->hasOneUse() && isTensorWrite(*write->user_begin()) &&
         write->user_begin()->getBlock() == write->getBlock();
}

void baton::bundleWrites(RewriterBase &rewriter, Operation *scope) {
  SmallVector<Operation *> lasts;
  scope->walk([&](Operation *op) {
    if (isTensorWrite(op) && !isContinued(op))
      lasts.push_back(op);
  });
  for (Operation *last : lasts) {
    SmallVector<Operation *> hidden;
    for (Operation *op = last->getOperand(1).getDefiningOp();
         op && isTensorWrite(op) && isContinued(op);
         op = op->getOperand(1).getDefiningOp())
      hidden.push_back(op);
    if (hidden.empty())
      continue;

    SmallVector<Value> operands;
    SmallVector<Attribute> kinds;
    for (Operation *op : llvm::reverse(hidden)) {
      operands.push_back(op->getOperand(0));
      llvm::append_range(operands, op->getOperands().drop_front(2));
      kinds.push_back(isa<tensor::InsertOp>(op)
                          ? rewriter.getUnitAttr()
                          : op->getPropertiesAsAttribute());
    }
    operands.push_back(last->getOperand(0));
    rewriter.setInsertionPoint(last);
    auto cargo = UnrealizedConversionCastOp::create(
        rewriter, last->getLoc(), operands.back().getType(), operands);
    cargo->setAttr(cargoName, rewriter.getArrayAttr(kinds));
    rewriter.modifyOpInPlace(last, [&] {
      last->setOperand(0, cargo.getResult(0));
      last->setOperand(1, hidden.back()->getOperand(1));
    });
    for (Operation *op : hidden)
      rewriter.eraseOp(op);
  }
}

static void unload(RewriterBase &rewriter, Operation *cargo,
                   Operation *carrier) {
  rewriter.setInsertionPoint(carrier);
  Location loc = carrier->getLoc();
  Value buffer = carrier->getOperand(1);
  int64_t rank = cast<ShapedType>(buffer.getType()).getRank();
  ValueRange rest = cargo->getOperands();
  for (Attribute kind : cargo->getAttrOfType<ArrayAttr>(cargoName)) {
    auto properties = dyn_cast<DictionaryAttr>(kind);
    int64_t count = 1 + rank;
    if (properties)
      count += properties.getAs<DenseI32ArrayAttr>("operandSegmentSizes")
                   .asArrayRef()
                   .back();
    SmallVector<Value> operands{rest.front(), buffer};
    llvm::append_range(operands, rest.slice(1, count - 1));
    rest = rest.drop_front(count);
    if (properties)
      vector::TransferWriteOp::create(rewriter, loc, TypeRange(), operands,
                                      properties.getValue());
    else
      memref::StoreOp::create(rewriter, loc, TypeRange(), operands);
  }
}

void baton::unbundleWrites(RewriterBase &rewriter, Operation *scope) {
  scope->walk([&](UnrealizedConversionCastOp cargo) {
    if (!cargo->hasAttr(cargoName) ||
        llvm::any_of(cargo->getUsers(), isTensorWrite))
      return;
    for (Operation *carrier : cargo->getUsers())
      unload(rewriter, cargo, carrier);
    rewriter.replaceAllUsesWith(cargo.getResult(0), cargo.getInputs().back());
    rewriter.eraseOp(cargo);
  });
}
