// Compares two texts line by line.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_SCHEDULE_DIFF_H
#define BATON_LIB_SCHEDULE_DIFF_H

#include "llvm/ADT/StringRef.h"

namespace baton {

/// The hunks of a unified diff. Each text is whole lines, below `linesAbove`
/// others. A line that only moved into or out of a region has not changed:
/// indentation is ignored.
std::string diffLines(llvm::StringRef before, llvm::StringRef after,
                      size_t linesAbove);

} // namespace baton

#endif // BATON_LIB_SCHEDULE_DIFF_H
