// Compares two texts line by line.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_DEBUG_DIFF_H
#define BATON_LIB_DEBUG_DIFF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace baton {

/// How many unchanged lines a hunk shows at each end.
constexpr size_t contextLines = 2;

/// Something's position in the old sequence and in the new.
using Anchor = std::pair<size_t, size_t>;

/// Of anchors that are in order in one sequence, the most that are in order in
/// the other too.
llvm::SmallVector<Anchor> keepInOrder(llvm::ArrayRef<Anchor> anchors);

/// The hunks of a unified diff. Each text is whole lines, below `linesAbove`
/// others. A line that only moved into or out of a region has not changed:
/// indentation is ignored.
std::string diffLines(llvm::StringRef before, llvm::StringRef after,
                      Anchor linesAbove);

} // namespace baton

#endif // BATON_LIB_DEBUG_DIFF_H
