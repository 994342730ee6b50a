// The conditions under which upstream's vector and buffer rewrites are correct.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Guards.h"
#include "baton/Transforms/Lowering/Buffers.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace baton;

static bool isUnmasked(Operation *op) {
  return !isa_and_present<vector::MaskOp>(op->getParentOp());
}

/// When it looks back through the writes to a tensor, upstream assumes that
/// each has a minor identity map. It also ignores a mask around the op that it
/// starts from.
static bool followsPlainWrites(Operation *op) {
  auto transfer = cast<VectorTransferOpInterface>(op);
  auto write = transfer.getBase().getDefiningOp<vector::TransferWriteOp>();
  if (write && !isUnmasked(op))
    return false;
  // The first write is only compared. The bug affects the writes that are
  // skipped.
  for (Operation *later = nullptr; write;
       write = write.getBase().getDefiningOp<vector::TransferWriteOp>()) {
    if (later && !(transfer.getPermutationMap().isMinorIdentity() &&
                   cast<vector::TransferWriteOp>(later)
                       .getPermutationMap()
                       .isMinorIdentity()))
      return false;
    later = write;
  }
  return true;
}

/// A cast of a broadcast is a broadcast only if no dimension of its source
/// moves.
static bool keepsBroadcastDims(vector::ShapeCastOp cast) {
  auto broadcast = cast.getSource().getDefiningOp<vector::BroadcastOp>();
  auto source =
      broadcast ? dyn_cast<VectorType>(broadcast.getSourceType()) : nullptr;
  return !source || source.getNumElements() == 1 ||
         source.getNumElements() == cast.getType().getNumElements();
}

static bool keepsRank(Operation *insertion) {
  auto slice = insertion->getOperand(0).getDefiningOp<tensor::ExtractSliceOp>();
  return !slice || slice.getType().getRank() == slice.getSourceType().getRank();
}

static bool extractsAtConstants(Operation *op) {
  return llvm::none_of(op->getOperands(), [](Value element) {
    auto extract = element.getDefiningOp<vector::ExtractOp>();
    return extract && extract.hasDynamicPosition();
  });
}

/// Upstream tells which dimensions a view drops by their strides, and guesses
/// wrong, or crashes, if the view also keeps a dimension of size 1.
static bool hasPlainDroppedDims(memref::SubViewOp view) {
  return view.getType().getRank() == view.getSourceType().getRank() ||
         llvm::count_if(view.getMixedSizes(), isOneInteger) ==
             view.getSourceType().getRank() - view.getType().getRank();
}

static bool usesPlainViews(Operation *op) {
  auto isPlain = [](Operation *other) {
    auto view = dyn_cast_if_present<memref::SubViewOp>(other);
    return !view || hasPlainDroppedDims(view);
  };
  return isPlain(op) && isPlain(op->getOperand(0).getDefiningOp());
}

/// The pattern skips from a base buffer to its view. If that has the cast's own
/// type, the cast's fold then drops its strides.
static bool castsFromOtherType(memref::ReinterpretCastOp cast) {
  auto metadata =
      cast.getSource().getDefiningOp<memref::ExtractStridedMetadataOp>();
  return !metadata || metadata.getSource().getType() != cast.getType() ||
         cast.getType().getLayout().isIdentity();
}

static bool loadsUnwrittenBuffer(memref::LoadOp load) {
  Value buffer = load.getMemRef();
  return buffer.getDefiningOp<bufferization::ToBufferOp>() &&
         !mayBeWritten(buffer);
}

ArrayRef<Guard> baton::getVectorPatternGuards() {
  static constexpr Guard guards[] = {
      {"ElideUnitDimsInMultiDimReduction", "", isUnmasked},
      {"ElideSingleElementReduction", "", isUnmasked},
      {"FoldWaw", "", followsPlainWrites},
      {"TransferReadAfterWriteToBroadcast", "", isUnmasked},
      {"ShapeCastBroadcastFolder", "",
       on<vector::ShapeCastOp, keepsBroadcastDims>},
      // Assumes that every contraction is a sum, and that any zero is its
      // identity.
      {"CanonicalizeContractAdd", "", never},
      {"SwapExtractSliceOfTransferWrite", "", keepsRank},
      {"FromElementsToShapeCast", "", extractsAtConstants},
      {"LoadOfToBuffer", "", on<memref::LoadOp, loadsUnwrittenBuffer>},
      {"SubViewOp", "memref.subview", usesPlainViews},
      {"ReinterpretCastOpExtractStridedMetadataFolder", "",
       on<memref::ReinterpretCastOp, castsFromOtherType>},
  };
  return guards;
}

bool baton::isVectorFoldSafe(Operation *op) {
  if (auto write = dyn_cast<vector::TransferWriteOp>(op)) {
    // Writing a whole tensor that was just read is a copy only without masks.
    auto read = write.getVector().getDefiningOp<vector::TransferReadOp>();
    return !read || !write.getResult() || !(write.getMask() || read.getMask());
  }
  if (isa<vector::TransferReadOp>(op))
    return followsPlainWrites(op);
  if (auto reduction = dyn_cast<vector::MultiDimReductionOp>(op))
    return !reduction.getReductionDims().empty();
  if (auto slice = dyn_cast<vector::ExtractStridedSliceOp>(op))
    return !slice.getSource().getDefiningOp<vector::InsertStridedSliceOp>();
  if (auto insert = dyn_cast<vector::InsertOp>(op))
    return !insert.getValueToStore().getDefiningOp<ub::PoisonOp>();
  if (auto mask = dyn_cast<vector::MaskOp>(op))
    return !mask.isEmpty();
  if (auto cast = dyn_cast<vector::BitCastOp>(op))
    return !cast.getSourceVectorType().getElementType().isIndex();
  if (auto cast = dyn_cast<memref::ReinterpretCastOp>(op))
    return cast.getSource().getType() != cast.getType() ||
           cast.getType().getLayout().isIdentity();
  return !isa<memref::SubViewOp, memref::DimOp,
              memref::ExtractStridedMetadataOp>(op) ||
         usesPlainViews(op);
}
