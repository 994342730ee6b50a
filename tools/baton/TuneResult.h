// What the tuner prints when it is done.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TUNERESULT_H
#define BATON_TOOLS_BATON_TUNERESULT_H

#include "baton/Tuning/History.h"

namespace baton {

struct TuningResult {
  const History &history;
  /// Null if no trial works.
  const Trial *best;
  size_t resumedTrials;
  double elapsed;
  bool wasInterrupted;
};

/// On standard output.
void printResult(const TuningResult &result, bool asJSON);

} // namespace baton

#endif // BATON_TOOLS_BATON_TUNERESULT_H
