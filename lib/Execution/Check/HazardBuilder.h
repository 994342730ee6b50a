// Builds the checks for the hazards of one op.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_HAZARDBUILDER_H
#define BATON_LIB_EXECUTION_CHECK_HAZARDBUILDER_H

#include "Check/Hazards.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace baton {

class HazardBuilder : public mlir::ImplicitLocOpBuilder {
public:
  HazardBuilder(mlir::Operation *op, const Dependences &dependences,
                std::vector<Hazard> &hazards)
      : mlir::ImplicitLocOpBuilder(op->getLoc(), op), op(op),
        dependences(dependences), hazards(hazards) {
    // A mask's region holds one op.
    if (llvm::isa<mlir::vector::MaskOp>(op->getParentOp()))
      setInsertionPoint(op->getParentOp());
  }

protected:
  using IntTest = mlir::arith::CmpIPredicate;
  using FloatTest = mlir::arith::CmpFPredicate;

  mlir::Value splat(mlir::Type type, mlir::TypedAttr value) {
    if (auto vector = llvm::dyn_cast<mlir::VectorType>(type))
      value = mlir::DenseElementsAttr::get(vector, mlir::Attribute(value));
    return mlir::arith::ConstantOp::create(*this, value);
  }
  mlir::Value integer(mlir::Type type, int64_t value) {
    return splat(type, getIntegerAttr(mlir::getElementTypeOrSelf(type), value));
  }
  mlir::Value real(mlir::Type type, double value);
  mlir::Value test(IntTest kind, mlir::Value a, mlir::Value b) {
    return mlir::arith::CmpIOp::create(*this, kind, a, b);
  }
  mlir::Value test(FloatTest kind, mlir::Value a, mlir::Value b) {
    return mlir::arith::CmpFOp::create(*this, kind, a, b);
  }
  mlir::Value either(mlir::Value a, mlir::Value b) {
    return a && b ? mlir::arith::OrIOp::create(*this, a, b) : a ? a : b;
  }

  size_t addHazard(const llvm::Twine &effect, bool isFatal,
                   mlir::ValueRange causes);
  void reportIf(mlir::Value condition, size_t hazard, mlir::Value limit = {});
  /// The op cannot run under `condition`. `causes` lead back to the arguments.
  void stopIf(mlir::Value condition, const llvm::Twine &effect,
              mlir::ValueRange causes, mlir::Value limit = {});
  /// The op's result is poison under `condition`. That is harmless if a select
  /// then discards it, so it is reported only where it leaves elementwise ops.
  void poisonIf(mlir::Value condition, const llvm::Twine &effect,
                mlir::ValueRange causes, int64_t limit = 0);

  mlir::Operation *op;

private:
  const Dependences &dependences;
  std::vector<Hazard> &hazards;
};

/// Each adds the checks that apply to the builder's op: those for its values,
/// and those for its indices, shapes and control flow. The second erases an
/// assertion.
void checkArithmetic(const HazardBuilder &builder);
void checkAccesses(const HazardBuilder &builder);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_HAZARDBUILDER_H
