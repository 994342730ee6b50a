// Shows an observer the payload that a step is working on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_PAYLOADVIEW_H
#define BATON_SCHEDULE_PAYLOADVIEW_H

#include "baton/Schedule/Step.h"

namespace baton {

/// `transform.alternatives` tries each region on a detached copy of its scope.
/// While this lives, the copies around `step` stand in the payload in place of
/// their originals.
class PayloadView {
public:
  explicit PayloadView(const Step &step);
  ~PayloadView();

  PayloadView(const PayloadView &) = delete;
  PayloadView &operator=(const PayloadView &) = delete;

  /// Whether what it shows may yet be rolled back.
  bool isTentative() const { return !swapped.empty(); }

private:
  void swapIn(const Step *step);

  llvm::SmallVector<Step::Copy> swapped;
};

/// The copies that `step`, the first of an alternative, is given.
llvm::SmallVector<Step::Copy, 0> findCopies(const Step &step);

} // namespace baton

#endif // BATON_SCHEDULE_PAYLOADVIEW_H
