// Shows an observer the payload that a step is working on.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_SCHEDULE_PAYLOADVIEW_H
#define BATON_SCHEDULE_PAYLOADVIEW_H

#include "baton/Schedule/Step.h"

namespace baton {

/// `transform.alternatives` tries each region on a detached copy of its scope.
/// For the lifetime of this object, the copies that `step` works on are swapped
/// into the payload in place of their originals.
class PayloadView {
public:
  explicit PayloadView(const Step &step);
  ~PayloadView();

  PayloadView(const PayloadView &) = delete;
  PayloadView &operator=(const PayloadView &) = delete;

  /// Whether the visible changes may still be rolled back.
  bool isTentative() const { return !swapped.empty(); }

private:
  void swapIn(const Step *step);

  llvm::SmallVector<Step::Copy> swapped;
};

/// The copies of the scope ops that an alternative works on. `step` is the
/// first step of that alternative.
llvm::SmallVector<Step::Copy, 0> findCopies(const Step &step);

} // namespace baton

#endif // BATON_SCHEDULE_PAYLOADVIEW_H
