// Moves elements between the lanes of 1-d vectors.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "VectorShuffles.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace baton;

static int64_t getWidth(Value vector) {
  return cast<VectorType>(vector.getType()).getNumElements();
}

/// Lane `i` of the result is lane `pick(i)` of `a` and `b` put end to end.
static Value shuffle(ImplicitLocOpBuilder &builder, Value a, Value b,
                     int64_t count, function_ref<int64_t(int64_t)> pick) {
  return builder.createOrFold<vector::ShuffleOp>(
      a, b, llvm::map_to_vector(llvm::seq(count), pick));
}

Value baton::takeLanes(ImplicitLocOpBuilder &builder, Value vector,
                       int64_t first, int64_t count, int64_t step) {
  return shuffle(builder, vector, vector, count,
                 [&](int64_t lane) { return first + lane * step; });
}

SmallVector<Value> baton::transposeVectors(ImplicitLocOpBuilder &builder,
                                           ArrayRef<Value> rows) {
  int64_t height = rows.size(), length = getWidth(rows.front());
  // Join short rows, so that every shuffle works on whole registers.
  SmallVector<Value> vectors(rows);
  while (getWidth(vectors.front()) < height) {
    SmallVector<Value> joined;
    for (size_t i = 0; i < vectors.size(); i += 2)
      joined.push_back(shuffle(builder, vectors[i], vectors[i + 1],
                               2 * getWidth(vectors[i]), std::identity()));
    vectors = joined;
  }

  // Unzipping rotates the bits of an element's position to the right, and
  // zipping to the left. A transposition swaps its row and column bits.
  int64_t width = getWidth(vectors.front());
  size_t half = vectors.size() / 2;
  for (size_t round = 1; round < vectors.size(); round *= 2) {
    SmallVector<Value> next(vectors.size());
    for (size_t i : llvm::seq(half)) {
      for (int64_t side : {0, 1}) {
        if (length < height)
          next[side * half + i] =
              shuffle(builder, vectors[2 * i], vectors[2 * i + 1], width,
                      [&](int64_t lane) { return 2 * lane + side; });
        else
          next[2 * i + side] = shuffle(
              builder, vectors[i], vectors[half + i], width, [&](int64_t lane) {
                return (side * width + lane) / 2 + lane % 2 * width;
              });
      }
    }
    vectors = next;
  }

  SmallVector<Value> columns;
  for (Value vector : vectors)
    for (int64_t first = 0; first < width; first += height)
      columns.push_back(takeLanes(builder, vector, first, height));
  return columns;
}

SmallVector<Value>
baton::reduceLanes(ImplicitLocOpBuilder &builder, ArrayRef<Value> vectors,
                   function_ref<Value(Value, Value)> combine) {
  int64_t width = getWidth(vectors.front());
  SmallVector<Value> level(vectors);
  // Each round halves the lanes that belong to one result. Two vectors fold
  // into one; a last vector folds into one of half its width.
  for (int64_t run = width / 2; run > 0; run /= 2) {
    int64_t count = getWidth(level.front()) / (level.size() == 1 ? 2 : 1);
    SmallVector<Value> next;
    for (size_t i = 0; i < level.size(); i += 2) {
      Value a = level[i], b = level[std::min(i + 1, level.size() - 1)];
      auto takeHalves = [&](int64_t side) {
        return shuffle(builder, a, b, count, [&](int64_t lane) {
          return (lane / run * 2 + side) * run + lane % run;
        });
      };
      Value low = takeHalves(0);
      next.push_back(combine(low, takeHalves(1)));
    }
    level = next;
  }

  SmallVector<Value> scalars;
  width = getWidth(level.front());
  for (int64_t i : llvm::seq<int64_t>(vectors.size()))
    scalars.push_back(
        vector::ExtractOp::create(builder, level[i / width], i % width));
  return scalars;
}
