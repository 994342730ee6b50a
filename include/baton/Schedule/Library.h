// Finds the sequences that scripts use without declaring them.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_LIBRARY_H
#define BATON_SCHEDULE_LIBRARY_H

#include "baton/Schedule/Sources.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace baton {

/// The public sequences of some files. A file is parsed only when one of its
/// sequences is asked for.
class Library {
public:
  explicit Library(Sources &sources) : sources(sources) {}

  /// The library that ships with the running executable.
  static std::string getStandardPath();

  /// Adds a file, or each .mlir file under a folder. If a name is defined more
  /// than once, the definition that was added first wins.
  mlir::LogicalResult add(llvm::StringRef path);

  /// Adds each of `includes`, and then the standard library.
  mlir::LogicalResult addSearchPath(llvm::ArrayRef<std::string> includes);

  /// The definition of a public sequence, or null if there is none.
  mlir::FailureOr<mlir::Operation *> find(llvm::StringRef name);

  llvm::SmallVector<llvm::StringRef> getNames() const;

  /// Whether the standard library defines `name`, even if another file hides
  /// it.
  bool isStandard(llvm::StringRef name) const;

  mlir::MLIRContext *getContext() const { return sources.getContext(); }

private:
  struct File {
    llvm::MemoryBufferRef contents;
    /// The number of the call of `add` that added this file.
    unsigned rank;
    bool wasParsed = false;
    /// Null if parsing failed.
    mlir::OwningOpRef<mlir::ModuleOp> sequences;
  };

  mlir::LogicalResult addFile(llvm::StringRef path);
  mlir::LogicalResult parse(File &file);

  Sources &sources;
  unsigned ranks = 0, standardRank = 0;
  std::deque<File> files;
  /// The files that may define each name, in order.
  llvm::StringMap<llvm::SmallVector<File *, 1>> index;
};

} // namespace baton

#endif // BATON_SCHEDULE_LIBRARY_H
