// Loads and stores for a block of iterations that is unrolled into vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_TRANSFORMS_VECTORIZE_VECTORBLOCK_H
#define BATON_LIB_TRANSFORMS_VECTORIZE_VECTORBLOCK_H

#include "mlir/IR/AffineMap.h"
#include "mlir/IR/Builders.h"

#include <optional>

namespace baton {

/// The iterations of one loop that a block covers.
struct Span {
  /// The first iteration; null for 0.
  mlir::Value base;
  int64_t size = 1;
  /// How many of the `size` iterations are in bounds, at least 1. Null if all
  /// are.
  mlir::Value count;
};

/// The iterations that one vector covers, as an offset into each span.
struct Point {
  llvm::SmallVector<int64_t> offsets;
  /// The lanes of its vectors; 0 for scalar code.
  int64_t width = 0;
};

/// Never accesses anything outside an operand. Out-of-bounds lanes are masked.
/// Along the other loops, an out-of-bounds iteration repeats the last valid
/// one, which adds no cost inside the reduction loops.
class VectorBlock {
public:
  VectorBlock(mlir::ImplicitLocOpBuilder &builder, llvm::ArrayRef<Span> spans,
              std::optional<unsigned> laneLoop)
      : builder(builder), spans(spans), laneLoop(laneLoop) {}

  /// Returns a scalar if all lanes would read the same element.
  mlir::Value read(mlir::Value source, mlir::AffineMap map, const Point &point);

  /// Returns the updated tensor, or the same buffer.
  mlir::Value write(mlir::Value target, mlir::AffineMap map,
                    llvm::ArrayRef<Point> points,
                    llvm::ArrayRef<mlir::Value> values);

  /// Reads lanes that lie side by side from `indices`.
  mlir::Value readRow(mlir::Value source, mlir::ValueRange indices,
                      const Point &point, int64_t step = 1);

  /// Prefetches the first element of `point`, unless this block has already
  /// prefetched its cache line. The element may be out of bounds.
  void prefetch(mlir::Value buffer, mlir::AffineMap map, const Point &point);

  /// The iteration number of `loop`, as a vector for the lane loop.
  mlir::Value getIndex(unsigned loop, const Point &point);

  /// The mask of the in-bounds lanes, spaced `step` elements apart. Null if all
  /// are in bounds.
  mlir::Value getMask(const Point &point, int64_t step = 1);

  /// `value` in every lane, unless it is a vector already.
  mlir::Value widen(mlir::Value value, int64_t width);

  bool isLaneLoop(unsigned loop) const { return laneLoop == loop; }

  /// Whether vectors of this element type have the layout of an array.
  static bool isAddressable(mlir::Type element);

private:
  mlir::Value getConstant(int64_t value);
  mlir::Value getStaticMask(int64_t width, int64_t count);
  mlir::AffineExpr getSymbol(mlir::Value value);
  mlir::AffineExpr getPosition(unsigned loop, int64_t offset, bool clamp);
  /// The element that `point` accesses in `lane`, over this block's symbols.
  mlir::AffineMap locate(mlir::AffineMap map, const Point &point,
                         std::optional<int64_t> lane = std::nullopt);
  llvm::SmallVector<mlir::Value> expand(mlir::AffineMap element);
  int64_t countLanes(const Point &point) const;

  /// How far apart in memory the lanes are, if a wide load can fetch them.
  std::optional<int64_t> getLaneStep(mlir::Value shaped, mlir::AffineMap map);
  /// A loop other than the lane loop along which the operand is contiguous in
  /// this block. The operand can be loaded along it, and transposed.
  std::optional<unsigned> getCrossLoop(mlir::Value shaped, mlir::AffineMap map);

  mlir::Value loadScalar(mlir::Value source, mlir::AffineMap element);
  mlir::Value loadVector(mlir::Value source, mlir::ValueRange indices,
                         int64_t width, mlir::Value mask);
  mlir::Value readTransposed(mlir::Value source, mlir::AffineMap map,
                             const Point &point, unsigned cross);
  mlir::Value store(mlir::Value value, mlir::Value target,
                    mlir::AffineMap element, mlir::Value mask = nullptr);

  mlir::ImplicitLocOpBuilder &builder;
  llvm::SmallVector<Span> spans;
  std::optional<unsigned> laneLoop;

  llvm::SmallVector<mlir::Value> symbols;
  llvm::DenseMap<mlir::AffineExpr, mlir::Value> indices;
  llvm::DenseMap<std::pair<unsigned, int64_t>, mlir::Value> clamped;
  llvm::DenseMap<std::tuple<int64_t, int64_t, int64_t>, mlir::Value> masks;
  llvm::DenseMap<std::pair<mlir::Value, int64_t>, mlir::Value> broadcasts;
  /// Caches loads by source, first element, access map and number of valid
  /// lanes.
  llvm::DenseMap<
      std::tuple<mlir::Value, mlir::AffineMap, mlir::AffineMap, int64_t>,
      mlir::Value>
      loads;
  llvm::DenseSet<std::pair<mlir::Value, mlir::AffineMap>> prefetched;
};

} // namespace baton

#endif // BATON_LIB_TRANSFORMS_VECTORIZE_VECTORBLOCK_H
