// How the tuner builds and times each candidate.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Tuning/TrialOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;

std::string baton::TrialOptions::describeLimits() const {
  TrialOptions usual;
  SmallVector<std::string> limits;
  auto describe = [&](const char *flag, double own, double standard) {
    if (own != standard)
      limits.push_back(to_string(format("--%s=%g", flag, own)));
  };
  describe("timeout", data.timeLimit.count(), usual.data.timeLimit.count());
  describe("compile-timeout", compileTimeLimit.count(),
           usual.compileTimeLimit.count());
  describe("memory-limit", memoryMiB, usual.memoryMiB);
  return join(limits, " ");
}
