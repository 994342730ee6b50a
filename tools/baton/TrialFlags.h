// The flags that bear on a trial.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BATON_TOOLS_BATON_TRIALFLAGS_H
#define BATON_TOOLS_BATON_TRIALFLAGS_H

#include "Kernel.h"

namespace baton {

/// A worker sets them as its tuner had them.
struct TrialFlags {
  explicit TrialFlags(Command &command);

  /// The limits that are not the defaults, as flags.
  std::string describeLimits() const;

  JobFlags job;
  DataFlags data;
  llvm::cl::opt<double> timingSeconds, compileTimeout;
  llvm::cl::opt<unsigned> memoryLimit;
};

/// Those of `baton tune`.
TrialFlags &getTrialFlags();

} // namespace baton

#endif // BATON_TOOLS_BATON_TRIALFLAGS_H
