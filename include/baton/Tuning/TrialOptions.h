// How the tuner builds and times each candidate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TUNING_TRIALOPTIONS_H
#define BATON_TUNING_TRIALOPTIONS_H

#include "baton/Driver/Data.h"

namespace baton {

/// A worker receives these from its tuner.
struct TrialOptions {
  DataOptions data;
  /// How long to time a good candidate.
  Seconds timing = std::chrono::milliseconds(20);
  /// The time limit for one build. By default it is derived from the time that
  /// the script takes.
  Seconds compileTimeLimit = noTimeLimit;
  /// What a build or a kernel may allocate.
  unsigned memoryMiB = 4096;

  /// The limits that are not the defaults, as the flags of `baton tune`. A
  /// trial that ran into one is stored with these.
  std::string describeLimits() const;
};

} // namespace baton

#endif // BATON_TUNING_TRIALOPTIONS_H
