// Expands the control flow that upstream lowers wrongly.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/Simplify/Decompose.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

/// The lowering adds the step before it tests, which wraps in a narrow type.
static LogicalResult widenLoop(scf::ForOp loop, PatternRewriter &rewriter) {
  Value variable = loop.getInductionVar();
  auto narrow = dyn_cast<IntegerType>(variable.getType());
  if (!narrow || narrow.getWidth() >= 64)
    return failure();
  Location loc = loop.getLoc();
  Type wide = rewriter.getI64Type();
  rewriter.modifyOpInPlace(loop, [&] {
    for (OpOperand &bound :
         loop->getOpOperands().take_front(loop.getNumControlOperands()))
      if (loop.getUnsignedCmp())
        bound.set(arith::ExtUIOp::create(rewriter, loc, wide, bound.get()));
      else
        bound.set(arith::ExtSIOp::create(rewriter, loc, wide, bound.get()));
    variable.setType(wide);
  });
  rewriter.setInsertionPointToStart(loop.getBody());
  auto narrowed = arith::TruncIOp::create(rewriter, loc, narrow, variable);
  rewriter.replaceAllUsesExcept(variable, narrowed, narrowed);
  return success();
}

/// The lowering compares only the low 32 bits, so switch on the case's number.
static LogicalResult numberCases(scf::IndexSwitchOp op,
                                 PatternRewriter &rewriter) {
  static constexpr StringLiteral done = "baton.numbered";
  if (op->hasAttr(done))
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value number = arith::ConstantIndexOp::create(b, op.getNumCases());
  for (auto [position, value] : llvm::enumerate(op.getCases())) {
    Value isCase =
        arith::CmpIOp::create(b, arith::CmpIPredicate::eq, op.getArg(),
                              arith::ConstantIndexOp::create(b, value));
    number = arith::SelectOp::create(
        b, isCase, arith::ConstantIndexOp::create(b, position), number);
  }
  rewriter.modifyOpInPlace(op, [&] {
    op.getArgMutable().set(number);
    op.setCases(llvm::to_vector(llvm::seq<int64_t>(op.getNumCases())));
    op->setAttr(done, rewriter.getUnitAttr());
  });
  return success();
}

/// Bufferization does not see that a switch's result shares the buffer of what
/// is yielded. It does for an `scf.if`.
static LogicalResult branchOnTensors(scf::IndexSwitchOp op,
                                     PatternRewriter &rewriter) {
  if (llvm::none_of(op.getResultTypes(), llvm::IsaPred<TensorType>))
    return failure();
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  auto chain = scf::ExecuteRegionOp::create(b, op.getResultTypes());
  rewriter.createBlock(&chain.getRegion());
  for (auto [value, body] : llvm::zip(op.getCases(), op.getCaseRegions())) {
    b.setInsertionPointToEnd(rewriter.getInsertionBlock());
    Value isCase =
        arith::CmpIOp::create(b, arith::CmpIPredicate::eq, op.getArg(),
                              arith::ConstantIndexOp::create(b, value));
    auto branch = scf::IfOp::create(b, op.getResultTypes(), isCase,
                                    /*addThenBlock=*/false,
                                    /*addElseBlock=*/false);
    scf::YieldOp::create(b, branch.getResults());
    rewriter.inlineRegionBefore(body, branch.getThenRegion(),
                                branch.getThenRegion().end());
    rewriter.createBlock(&branch.getElseRegion());
  }
  rewriter.mergeBlocks(&op.getDefaultBlock(), rewriter.getInsertionBlock());
  Operation *end = chain.getRegion().front().getTerminator();
  rewriter.inlineBlockBefore(end->getBlock(), op);
  rewriter.replaceOp(op, end->getOperands());
  rewriter.eraseOp(end);
  rewriter.eraseOp(chain);
  return success();
}

void baton::populateExpandControlFlowPatterns(RewritePatternSet &patterns) {
  patterns.add(branchOnTensors, /*benefit=*/2);
  patterns.add(widenLoop).add(numberCases);
}
