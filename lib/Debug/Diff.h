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

/// The position of a matching item in the old sequence and in the new one.
using Anchor = std::pair<size_t, size_t>;

/// Given anchors that are in order in one sequence, returns the largest subset
/// that is in order in the other too.
llvm::SmallVector<Anchor> keepInOrder(llvm::ArrayRef<Anchor> anchors);

/// Returns the hunks of a unified diff. Each text consists of whole lines, and
/// `linesAbove` gives the number of lines before each. Indentation is ignored,
/// so a line that only moved into or out of a region counts as unchanged.
std::string diffLines(llvm::StringRef before, llvm::StringRef after,
                      Anchor linesAbove);

} // namespace baton

#endif // BATON_LIB_DEBUG_DIFF_H
