// Runs the checked reference, and survives the hazards that it meets.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_LIB_EXECUTION_CHECK_PROBE_H
#define BATON_LIB_EXECUTION_CHECK_PROBE_H

#include "Check/Suite.h"

namespace baton {

/// For use in a child process only, and one at a time.
class Probe {
public:
  /// What a run met. If there were several hazards, it is the first, unless a
  /// later one was fatal.
  struct Incident {
    std::optional<size_t> hazard;
    int64_t limit = 0;
    int signal = 0;
    bool isFatal = false;
    Seconds time{};
  };

  /// `object` is the strict or the noisy reference.
  static llvm::Expected<std::unique_ptr<Probe>> create(const Suite &suite,
                                                       llvm::StringRef object);
  Incident run(char garbage);

  std::unique_ptr<Runner> runner;
  NoiseControl noise;
};

/// Finds inputs that suit the payload, and stores the results for them. The
/// first case must be computed before any other.
void computeCase(const Suite &suite, unsigned number, Probe &probe);

} // namespace baton

#endif // BATON_LIB_EXECUTION_CHECK_PROBE_H
