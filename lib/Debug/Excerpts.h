// Prints a few ops of a payload as they would appear in all of it.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_DEBUG_EXCERPTS_H
#define BATON_LIB_DEBUG_EXCERPTS_H

#include "baton/Debug/Fingerprints.h"
#include "llvm/ADT/StringMap.h"

namespace baton {

/// How much deeper than an op the ops in it are printed.
constexpr size_t indentationStep = 2;

/// A range of lines of the printed payload. A long op is cut into smaller
/// pieces, so that each op in it can be reprinted separately.
struct Piece {
  /// The op, which may have been erased since. Null for a frame piece, which
  /// has a cut op's own lines before, between or after its blocks.
  mlir::Operation *op = nullptr;
  uint64_t hash = 0;
  size_t lines = 0;
  /// Lines of the enclosing piece above this one.
  size_t offset = 0;
  /// Empty if the op is cut.
  std::string text;
  /// For a cut op: a frame piece, and then for each block a piece for each op
  /// and another frame piece.
  std::vector<Piece> pieces;
  uint64_t frameHash = 0;
  /// The values that this piece defines, excluding those in `pieces`.
  std::vector<mlir::Value> values;

  void setText(std::string content);
  void setPieces(std::vector<Piece> inner);
  /// Appends the lines from `begin` up to `end`, or as many as there are.
  void appendLines(std::string &result, size_t begin, size_t end) const;
};

/// The ops of `block` that get pieces of their own. A terminator whose text
/// depends on the ops around it is left to the frame.
llvm::SmallVector<mlir::Operation *> getPrintedOps(mlir::Block &block);

/// A value keeps its name for as long as it lives. MLIR would number values
/// afresh, and so alter every later line.
class ExcerptPrinter {
public:
  explicit ExcerptPrinter(const Fingerprints &fingerprints)
      : fingerprints(fingerprints) {}

  /// A piece for each of `ops`, which are consecutive.
  std::vector<Piece> print(llvm::ArrayRef<mlir::Operation *> ops,
                           size_t indentation);

  /// A hash that changes whenever the text of `op`'s frame may have changed.
  uint64_t hashFrame(mlir::Operation *op) const;

  /// Frees the names in `replaced` that nothing printed since the last call
  /// has kept.
  void release(llvm::ArrayRef<Piece> replaced);

private:
  class Excerpt;

  struct Name {
    mlir::LocationAttr location;
    /// A new value may reuse the address of an erased one, but then seldom has
    /// the same kind of defining op.
    const void *kind = nullptr;
    uint64_t lastPrinted = 0;
  };

  mlir::Location getName(mlir::Value value, bool isDefinition);
  void releaseNames(const Piece &piece);

  const Fingerprints &fingerprints;
  /// An op's first result stands for all.
  llvm::DenseMap<mlir::Value, Name> names;
  llvm::StringMap<unsigned> stemCounts;
  uint64_t round = 1;
};

} // namespace baton

#endif // BATON_LIB_DEBUG_EXCERPTS_H
